format: 1
ruleset: actor-reactor
about: Never attacks, and never answers.
rules:
  - do: [pass, nearest]
