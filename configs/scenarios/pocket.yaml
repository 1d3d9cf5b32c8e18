format: 1
ruleset: red-ash
about: A duel of two rounds, small enough to solve exactly. Its limits are this project's own.

allowed: [slash, chop, trip, stand, avoid, evade]

fighters:
  Pete:
    life_points: 60  # two hits, or one critical
    pap: 16
    initiative: 10
    weapon: gladius
    shield: round_shield
    armour: mail
  Steve:
    like: Pete

# Grazes and ties do full damage. Each rare total of life points would multiply the states.
actions:
  avoid: {share: 0}
  evade: {share: 0}

rules:
  tie_damage: 100
  max_rounds: 2
  collapse_at: 1
  allow_submit: false
