# What differs from a duel's settings when there are more than two fighters.
steps: 30_000_000
fights: 1024
horizon: 32
minibatch: 2048
learning_rate: 0.002
entropy: 0.04
final_entropy: 0.003
gae_lambda: 0.9
rewards: {damage: 1}
