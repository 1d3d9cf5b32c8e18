format: 1
ruleset: red-ash
about: Four bandits waylay a party of three, with blades and bows. This project's own.

field:
  width: 40   # metres
  depth: 30
  cover: [[13, 10], [13, 20], [32, 12], [32, 18]]

rules:
  max_rounds: 30

fighters:
  Knight:
    team: Party
    at: [15, 15]
    skills: {weapon: 1}
    pap_bonus: 24
    weapon: gladius
    shield: round_shield
    armour: mail
  Pikeman:
    team: Party
    at: [13, 17]
    life_points: 180
    skills: {weapon: 1}
    pap_bonus: 16
    weapon: pike
    armour: leather
  Ranger:
    team: Party
    at: [10, 14]
    life_points: 160
    skills: {weapon: 1}
    pap_bonus: 16
    weapon: flat_bow
    spare: dagger
    armour: leather
  Bandit:
    team: Band
    count: 2
    at: [25, 15]
    classless: true
    weapon: gladius
    armour: leather
  Poacher:
    like: Bandit
    team: Band
    count: 2
    at: [31, 15]
    weapon: flat_bow
    spare: dagger
