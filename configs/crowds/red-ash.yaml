# What `redash bench` makes its crowds from. A ruleset with no such file uses the scenario itself.
ruleset: red-ash
field: {width: 30}
fighters:
  Red sword: {team: Red, armour: leather, weapon: gladius}
  Red bow: {team: Red, armour: leather, weapon: flat_bow}
  Blue sword: {like: Red sword, team: Blue}
  Blue bow: {like: Red bow, team: Blue}
