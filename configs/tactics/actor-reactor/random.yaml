format: 1
ruleset: actor-reactor
about: Any legal choice.
rules:
  - do: any
