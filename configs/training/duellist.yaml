# A Red Ash personality: single blows, precise cuts, feints, disarms and parries. It
# neither swings wildly nor trips. An action earns the sum of every line that names it.
rewards:
  choices:
    attacks: -0.2
    singles: 0.2
    lunge: 0.2
    cripple: 0.2
    feint: 0.215
    disarm: 0.215
    power: 0.2
    touch: 0.2
    defences: -0.08
    deflect: 0.08
    evade: 0.08
    pass: -0.2
    observe: -0.05
    submit: -1
