format: 1
ruleset: red-ash
about: Pete and Steve, the author's identical twins, under the rules of the combat page.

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
  max_rounds: 100
