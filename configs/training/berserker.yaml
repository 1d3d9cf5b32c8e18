# A Red Ash personality: heavy blows and brute force, with no tricks, no guard and no retreat.
# An action earns the sum of every line that names it, so what is in character costs nothing.
rewards:
  choices:
    attacks: -0.16
    doubles: 0.18
    charges: 0.18
    singles: 0.13
    bash: 0.13
    knock_down: 0.16
    slam: 0.16
    power: 0.16
    touch: 0.16
    trample: 0.16
    swallow: 0.16
    swarm: 0.16
    defences: -0.02
    brace: 0.02
    pass: -0.1
    observe: -0.1
    hold: -0.1
    back_away: -0.1
    step_back: -0.1
    take_cover: -0.1
    leave_field: -1
    submit: -1
