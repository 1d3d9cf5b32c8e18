ruleset: haymaker
about: Any legal choice.
rules:
  - do: any
