format: 1
ruleset: actor-reactor
about: The 3-v-3 taken up at close quarters, with every chain at 8 points. This project's own.

field: {width: 60, depth: 60}   # metres

fighters:
  West Rager:
    team: West
    at: [29, 30]
    profession: rage
    points: 8
    life_points: 22
    strength: 2
    agility: 1
    persistence: 2
    reaction_level: 3
    melee_die: 8
    throws: 2
  West Archer:
    team: West
    at: [27, 28]
    profession: archer
    points: 8
    life_points: 20
    agility: 3
    persistence: 2
    subtlety: 2
    wisdom: 1
    melee_die: 4
    bow_die: 6
    bow_accuracy: 1
  West Marksman:
    team: West
    at: [27, 32]
    profession: true_marksman
    points: 8
    life_points: 18
    agility: 1
    persistence: 1
    subtlety: 1
    wisdom: 3
    magic: 3
    melee_die: 4
    bow_die: 6
    bow_accuracy: 2
    mana: 10
  East Rager: {like: West Rager, team: East, at: [31, 30]}
  East Archer: {like: West Archer, team: East, at: [33, 28]}
  East Marksman: {like: West Marksman, team: East, at: [33, 32]}

rules:
  max_rounds: 50
