ruleset: haymaker
about: Swings whenever it can, and jabs to finish.
rules:
  - do: swing
  - when: {foe1.life_points: at most 5}
    do: jab
  - do: wind_up
