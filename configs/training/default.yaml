# docs/training.md explains each setting.
steps: 30_000_000
layers: [128, 128]
fights: 2048
horizon: 32
minibatch: 4096
epochs: 1
learning_rate: 0.003
entropy: 0.05
final_entropy: 0.005
gae_lambda: 0.8
