format: 1
about: What is acting first worth?
scenario: twins
side: Pete
start: champion
set: {Steve.initiative: 10}
sweep:
  set: Pete.initiative
  label: Pete's first turn
  values: [1, 9, 11, 20]
