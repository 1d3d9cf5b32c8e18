format: 1
ruleset: red-ash
about: Two fighters drawn anew for each duel, to train one NPC for many. This project's own.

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
      one_of: [gladius, long_sword, scimitar, dagger, sai, battle_axe, great_axe, club, maul, whip,
               spear, pike]
    shield: {one_of: [none, buckler, round_shield, kite_shield, tower_shield]}
    armour: {one_of: [leather, scale, mail, plate]}
  Blue:
    like: Red
