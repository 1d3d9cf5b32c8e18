format: 1
ruleset: eprp
about: Runs at the nearest foe and strikes as often as it can.
rules:
  - do: [nearest, melee, close_in]
