format: 1
ruleset: red-ash
about: The Master sees the Novice's choice first, attacking or defending. This project's own.

fighters:
  Novice:
    skills: {melee: 0}
    pap_bonus: 24
    weapon: gladius
    shield: round_shield
    armour: mail
  Master:
    like: Novice
    skills: {melee: 3}
