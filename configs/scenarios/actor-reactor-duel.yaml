format: 1
ruleset: actor-reactor
about: A Rager against an Archer, 20 m apart. The fighters are this project's own.

field: {width: 60, depth: 60}   # metres

fighters:
  Rager:
    at: [20, 30]
    profession: rage
    life_points: 22
    strength: 2
    agility: 1
    persistence: 2
    reaction_level: 3
    melee_die: 8
    throws: 2
  Archer:
    at: [40, 30]
    profession: archer
    life_points: 20
    agility: 3
    persistence: 2
    subtlety: 2
    wisdom: 1
    melee_die: 4
    bow_die: 6
    bow_accuracy: 1

rules:
  max_rounds: 50
