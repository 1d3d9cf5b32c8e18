format: 1
ruleset: eprp
about: A knight and a caster against three thugs. This project's own, and only for timing.

field: {width: 100, depth: 80}

fighters:
  Knight:
    {team: Escort, at: [30, 40], life_points: 120, ferocity: 5, resilience: 4, awareness: 2,
     speed: 9, melee_bonus: 3, skills: [burst]}
  Hexer: {team: Escort, at: [20, 30], life_points: 75, awareness: 5, speed: 11, skills: [bolt, rune]}
  Thug:
    {team: Gang, count: 3, at: [75, 40], life_points: 55, ferocity: 2, resilience: 1, awareness: 2,
     speed: 12, ranged_damage: 8, ranges: [10, 20, 30], skills: [dodge]}
