# Applied by default to EPRP. Paid for results alone, the weaker fighter learns only to run away,
# and both wander, since steps are many and nearly free.
rewards: {damage: 1, choices: {moves: -0.002}}
# Nothing is secret, so there is no need to keep mixing choices.
entropy: 0.03
final_entropy: 0.005
