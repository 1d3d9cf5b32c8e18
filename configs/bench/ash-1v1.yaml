format: 1
ruleset: red-ash
about: A flail and kite shield against a katana. This project's own, and only for timing.

fighters:
  Warden:
    abilities: {strength: 103, agility: 99}
    skills: {melee: 1}
    pap_bonus: 20
    weapon: flail
    shield: kite_shield
    armour: scale
  Drifter:
    abilities: {coordination: 102, agility: 101}
    skills: {melee: 2}
    pap_bonus: 28
    weapon: katana
    armour: leather

rules:
  max_rounds: 60
