format: 1
ruleset: eprp
about: EPRP. A Bruiser with a rock against a Ranger with a bow, 60 feet apart.
# The source gives no fighters. These are this project's own.
field: {width: 120, depth: 120}
fighters:
  Bruiser:
    life_points: 100
    ferocity: 4
    resilience: 3
    awareness: 1
    speed: 10
    melee_bonus: 2
    ranged_damage: 10
    ranges: [10, 20, 30]
    skills: [burst]
    at: [30, 60]
  Ranger:
    life_points: 90
    ferocity: 1
    resilience: 2
    awareness: 6
    speed: 12
    ranged_damage: 18
    ranges: [10, 20, 40]
    skills: [dodge]
    at: [90, 60]
