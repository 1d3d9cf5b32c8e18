# Gear on the scale of the twins in Chris A Jokinen's playtest. Each `about` says which figures
# are the author's; all the others are this project's own. "Later edition" is his Red Ash World
# Engine (redash.org), whose figures, and ours scaled from them, are under CC BY-SA 3.0
# (https://creativecommons.org/licenses/by-sa/3.0/). To fit the twins we take 40% of its damage
# and penetration, and 30% of its health. Any slot may also be `none`.

weapon:
  gladius:
    {about: "Reach is the author's; damage, speed and PAP follow from his playtest. Health is our own.",
     damage: {piercing: 8, slashing: 7, chopping: 7, bludgeoning: 4}, reach: 1.25, speed: 1, pap: 2,
     health: 60}
  long_sword:
    {about: The author names it. The figures are our own.,
     damage: {piercing: 8, slashing: 12, chopping: 10, bludgeoning: 4}, reach: 1.75, pap: 3, health: 70}
  katana:
    {about: The author names it. The figures are our own.,
     damage: {piercing: 7, slashing: 13, chopping: 8}, reach: 1.6, speed: 1, pap: 3, health: 50}
  scimitar:
    {about: The author names it. The figures are our own.,
     damage: {piercing: 3, slashing: 10, chopping: 7}, reach: 1.5, speed: 1, pap: 2}
  dagger:
    {about: "Speed, and that it is small, are the author's. The rest is our own.",
     damage: {piercing: 5, slashing: 4, bludgeoning: 1}, penetration: 2, small: true, speed: 3,
     health: 40}
  kukri:
    {about: The author has it small. The figures are our own.,
     damage: {piercing: 3, slashing: 6, chopping: 7}, small: true, speed: 2, pap: 1, health: 50}
  sai:
    {about: "Later edition (CC BY-SA 3.0), scaled. Small is our own.",
     damage: {piercing: 6, slashing: 3, bludgeoning: 3}, penetration: 4, skill: 2, reach: 1.25,
     range: 12, small: true, speed: 3, pap: 1, health: 67, bonuses: {deflect: 3}}
  battle_axe:
    {about: "Later edition (CC BY-SA 3.0), scaled.",
     damage: {slashing: 8, chopping: 13, bludgeoning: 6}, penetration: 4, skill: -1, reach: 1.75, pap: 4}
  great_axe:
    {about: Speed is the author's. The rest is our own.,
     damage: {slashing: 14, chopping: 22, bludgeoning: 10}, speed: -2, pap: 4, health: 80}
  club:
    {about: The author has it unable to pierce. The figures are our own.,
     damage: {bludgeoning: 6}, reach: 1.25, speed: 1, pap: 1, health: 50}
  war_hammer:
    {about: Our own., damage: {piercing: 7, bludgeoning: 10}, penetration: 2, reach: 1.25, pap: 3,
     health: 80}
  maul:
    {about: The author has it bludgeon only. The figures are our own.,
     damage: {bludgeoning: 16}, speed: -2, pap: 4, health: 100}
  flail:
    {about: The author has it slow. The figures are our own.,
     damage: {bludgeoning: 13}, reach: 1.5, speed: -1, pap: 3, bonuses: {disarm: 2}}
  quarterstaff:
    {about: Our own., damage: {bludgeoning: 5}, reach: 2, speed: 1, pap: 1, bonuses: {block: 2, trip: 1}}
  whip:
    {about: The author names it. The figures are our own.,
     damage: {slashing: 3}, reach: 3, speed: 2, pap: 1, health: 30, bonuses: {trip: 3, disarm: 3}}
  kusarigama:
    {about: The author gives it a penalty to skill. The figures are our own.,
     damage: {piercing: 6, slashing: 9, bludgeoning: 7}, skill: -1, reach: 2.5, speed: 1, pap: 2,
     health: 50, bonuses: {trip: 3, disarm: 3}}
  spear:
    {about: The author has a long spear set against a charge. The figures are our own.,
     damage: {piercing: 11, slashing: 3, bludgeoning: 3}, reach: 2.25, polearm: true, pap: 2, health: 50}
  pike:
    {about: Reach is the author's. The rest is our own.,
     damage: {piercing: 14, bludgeoning: 3}, reach: 3, polearm: true, speed: -1, pap: 3}
  halberd:
    {about: Our own., damage: {piercing: 11, slashing: 10, chopping: 18}, reach: 2.5, polearm: true,
     speed: -2, pap: 4, health: 70}
  lance:
    {about: Our own., damage: {piercing: 12}, reach: 3, speed: -1, pap: 3, health: 50, bonuses: {gouge: 2}}

  # Thrown and shot
  dart:
    {about: "Later edition (CC BY-SA 3.0), scaled. Small is our own.",
     damage: {piercing: 8, slashing: 5, bludgeoning: 2}, penetration: 3, skill: 3, reach: 1.2,
     range: 18, small: true, speed: 3, pap: 1, health: 58}
  bolas:
    {about: The author names it. The figures are our own.,
     damage: {bludgeoning: 2}, range: 15, pap: 2, health: 30, bonuses: {knock_down: 4, cripple: 2}}
  sling:
    {about: Our own., damage: {bludgeoning: 1}, range: 30, launcher: true, pap: 2, health: 20}
  short_bow:
    {about: Our own., damage: {piercing: 2}, range: 35, launcher: true, speed: 1, pap: 2, health: 25}
  flat_bow:
    {about: The author has it a launcher. The figures are our own.,
     damage: {piercing: 4}, range: 50, launcher: true, pap: 2, health: 30}
  long_bow:
    {about: Our own., damage: {piercing: 7}, range: 70, launcher: true, speed: -1, pap: 4, health: 35}
  crossbow:
    {about: "Later edition (CC BY-SA 3.0), scaled. Damage and range are our own.",
     damage: {piercing: 8}, penetration: 1, skill: 3, reach: 1.2, range: 44, launcher: true,
     speed: -4, pap: 2, health: 53}

  # Natural. A fighter with no weapon has fists.
  claws:
    {about: The author names them. The figures are our own.,
     damage: {piercing: 3, slashing: 6}, natural: true, small: true, speed: 2, pap: 1}
  bite:
    {about: "Damage is the later edition's (CC BY-SA 3.0), scaled. The rest is our own.",
     damage: {piercing: 9}, natural: true, bite: true, pap: 1}
  sting:
    {about: Our own., damage: {piercing: 1}, penetration: 6, natural: true, small: true, speed: 2}

