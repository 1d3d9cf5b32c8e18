# For `balance` and `study`: both sides adjust to one change, from an NPC that already plays well.
steps: 2_000_000
fights: 512
minibatch: 1024
learning_rate: 0.0015
entropy: 0.02
final_entropy: 0.002
