format: 1
ruleset: eprp
about: A caster against a skirmisher, 50 feet apart. This project's own, and only for timing.

field: {width: 90, depth: 60}

fighters:
  Hexer: {at: [20, 30], life_points: 80, resilience: 1, awareness: 5, speed: 11, skills: [bolt, rune]}
  Skirmisher:
    {at: [70, 30], life_points: 85, ferocity: 3, resilience: 2, awareness: 3, speed: 14,
     melee_bonus: 1, ranged_damage: 12, ranges: [10, 25, 35], skills: [dodge, burst]}
