# A Red Ash personality: the heaviest blows, no tricks, no guard and no retreat.
# An action earns the sum of every line that names it, so what is in character costs nothing.
rewards:
  choices:
    attacks: -0.2
    doubles: 0.2
    charges: 0.2
    singles: 0.16
    power: 0.2
    touch: 0.2
    trample: 0.2
    swallow: 0.2
    swarm: 0.2
    defences: -0.03
    brace: 0.03
    stand: -0.06
    pass: -0.2
    observe: -0.2
    hold: -0.2
    back_away: -0.2
    step_back: -0.2
    take_cover: -0.2
    leave_field: -1
    submit: -1
