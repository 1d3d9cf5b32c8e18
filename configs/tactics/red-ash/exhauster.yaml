format: 1
ruleset: red-ash
about: Wins by exhaustion. Never strikes; cripples and trips the foe, and lets it wear itself out.

rules:
  - when: {incoming: bludgeoning}
    do: block
  - do: [deflect, brace, defences]
  - do: [stand, pick_up]
  - when: {foe1.crippled: false}
    do: cripple
  - do: [trip, pass]
