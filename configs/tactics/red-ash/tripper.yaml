format: 1
ruleset: red-ash
about: Wins by tripping. Trips whenever the foe is standing, and hits it while it is down.

rules:
  - do: [deflect, brace, defences]
  - do: [stand, pick_up]
  - do: trip
  - do: [pummel, doubles, bludgeon, singles]
  - do: [nearest, close_on]
  - when: {target.in_range: false}
    do: [walk, fly]
