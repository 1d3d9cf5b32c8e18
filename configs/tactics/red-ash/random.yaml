format: 1
ruleset: red-ash
about: Any legal choice but giving up.
rules:
  - do: any
