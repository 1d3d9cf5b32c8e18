format: 1
ruleset: actor-reactor
about: A Marksman against a Rager, 30 m apart. This project's own, and only for timing.

field: {width: 50, depth: 30}

fighters:
  Hunter:
    {at: [10, 15], profession: true_marksman, life_points: 24, agility: 2, persistence: 1,
     wisdom: 2, magic: 2, melee_die: 6, bow_die: 8, bow_accuracy: 1, mana: 8}
  Reaver:
    {at: [40, 15], profession: rage, life_points: 28, strength: 3, persistence: 1,
     reaction_level: 2, melee_die: 10, throws: 1}

rules:
  max_rounds: 40
