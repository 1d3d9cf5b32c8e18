format: 1
ruleset: red-ash
about: Four bandits waylay a party of three. This project's own.

field: {width: 40, depth: 30, cover: [[14, 8], [14, 22], [31, 10], [31, 20]]}

rules: {max_rounds: 30}

fighters:
  Knight: {team: Party, at: [15, 15], pap_bonus: 24, weapon: gladius, shield: round_shield, armour: mail, life_points: 180}
  Pikeman: {team: Party, at: [13, 17], pap_bonus: 16, weapon: pike, armour: leather, life_points: 160}
  Ranger: {team: Party, at: [10, 14], pap_bonus: 16, weapon: flat_bow, spare: dagger, armour: leather, life_points: 140}
  Bandit: {team: Band, count: 2, at: [25, 15], classless: true, weapon: gladius, armour: leather}
  Poacher: {team: Band, count: 2, at: [31, 15], classless: true, weapon: flat_bow, spare: dagger, armour: leather}
