format: 1
ruleset: actor-reactor
about: Two Ragers against three Archers. This project's own, and only for timing.

field: {width: 45, depth: 45}

fighters:
  Reaver:
    {team: Raiders, count: 2, at: [12, 22], profession: rage, life_points: 26, strength: 3,
     agility: 1, reaction_level: 2, melee_die: 8, throws: 3}
  Yeoman:
    {team: Village, count: 3, at: [33, 22], profession: archer, life_points: 15, agility: 2,
     subtlety: 1, melee_die: 4, bow_die: 6}

rules:
  max_rounds: 40
