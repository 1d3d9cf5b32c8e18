format: 1
ruleset: actor-reactor
about: Goes for the nearest foe. Shoots if it has a bow, and otherwise closes in and strikes.
rules:
  - do: [nearest, close_on, rearm, shot, true_strike, strike, quick_shot]
  - when: {decision: turn, target.distance: over 12}
    do: walk_long
  - when: {decision: turn, target.in_reach: false}
    do: walk_short
