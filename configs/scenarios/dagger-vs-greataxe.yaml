format: 1
ruleset: red-ash
about: Speed against damage. The fighters are this project's own.

fighters:
  Knife:
    pap_bonus: 24
    weapon: dagger
    armour: mail
  Axe:
    like: Knife
    weapon: great_axe
