# docs/training.md explains each setting.
steps: 30_000_000
layers: [128, 128]
fights: 2048
horizon: 16
minibatch: 4096
epochs: 1
learning_rate: 0.003
entropy: 0.03
final_entropy: 0.005
barrier: 0.3
gae_lambda: 0.8
softening: 2
code: 64
rewards: {}
