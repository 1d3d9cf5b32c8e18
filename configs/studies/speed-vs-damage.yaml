format: 1
about: Does speed beat damage?
scenario: dagger-vs-greataxe
side: Knife
start: champion
steps: 3_000_000
# The great axe's speed is -2, and the dagger's own is 3.
sweep:
  set: Knife.weapon.speed
  label: dagger's speed
  values: [-2, 3]
versions:
  - name: as shipped
  - name: equal PAP
    set: {Axe.weapon.pap: 0}
