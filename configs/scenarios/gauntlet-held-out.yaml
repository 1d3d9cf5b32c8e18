format: 1
ruleset: red-ash
about: As gauntlet, with weapons that it never draws, to test what an NPC learned. This project's own.

fighters:
  Red:
    abilities:
      coordination: {between: [98, 102]}
      strength: {between: [96, 104]}
      agility: {between: [98, 102]}
      health: {between: [96, 104]}
      focus: {between: [98, 102]}
    skills: {melee: {between: [0, 3]}}
    pap_bonus: 24
    weapon:
      one_of: [katana, kukri, war_hammer, flail, quarterstaff, kusarigama, halberd]
    shield: {one_of: [none, buckler, round_shield, kite_shield, tower_shield]}
    armour: {one_of: [leather, scale, mail, plate]}
  Blue:
    like: Red
