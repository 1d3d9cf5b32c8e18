format: 1
ruleset: eprp
about: Never moves or attacks.
rules:
  - do: [pass, nearest]
