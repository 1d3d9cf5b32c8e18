# What a distilled card may ask about, and how its printed page says so.
# docs/export.md has the keys.
format: 1

flags:
  acted: [you have paid for an action this turn, you have not paid for an action this turn]
  moved_last: [your last action this turn was a move, your last action this turn was not a move]
  self.ranged_damage: [you have a ranged weapon, you have no ranged weapon]
  self.spell_damage: [you have a spell, you have no spell]
  self.dodge_bonus: [you are dodging, you are not dodging]
  self.rune_turns: [you have a rune, you have no rune]
  target.hostile: ["{it} is a foe", "{it} is an ally"]
  target.in_reach: ["{it} is within your reach", "{it} is beyond your reach"]
  target.can_reach: ["{it} can reach you", "{it} cannot reach you"]
  target.within.*: ["{it} is within your {Name} range", "{it} is beyond your {Name} range"]
  target.ranged_damage: ["{it} has a ranged weapon", "{it} has no ranged weapon"]
  target.spell_damage: ["{it} has a spell", "{it} has no spell"]
  target.dodge_bonus: ["{it} is dodging", "{it} is not dodging"]
  target.monster: ["{it} is a monster", "{it} is no monster"]

amounts:
  count: {words: "you have {} Count left"}
  feet: {words: "you have moved {} ft this turn"}
  round: {words: "the round is {}"}
  self.life_points: {words: "you have {} life points"}
  self.ferocity: {words: "your Ferocity is {}"}
  self.to_edge: {words: "you are {} ft from the edge"}
  target.life_points: {words: "{it} has {} life points"}
  target.distance: {words: "{it} is {} ft away"}
  target.resilience: {words: "{it}'s Resilience is {}"}
  target.persuaded: {words: "wins in talk against {it}: {}"}

comparisons:
  - {feature: self.life_points, test: over target.life_points, words: "you have more life points than {it}"}
  - {feature: self.life_points, test: under target.life_points, words: "you have fewer life points than {it}"}
  - {feature: target.distance, test: at most feet_left, words: "you can still move as far as {it}"}
  - {feature: target.distance, test: over feet_left, words: "you cannot move as far as {it}"}

targets:
  nearest: the nearest foe
  weakest: the foe with the fewest life points
  least resilience: the foe with the least Resilience
  most ferocity: the foe with the most Ferocity
  most distance: the furthest foe
  nearest_ally: the nearest ally
