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
  twins: "0de83d504fea"
  ambush: "97a50e0f3c46"
  actor-reactor-duel: "f371f3529984"
  actor-reactor-3v3: "323640da2ece"
  eprp-duel: "5c1735de7e0c"
  eprp-3v3: "4021bd74ae90"
