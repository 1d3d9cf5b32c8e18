# What a distilled card may ask about, and how its printed page says so. Each is in plain sight at
# the table or written on a sheet. {it} is the other fighter.
# docs/export.md explains the keys.
format: 1

flags:  # when true, and when false
  blind: [neither of you sees the other's choice, the first choice is made openly]
  decision.bonus: [this is a bonus attack, this is not a bonus attack]
  own_turn: [it is your turn, it is not your turn]
  provoking: ["{it} is standing up or moving", nobody is standing up or moving]
  attacked: [this turn has had an attack, this turn has had no attack]
  walked: [this turn has had a move, this turn has had no move]
  charged: [the attack is a charge, the attack is not a charge]
  incoming.*: ["the attack is {name}", "the attack is not {name}"]
  shown.*: ["{Name} is declared", "{Name} is not declared"]
  self.prone: [you are prone, you are on your feet]
  self.crippled: [you are crippled, you are not crippled]
  self.exposed: [you are exposed, you are not exposed]
  self.stunned: [you are stunned, you are not stunned]
  self.dazed: [you are dazed, you are not dazed]
  self.disarmed: [you are disarmed, you are not disarmed]
  self.grip: [you are held, you are not held]
  self.mounted: [you are mounted, you are not mounted]
  self.flying: [you are flying, you are not flying]
  self.in_cover: [you are in cover, you are not in cover]
  self.item_health.shield: [you have a shield, you have no shield]
  self.power: [you have a power, you have no power]
  target.hostile: ["{it} is a foe", "{it} is an ally"]
  target.in_reach: ["{it} is in your strike area", "{it} is outside your strike area"]
  target.in_range: ["you can hit {it} from here", "you cannot hit {it} from here"]
  target.can_reach: ["{it} can reach you", "{it} cannot reach you"]
  target.prone: ["{it} is prone", "{it} is on its feet"]
  target.crippled: ["{it} is crippled", "{it} is not crippled"]
  target.exposed: ["{it} is exposed", "{it} is not exposed"]
  target.stunned: ["{it} is stunned", "{it} is not stunned"]
  target.dazed: ["{it} is dazed", "{it} is not dazed"]
  target.disarmed: ["{it} is disarmed", "{it} is not disarmed"]
  target.grip: ["{it} is held", "{it} is not held"]
  target.pinned: ["{it} is pinned", "{it} is not pinned"]
  target.mounted: ["{it} is mounted", "{it} is not mounted"]
  target.flying: ["{it} is flying", "{it} is not flying"]
  target.in_cover: ["{it} is in cover", "{it} is not in cover"]
  target.needs_aid: ["{it} is dying or bleeding", "{it} needs no first aid"]
  target.item_health.shield: ["{it} has a shield", "{it} has no shield"]

amounts:  # {} becomes "at least 3" or "at most 3"
  halves_left: {words: "halves left in the turn: {}"}
  round: {words: "the round is {}"}
  foes: {words: "foes in the fight: {}"}
  allies: {words: "allies in the fight: {}"}
  self.life_points: {words: "you have {} life points"}
  self.pap: {words: "you have {} PAP"}
  self.map: {words: "you have {} MAP"}
  self.fatigue: {words: "your fatigue is {}"}
  self.pap_tally: {words: "you have spent {} PAP since your last counter"}
  self.range: {words: "your weapon reaches {} m", per: 100}
  self.armour.piercing: {words: "your armour stops {} piercing"}
  target.life_points: {words: "{it} has {} life points"}
  target.pap: {words: "{it} has {} PAP"}
  target.fatigue: {words: "{it}'s fatigue is {}"}
  target.pap_tally: {words: "{it} has spent {} PAP since its last counter"}
  target.distance: {words: "{it} is {} m away", per: 100}
  target.range: {words: "{it}'s weapon reaches {} m", per: 100}
  target.armour.piercing: {words: "{it}'s armour stops {} piercing"}

comparisons:
  - {feature: self.life_points, test: over target.life_points, words: "you have more life points than {it}"}
  - {feature: self.life_points, test: under target.life_points, words: "you have fewer life points than {it}"}
  - {feature: self.fatigue, test: over target.fatigue, words: "you have more fatigue than {it}"}
  - {feature: self.fatigue, test: under target.fatigue, words: "you have less fatigue than {it}"}
  - {feature: target.distance, test: at most move + 100, words: "a walk takes you within 1 m of {it}"}
  - {feature: target.distance, test: over move + 100, words: "a walk leaves you over 1 m from {it}"}

targets:  # ways to choose one
  nearest: the nearest foe
  weakest: the foe with the fewest life points
  most life_points: the foe with the most life points
  most distance: the furthest foe
  most fatigue: the foe with the most fatigue
  least armour.piercing: the foe with the least armour
  most range: the foe with the longest range
  nearest_ally: the nearest ally
  weakest_ally: the ally with the fewest life points
