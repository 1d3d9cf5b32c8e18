# The frozen benchmark. After any change, run: python -m redash_experiments.arena.publish
format: 1
version: 1
seed: 7001000              # for evaluation only: never train or tune on it
fights: 4000               # in a match
search_fights: 60          # in a match in which either side is `search`
opponents: [random, brawler, tactician]
duel_opponents: ["search:200"]
training_opponent: brawler # of the stock baselines
training_steps: 12288
training_seeds: 5
checksums:
  twins: ""
  ambush: ""
  actor-reactor-duel: ""
  actor-reactor-3v3: ""
  eprp-duel: ""
  eprp-3v3: ""
