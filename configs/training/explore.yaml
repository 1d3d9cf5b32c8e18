# For `exploit`'s second attempt at a policy that is not a network. In short fights, this finds
# responses that the first settles too early to see.
entropy: 0.3
final_entropy: 0
minibatch: 2048
gae_lambda: 0.95
