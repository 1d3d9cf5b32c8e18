format: 1
about: Does the game collapse into one move, and what widens it?
scenario: twins
start: champion
steps: 3_000_000
versions:
  - name: as written
  - name: Pete always trips
    always: trip
  - name: Trip costs 6 PAP
    set: {actions.trip.pap: 6}
  - name: Trip rolls at -3
    set: {actions.trip.bonus: -3}
  - name: Prone costs 1 defence
    set: {rules.prone_defence_penalty: 1}
  - name: Prone costs 1 to both
    set: {rules.prone_defence_penalty: 1, rules.prone_attack_penalty: 1}
