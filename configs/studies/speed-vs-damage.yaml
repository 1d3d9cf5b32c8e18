format: 1
about: Does speed beat damage?
scenario: dagger-vs-greataxe
side: Knife
sweep:
  set: Knife.speed_bonus
  label: Knife's extra speed
  values: [-6, 0, 6, 12]
