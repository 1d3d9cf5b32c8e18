format: 1
ruleset: red-ash
about: Three raiders surprise a coven's sentry, before its ghoul can join in. This project's own.

field: {width: 30, depth: 24, cover: [[22, 8], [9, 16]]}

fighters:
  Templar:
    team: Raiders
    species: dwarf
    at: [12, 12]
    skills: {melee: 3, ritual: 2}
    life_points: 150
    pap_bonus: 24
    weapon: war_hammer
    shield: kite_shield
    armour: scale
    power: smite
  Duellist:
    team: Raiders
    at: [13, 10]
    classless: true
    pap_bonus: 24
    weapon: scimitar
    spare: dart
    shield: buckler
    armour: leather
  Seer:
    team: Raiders
    at: [9, 16]
    skills: {psyche: 2}
    classless: true
    map_bonus: 16
    ego: 2
    weapon: quarterstaff
    armour: padded
    power: mind_spike
  Sentry: {team: Coven, at: [17, 11], unaware: true, classless: true, weapon: spear, armour: leather}
  Witch:
    team: Coven
    at: [22, 8]
    skills: {arcana: 3}
    classless: true
    map_bonus: 24
    ego: 3
    weapon: dagger
    armour: padded
    power: fire_bolt
  Ghoul:
    team: Coven
    at: [21, 14]
    joins: 2
    classless: true
    skills: {arcana: 2}
    natural_armour: 8
    vulnerabilities: {holy: 5}
    weapon: claws
    power: chill_touch
