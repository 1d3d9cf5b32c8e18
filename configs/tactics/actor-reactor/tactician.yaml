format: 1
ruleset: actor-reactor
about: Gangs up on the weak. A Rager opens cover and charges; an Archer shoots on the move.

rules:
  # An answer costs a whole turn, so accept.
  - {when: {decision: answer}, do: pass}

  - {when: {target.in_reach: true, self.bow_die: 0}, do: [opened, weakest]}
  - {when: {target.in_range: true, self.bow_die: over 0}, do: weakest}
  - do: nearest

  # Where to go. Those with a bow keep their distance, and stay out of the corners.
  - {when: {self.bow_die: 0}, do: close_on}
  - {when: {self.to_edge: under 5, stride: over 5, target.in_reach: true}, do: centre}
  - {when: {target.in_range: false}, do: close_on}
  - do: back_away

  # A Charge is the hardest blow there is. Whoever is open to one walks out of its way.
  - do: charge
  - {when: {self.open: over 0, self.bow_die: over 0, target.in_reach: true}, do: walk_long}

  # An item heals more than an attack takes, so long as none of it is wasted.
  - {when: {self.wounds: at least 7}, do: medium_item}
  - {when: {self.wounds: at least 4, halves_left: 1}, do: small_item}

  # An Archer walks away from a foe who is near, and spends the points at once.
  - {when: {self.archer: true, target.distance: under 13}, do: walk_short}
  - {when: {self.bow_die: over 0}, do: rearm}
  - {when: {halves_left: 0, target.in_range: true}, do: adrenalin_boost}
  - {when: {self.archer: true, moved: true}, do: quick_shot}

  # A Rager keeps its chain by opening cover, and any special move allows a second Strike.
  - {when: {self.bow_die: 0, halves_left: 1}, do: rearm}
  - {when: {self.bow_die: 0, target.open: over 0, target.disarmed: false}, do: disarm}
  - do: [stronger_strike_8, stronger_strike_6, stronger_strike_4]
  - {when: {self.bow_die: 0, target.life_points: over 3}, do: open_cover}

  - do: [quick_cast, repetition, shot, stronger_strike_2, strike, quick_shot]
  - {when: {self.bow_die: 0, target.distance: over 12}, do: walk_long}
  - {when: {self.bow_die: 0, target.in_reach: false}, do: walk_short}
  - {when: {target.in_range: false}, do: walk_short}
  - do: [throw, block]
