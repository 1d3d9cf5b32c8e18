format: 1
ruleset: red-ash
about: Wins by exhaustion. Never strikes; cripples and trips the foe, and lets it wear itself out.

rules:
  - when: {incoming: bludgeoning}
    do: block
  - do: [deflect, brace, defences]
  - do: [stand, pick_up]
  - when: {target.crippled: false}
    do: cripple
  - do: trip
  - do: [nearest, close_on]
  - when: {target.in_range: false}
    do: [walk, fly]
