format: 1
ruleset: eprp
about: EPRP. A Bruiser, a Ranger and a Caster on each side.
# The source gives no fighters. These are this project's own.
field: {width: 120, depth: 120}
fighters:
  West Bruiser:
    team: West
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
  West Ranger:
    team: West
    life_points: 90
    ferocity: 1
    resilience: 2
    awareness: 6
    speed: 12
    ranged_damage: 18
    ranges: [10, 20, 40]
    skills: [dodge]
    at: [30, 45]
  West Caster:
    team: West
    life_points: 70
    resilience: 2
    awareness: 4
    speed: 12
    skills: [bolt, rune]
    at: [30, 75]
  East Bruiser: {like: West Bruiser, team: East, at: [90, 60]}
  East Ranger: {like: West Ranger, team: East, at: [90, 45]}
  East Caster: {like: West Caster, team: East, at: [90, 75]}
