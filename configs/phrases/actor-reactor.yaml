# What a distilled card may ask about, and how its printed page says so.
# docs/export.md has the keys.
format: 1

flags:
  decision.answer: [you are answering an attack, you are not answering an attack]
  decision.second_target: [this is a second target, this is not a second target]
  moved: [you have had your move, you have not had your move]
  second_action: [you have taken a B action, you have not taken a B action]
  chained: [you have kept your chain going, you have no chain going]
  incoming_close: [the attack is a close one, the attack is not a close one]
  self.bow_die: [you have a bow, you have no bow]
  self.disarmed: [you are disarmed, you are not disarmed]
  self.blocking: [you are blocking, you are not blocking]
  self.open: [your cover is open, your cover is not open]
  self.sneaking: [you are sneaking, you are not sneaking]
  self.aim: [you have used Targeting, you have not used Targeting]
  self.delayed: [you have delayed, you have not delayed]
  target.hostile: ["{it} is a foe", "{it} is an ally"]
  target.in_reach: ["{it} is in close reach", "{it} is out of close reach"]
  target.in_range: ["you can hit {it} from here", "you cannot hit {it} from here"]
  target.bow_die: ["{it} has a bow", "{it} has no bow"]
  target.floored: ["{it} is floored", "{it} is not floored"]
  target.disarmed: ["{it} is disarmed", "{it} is not disarmed"]
  target.blocking: ["{it} is blocking", "{it} is not blocking"]
  target.open: ["{it}'s cover is open", "{it}'s cover is not open"]

amounts:
  round: {words: "the round is {}"}
  halves_left: {words: "halves left in the turn: {}"}
  self.life_points: {words: "you have {} life points"}
  self.wounds: {words: "you have lost {} life points"}
  self.points: {words: "you have {} points for special moves"}
  self.mana: {words: "you have {} mana"}
  self.throws: {words: "you have {} throws left"}
  self.to_edge: {words: "you are {} m from the edge"}
  target.life_points: {words: "{it} has {} life points"}
  target.points: {words: "{it} has {} points for special moves"}
  target.mana: {words: "{it} has {} mana"}
  target.distance: {words: "{it} is {} m away"}

comparisons:
  - {feature: self.life_points, test: over target.life_points, words: "you have more life points than {it}"}
  - {feature: self.life_points, test: under target.life_points, words: "you have fewer life points than {it}"}

targets:
  nearest: the nearest foe
  weakest: the foe with the fewest life points
  least reaction_speed: the foe with the lowest RS
  most mana: the foe with the most mana
  nearest_ally: the nearest ally
  weakest_ally: the ally with the fewest life points