shield:
  buckler: {about: Our own., reduction: 1, health: 40, bonuses: {deflect: 2}}
  round_shield:
    {about: The twins' shield. The Deflect bonus is the author's. The rest is our own.,
     reduction: 4, pap: 1, health: 60, bonuses: {deflect: 4}}
  kite_shield:
    {about: Our own., reduction: 5, agility: -1, pap: 1, health: 80, bonuses: {block: 3, deflect: 2}}
  tower_shield:
    {about: Our own., reduction: 7, agility: -2, speed: -1, pap: 2, health: 110, bonuses: {block: 5}}

armour:
  padded:
    {about: Our own., reduction: {piercing: 4, slashing: 6, chopping: 5, bludgeoning: 6}, health: 50}
  leather:
    {about: Our own., reduction: {piercing: 10, slashing: 12, chopping: 10, bludgeoning: 8},
     agility: -1, pap: 1, health: 80}
  scale:
    {about: Our own., reduction: {piercing: 15, slashing: 18, chopping: 15, bludgeoning: 12},
     agility: -2, pap: 2, health: 100}
  mail:
    {about: The twins' armour. With their shield it gives the author's totals; the split is our own.,
     reduction: {piercing: 20, slashing: 20, chopping: 20, bludgeoning: 14}, agility: -2, pap: 3,
     health: 120}
  plate:
    {about: The author names it. The figures are our own.,
     reduction: {piercing: 26, slashing: 30, chopping: 26, bludgeoning: 20}, agility: -4, skills: -2,
     speed: -1, land_speed: -1, air_speed: -2, pap: 5, health: 160}

mount:
  pony: {about: Our own., size: 0, weight: 250, move: 7}
  riding_horse: {about: Our own., size: 1, weight: 450, move: 12}
  warhorse: {about: Our own., size: 1, weight: 600, move: 10}
  war_elephant: {about: Our own., size: 2, weight: 3000, move: 8}

power:
  fire_bolt: {about: Our own., root: arcana, map: 6, range: 15, damage: 6, element: fire}
  chill_touch: {about: Our own., root: arcana, map: 4, damage: 12, element: cold}
  smite: {about: Our own., root: ritual, map: 8, range: 8, damage: 10, element: holy}
  mind_spike: {about: Our own., root: psyche, map: 6, range: 12, damage: 2}
