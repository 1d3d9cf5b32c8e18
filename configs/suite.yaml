# The frozen benchmark. After any change, run: python -m redash_experiments.arena.publish
format: 1
version: 1
seed: 7001000              # for evaluation only: never train or tune on it
fights: 4000               # in a match
search_fights: 100         # in a match in which either side is `search`
opponents: [random, brawler, tactician]
duel_opponents: ["search:300"]
training_steps: 20480      # of each stock baseline, against the last of `opponents`
training_seeds: 5
checksums:
  twins: ""
  ambush: ""
