format: 1
ruleset: red-ash
about: Two guards hold a ford against goblins and a wolf. This project's own, and only for timing.

field: {width: 36, depth: 20, cover: [[12, 5], [26, 15]]}

fighters:
  Halberdier:
    {team: Watch, at: [14, 10], skills: {melee: 1}, pap_bonus: 20, weapon: halberd, armour: scale}
  Bowman:
    {team: Watch, at: [10, 6], pap_bonus: 12, weapon: long_bow, spare: kukri, armour: leather}
  Cutter: {team: Pack, at: [24, 9], species: goblin, classless: true, weapon: scimitar}
  Slinger: {team: Pack, at: [27, 14], species: goblin, classless: true, weapon: sling, spare: club}
  Wolf: {team: Pack, at: [25, 5], species: wolf}

rules:
  max_rounds: 40
