format: 1
ruleset: red-ash
about: Goes for the nearest foe, swings as often as it can, and deflects whatever comes.
rules:
  - do: [deflect, brace, defences]
  - do: [stand, pick_up]
  - do: [power, doubles, singles, charges]
  - do: [nearest, close_on]
  - when: {target.in_range: false, target.distance: over move + 90}
    do: run
  - when: {target.in_range: false}
    do: [walk, fly]
