format: 1
ruleset: red-ash
about: Three riders meet four foot soldiers, two of them with pikes. This project's own.

field: {width: 60, depth: 40, cover: [[44, 14]]}

fighters:
  Lancer:
    team: Horse
    count: 2
    at: [18, 22]
    skills: {melee: 3, ride: 2}
    pap_bonus: 24
    weapon: lance
    spare: long_sword
    shield: kite_shield
    armour: scale
    mount: warhorse
  Outrider:
    team: Horse
    at: [16, 14]
    skills: {ballistics: 3, ride: 2}
    life_points: 180
    pap_bonus: 16
    weapon: short_bow
    spare: scimitar
    armour: leather
    mount: riding_horse
  Pikeman:
    team: Foot
    count: 2
    at: [38, 22]
    classless: true
    pap_bonus: 16
    weapon: pike
    spare: dagger
    armour: leather
  Sergeant:
    team: Foot
    at: [38, 18]
    skills: {melee: 3}
    classless: true
    pap_bonus: 24
    weapon: battle_axe
    shield: round_shield
    armour: scale
  Arbalester:
    team: Foot
    at: [44, 14]
    classless: true
    weapon: crossbow
    spare: club
    armour: padded
