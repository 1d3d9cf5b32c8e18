# Pete against Steve: the fight that Chris A Jokinen played and logged in October 2011 to test
# Red Ash. The choices and dice are the author's. The results are the author's too, except where
# docs/rulings.md lists a slip.
#
# An event that is not listed did not happen. Places on the wheel are [round, turn]. `damage` is
# life points lost. `after` is the moment before any new turn begins.

initiative: {Pete: 11, Steve: 6}
result: {winner: Pete, Pete_lp: 27, Steve_lp: -17}

exchanges:
  # 1
  - play: {at: [1, 11], kind: turn_action, attacker: Pete, attack: hack, die: 18}
    expected: {starts_turn: [1, 11], attack_score: 120, attacker_pap_spent: 11, next_turn: [2, 12]}
    swings:
      - {defence: avoid, die: 2, defence_score: 100, margin: 20, outcome: critical,
         defender_pap_spent: 5, base_damage: 57, reduction: 24, damage: 90}
      - {defence: avoid, die: 18, defence_score: 116, margin: 4, outcome: hit,
         defender_pap_spent: 5, base_damage: 57, reduction: 24, damage: 33}
    after:
      Pete: {lp: 230, pap: 53, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 107, pap: 54, fatigue: 0, shield_damage: 0, statuses: []}
  # 2
  - play: {at: [1, 6], kind: turn_action, attacker: Steve, attack: pierce, die: 10}
    expected: {starts_turn: [1, 6], attack_score: 110, attacker_pap_spent: 8}
    swings:
      - {defence: deflect, die: 14, defence_score: 116, margin: -6, outcome: miss,
         defender_pap_spent: 5}
    after:
      Pete: {lp: 230, pap: 48, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 107, pap: 46, fatigue: 0, shield_damage: 0, statuses: []}
  # 3
  - play: {at: [1, 6], kind: turn_action, attacker: Steve, attack: slash, die: 15}
    expected: {attack_score: 115, attacker_pap_spent: 8, next_turn: [2, 7]}
    swings:
      - {defence: avoid, die: 11, defence_score: 109, margin: 6, outcome: hit,
         defender_pap_spent: 5, base_damage: 57, reduction: 24, damage: 33}
    after:
      Pete: {lp: 197, pap: 43, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 107, pap: 38, fatigue: 0, shield_damage: 0, statuses: []}
  # 4
  - play: {at: [2, 12], kind: turn_action, attacker: Pete, attack: barrage, die: 4}
    expected: {starts_turn: [2, 12], attack_score: 106, attacker_pap_spent: 11}
    swings:
      - {defence: deflect, die: 12, defence_score: 116, margin: -10, outcome: miss,
         defender_pap_spent: 5}
      - {defence: deflect, die: 18, defence_score: 122, margin: -16, outcome: miss,
         defender_pap_spent: 5, counter_earned: true}
    after:
      Pete: {lp: 197, pap: 32, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 107, pap: 28, fatigue: 0, shield_damage: 0, statuses: []}
  # 5
  - play: {at: [2, 12], kind: counter, attacker: Steve, attack: chop, die: 3}
    expected: {attack_score: 103, attacker_pap_spent: 8, next_turn: [3, 13]}
    swings:
      - {defence: evade, die: 6, defence_score: 104, margin: -1, outcome: miss,
         defender_pap_spent: 5}
    after:
      Pete: {lp: 197, pap: 27, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 107, pap: 20, fatigue: 0, shield_damage: 0, statuses: []}
  # 6
  - play: {at: [2, 7], kind: turn_action, attacker: Steve, attack: knock_down, die: 6}
    expected: {starts_turn: [2, 7], attack_score: 106, attacker_pap_spent: 8}
    swings:
      - {defence: strength, die: 17, defence_score: 115, margin: -9, outcome: miss,
         defender_pap_spent: 4}
    after:
      Pete: {lp: 197, pap: 23, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 107, pap: 12, fatigue: 0, shield_damage: 0, statuses: []}
  # 7
  - play: {at: [2, 7], kind: turn_action, attacker: Steve, attack: pierce, die: 12}
    expected: {attack_score: 112, attacker_pap_spent: 8, next_turn: [3, 8]}
    swings:
      - {defence: deflect, die: 3, defence_score: 105, margin: 7, outcome: hit,
         defender_pap_spent: 5, base_damage: 58, reduction: 24, damage: 34}
    after:
      Pete: {lp: 163, pap: 18, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 107, pap: 4, fatigue: 0, shield_damage: 0, statuses: []}
  # 8
  - play: {at: [3, 13], kind: turn_action, attacker: Pete, attack: barrage, die: 5}
    expected: {starts_turn: [3, 13], attack_score: 107, attacker_pap_spent: 11}
    swings:
      - {defence: deflect, die: 1, defence_score: 105, margin: 2, outcome: hit,
         defender_pap_spent: 5, defender_new_fatigue: 1, defender_pap_reset: 48, base_damage: 58,
         reduction: 24, damage: 24, shield_damage: 10}
      - {defence: deflect, die: 20, defence_score: 123, margin: -16, outcome: miss,
         defender_pap_spent: 5, counter_earned: true}
    after:
      Pete: {lp: 163, pap: 7, fatigue: 0, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 83, pap: 43, fatigue: 1, shield_damage: 10, statuses: []}
  # 9
  - play: {at: [3, 13], kind: counter, attacker: Steve, attack: bludgeon, die: 14}
    expected: {attack_score: 113, attacker_pap_spent: 8, next_turn: [4, 14]}
    swings:
      - {defence: evade, die: 3, defence_score: 99, margin: 14, outcome: hit, defender_pap_spent: 5,
         base_damage: 54, reduction: 18, damage: 36, unbalanced: true}
    after:
      Pete: {lp: 127, pap: 2, fatigue: 0, shield_damage: 0, statuses: [exposed, unbalanced]}
      Steve: {lp: 83, pap: 35, fatigue: 1, shield_damage: 10, statuses: []}
  # 10
  - play: {at: [3, 8], kind: turn_action, attacker: Steve, attack: trip, die: 18}
    expected: {starts_turn: [3, 8], attack_score: 117, attacker_pap_spent: 8}
    swings:
      - {defence: balance, die: 7, defence_score: 103, margin: 14, outcome: hit,
         defender_pap_spent: 4, defender_new_fatigue: 1, defender_pap_reset: 48, prone: true,
         extra_attack_earned: true}
    after:
      Pete: {lp: 127, pap: 48, fatigue: 1, shield_damage: 0, statuses: [exposed, prone, unbalanced]}
      Steve: {lp: 83, pap: 27, fatigue: 1, shield_damage: 10, statuses: []}
  # 11
  - play: {at: [3, 8], kind: turn_action, attacker: Steve, attack: chop, die: 7}
    expected: {attack_score: 106, attacker_pap_spent: 8, next_turn: [4, 9]}
    swings:
      - {defence: avoid, die: 5, defence_score: 96, margin: 10, outcome: hit, defender_pap_spent: 5,
         base_damage: 57, reduction: 24, damage: 33}
    after:
      Pete: {lp: 94, pap: 43, fatigue: 1, shield_damage: 0, statuses: [exposed, prone, unbalanced]}
      Steve: {lp: 83, pap: 19, fatigue: 1, shield_damage: 10, statuses: []}
  # 12
  - play: {at: [4, 14], kind: opportunity, provoked_by: stand, attacker: Steve, attack: pierce,
           die: 13}
    expected: {starts_turn: [4, 14], attack_score: 112, attacker_pap_spent: 8}
    swings:
      - {defence: brace, die: 1, defence_score: 94, margin: 18, outcome: hit, defender_pap_spent: 4,
         base_damage: 58, reduction: 24, damage: 34}
    after:
      Pete: {lp: 60, pap: 39, fatigue: 1, shield_damage: 0, statuses: []}
      Steve: {lp: 83, pap: 11, fatigue: 1, shield_damage: 10, statuses: []}
  # 13
  - play: {at: [4, 14], kind: turn_action, attacker: Pete, attack: slash, die: 9}
    expected: {attack_score: 108, attacker_pap_spent: 8}
    swings:
      - {defence: avoid, die: 20, defence_score: 119, margin: -11, outcome: miss,
         defender_pap_spent: 5, counter_earned: true}
    after:
      Pete: {lp: 60, pap: 31, fatigue: 1, shield_damage: 0, statuses: []}
      Steve: {lp: 83, pap: 6, fatigue: 1, shield_damage: 10, statuses: []}
  # 14
  - play: {at: [4, 14], kind: counter, attacker: Steve, attack: slash, die: 17}
    expected: {attack_score: 116, attacker_pap_spent: 8, attacker_new_fatigue: 2,
               attacker_pap_reset: 32, next_turn: [5, 15]}
    swings:
      - {defence: avoid, die: 1, defence_score: 100, margin: 16, outcome: hit,
         defender_pap_spent: 5, base_damage: 57, reduction: 24, damage: 33}
    after:
      Pete: {lp: 27, pap: 26, fatigue: 1, shield_damage: 0, statuses: []}
      Steve: {lp: 83, pap: 32, fatigue: 2, shield_damage: 10, statuses: []}
  # 15
  - play: {at: [4, 9], kind: turn_action, attacker: Steve, attack: slash, die: 10}
    expected: {starts_turn: [4, 9], attack_score: 108, attacker_pap_spent: 8}
    swings:
      - {defence: avoid, die: 20, defence_score: 119, margin: -11, outcome: miss,
         defender_pap_spent: 5, counter_earned: true}
    after:
      Pete: {lp: 27, pap: 21, fatigue: 1, shield_damage: 0, statuses: []}
      Steve: {lp: 83, pap: 24, fatigue: 2, shield_damage: 10, statuses: []}
  # 16
  - play: {at: [4, 9], kind: counter, attacker: Pete, attack: trip, die: 4}
    expected: {attack_score: 103, attacker_pap_spent: 8}
    swings:
      - {defence: balance, die: 15, defence_score: 111, margin: -8, outcome: miss,
         defender_pap_spent: 4}
    after:
      Pete: {lp: 27, pap: 13, fatigue: 1, shield_damage: 0, statuses: []}
      Steve: {lp: 83, pap: 20, fatigue: 2, shield_damage: 10, statuses: []}
  # 17
  - play: {at: [4, 9], kind: turn_action, attacker: Steve, attack: slash, die: 6}
    expected: {attack_score: 104, attacker_pap_spent: 8}
    swings:
      - {defence: avoid, die: 20, defence_score: 119, margin: -15, outcome: miss,
         defender_pap_spent: 5, counter_earned: true}
    after:
      Pete: {lp: 27, pap: 8, fatigue: 1, shield_damage: 0, statuses: []}
      Steve: {lp: 83, pap: 12, fatigue: 2, shield_damage: 10, statuses: []}
  # 18
  - play: {at: [4, 9], kind: counter, attacker: Pete, attack: trip, die: 3}
    expected: {attack_score: 102, attacker_pap_spent: 8, attacker_new_fatigue: 2,
               attacker_pap_reset: 32, next_turn: [5, 10]}
    swings:
      - {defence: balance, die: 1, defence_score: 97, margin: 5, outcome: hit,
         defender_pap_spent: 4, prone: true}
    after:
      Pete: {lp: 27, pap: 32, fatigue: 2, shield_damage: 0, statuses: []}
      Steve: {lp: 83, pap: 8, fatigue: 2, shield_damage: 10, statuses: [prone]}
  # 19
  - play: {at: [5, 15], kind: turn_action, attacker: Pete, attack: hack, die: 8}
    expected: {starts_turn: [5, 15], attack_score: 108, attacker_pap_spent: 11, next_turn: [6, 16]}
    swings:
      - {defence: avoid, die: 9, defence_score: 101, margin: 7, outcome: hit, defender_pap_spent: 5,
         base_damage: 57, reduction: 24, damage: 33}
      - {defence: avoid, die: 18, defence_score: 110, margin: -2, outcome: miss,
         defender_pap_spent: 5, defender_new_fatigue: 3, defender_pap_reset: 16}
    after:
      Pete: {lp: 27, pap: 21, fatigue: 2, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 50, pap: 16, fatigue: 3, shield_damage: 10, statuses: [prone]}
  # 20
  - play: {at: [5, 10], kind: opportunity, provoked_by: stand, attacker: Pete, attack: pierce,
           die: 8}
    expected: {starts_turn: [5, 10], attack_score: 106, attacker_pap_spent: 8}
    swings:
      - {defence: brace, die: 1, defence_score: 91, margin: 15, outcome: hit, defender_pap_spent: 4,
         base_damage: 58, reduction: 24, damage: 34}
    after:
      Pete: {lp: 27, pap: 13, fatigue: 2, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 16, pap: 12, fatigue: 3, shield_damage: 10, statuses: []}
  # 21
  - play: {at: [5, 10], kind: turn_action, attacker: Steve, attack: slash, die: 9}
    expected: {attack_score: 105, attacker_pap_spent: 8, next_turn: [6, 11]}
    swings:
      - {defence: avoid, die: 12, defence_score: 108, margin: -3, outcome: miss,
         defender_pap_spent: 5}
    after:
      Pete: {lp: 27, pap: 8, fatigue: 2, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: 16, pap: 4, fatigue: 3, shield_damage: 10, statuses: []}
  # 22
  - play: {at: [6, 16], kind: turn_action, attacker: Pete, attack: hack, die: 15}
    expected: {starts_turn: [6, 16], attack_score: 115, attacker_pap_spent: 11,
               attacker_new_fatigue: 3, attacker_pap_reset: 16}
    swings:
      - {defence: evade, die: 7, defence_score: 103, margin: 12, outcome: hit,
         defender_pap_spent: 5, defender_new_fatigue: 4, defender_pap_reset: 0, base_damage: 57,
         reduction: 24, damage: 33}
      - {defence: evade, die: 2, resolved: false}
    after:
      Pete: {lp: 27, pap: 16, fatigue: 3, shield_damage: 0, statuses: [exposed]}
      Steve: {lp: -17, pap: 0, fatigue: 4, shield_damage: 10, statuses: [unconscious]}
