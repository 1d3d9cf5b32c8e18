format: 1
about: What is seeing the other's choice worth, in points of ability?
scenario: master-vs-novice
side: Novice
# One level of Melee is enough to read the Novice, and too little to add to a roll.
set: {Master.skills.melee: 1}
start: champion
runs: 4
sweep:
  set: [Novice.abilities.coordination, Novice.abilities.agility]
  label: Novice's Coordination and Agility
  values: [100, 101]
