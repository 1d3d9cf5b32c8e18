ruleset: haymaker
about: A big boxer against a strong one.
fighters:
  Red: {life_points: 36}
  Blue: {life_points: 30, might: 1}
