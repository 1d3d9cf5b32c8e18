format: 1
ruleset: red-ash
about: Three hunters against a wyrm that swallows, a harpy and a swarm of wasps. This project's own.

field: {width: 40, depth: 30, ceiling: 12, cover: [[12, 10]]}

fighters:
  Slayer:
    team: Hunters
    at: [15, 15]
    pap_bonus: 24
    weapon: long_sword
    spare: kukri  # only a small weapon cuts a way out of the wyrm
    shield: round_shield
    armour: mail
  Halberdier:
    team: Hunters
    at: [15, 17]
    pap_bonus: 24
    weapon: halberd
    spare: dagger
    armour: scale
  Archer:
    team: Hunters
    at: [12, 10]
    life_points: 160
    pap_bonus: 16
    weapon: flat_bow
    spare: dagger
    armour: leather
  Wyrm:
    team: Brood
    species: wyrm
    at: [24, 16]
    allowed: [pierce, barrage, gouge, trample, swallow, walk, run, stand, defences]
  Harpy: {team: Brood, species: harpy, at: [28, 22, 8]}
  Wasp:
    team: Brood
    species: wasp
    count: 4
    at: [15.2, 16]  # they have just been disturbed, and are about the hunters' ears
    allowed: [swarm, pierce, fly, walk, stand, defences]
