format: 1
ruleset: eprp
about: Any legal choice but fleeing.
rules:
  - do: any
