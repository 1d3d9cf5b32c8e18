format: 1
ruleset: red-ash
about: Never attacks, and braces when attacked.
rules:
  - do: [pass, brace, nearest]
