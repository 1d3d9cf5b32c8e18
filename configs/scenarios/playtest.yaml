format: 1
ruleset: red-ash
about: The twins under the older rules that the author's play-by-play was fought with.

fighters:
  Pete:
    abilities: {coordination: 100, strength: 100, agility: 100, health: 100}
    skills: {melee: 0}
    pap_bonus: 24
    weapon: gladius
    shield: round_shield
    armour: mail
  Steve:
    like: Pete

rules:
  knock_down: opposed_strength
  unbalanced_penalty: 0

actions:
  hack: {pap: 5}
