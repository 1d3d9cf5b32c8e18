format: 1
ruleset: red-ash
about: Gets up, swings as often as it can, and deflects whatever comes.
rules:
  - do: [deflect, brace, defences]
  - do: [stand, pick_up]
  - do: [doubles, singles]
