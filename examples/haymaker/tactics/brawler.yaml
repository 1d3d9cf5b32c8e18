ruleset: haymaker
about: Only jabs.
rules:
  - do: jab
