# A Red Ash personality: clean single blows, feints, disarms and parries. It neither swings wildly
# nor fights dirty. An action earns the sum of every line that names it.
rewards:
  choices:
    attacks: -0.3
    singles: 0.3
    lunge: 0.3
    feint: 0.38
    disarm: 0.38
    power: 0.3
    touch: 0.3
    defences: -0.15
    deflect: 0.15
    evade: 0.15
    pass: -0.2
    observe: -0.05
    submit: -1
