# Gear on the scale of the twins in Chris A Jokinen's playtest. Each `about` says which figures
# are the author's; all the others are this project's own.

weapon:
  gladius:
    about: Damage, speed and PAP follow from the author's playtest. Health is our own.
    damage: {piercing: 8, slashing: 7, chopping: 7, bludgeoning: 4}
    reach: 1.25
    speed: 1
    pap: 2
    health: 60
  dagger:
    about: Speed is the author's. The rest is our own.
    damage: {piercing: 5, slashing: 4, bludgeoning: 1}
    penetration: 2
    small: true
    speed: 3
    pap: 0
    health: 40
  great_axe:
    about: Speed is the author's. The rest is our own.
    damage: {slashing: 14, chopping: 22, bludgeoning: 10}
    speed: -2
    pap: 4
    health: 80
  maul:
    about: The author has it bludgeon only. The figures are our own.
    damage: {bludgeoning: 16}
    speed: -2
    pap: 4
    health: 100
  pike:
    about: Reach is the author's. The rest is our own.
    damage: {piercing: 14, bludgeoning: 3}
    reach: 3
    polearm: true
    speed: -1
    pap: 3
  flat_bow:
    about: The author has it a launcher. The figures are our own.
    damage: {piercing: 4}
    range: 50
    launcher: true
    pap: 2
    health: 30

shield:
  round_shield:
    about: The twins' shield. The Deflect bonus is the author's. The rest is our own.
    reduction: 4
    pap: 1
    health: 60
    bonuses: {deflect: 4}

armour:
  leather:
    about: Our own.
    reduction: {piercing: 10, slashing: 12, chopping: 10, bludgeoning: 8}
    agility: -1
    pap: 1
    health: 80
  mail:
    about: The twins' armour. With their shield it gives the author's totals; the split is our own.
    reduction: {piercing: 20, slashing: 20, chopping: 20, bludgeoning: 14}
    agility: -2
    pap: 3
    health: 120

mount:
  warhorse: {about: Our own., size: 1, weight: 600, move: 10}

power:
  fire_bolt: {about: Our own., root: arcana, map: 6, range: 15, damage: 6, element: fire}
