format: 1
ruleset: red-ash
about: Gangs up on the weak. Trips, cripples the fallen, then hits hard. Reads each attack.

rules:
  # Defending. Without a shield's bonus, Brace is best, and it is the cheapest.
  - do: [set_spear, unhorse]
  - when: {incoming: bludgeoning, self.item_health.shield: over 0}
    do: block
  - when: {self.item_health.shield: over 0}
    do: deflect
  - do: [brace, defences]

  # Choosing a foe: the weakest that can be hit without moving. Armour makes a poor target, and
  # so, for a shot, does lying flat.
  - when: {target.in_range: true, target.prone: false, target.armour.piercing: under 15}
    do: weakest
  - when: {target.in_reach: true}
    do: weakest
  - when: {target.in_range: true, target.prone: false}
    do: weakest
  - when: {target.in_range: true}
    do: weakest
  - do: nearest

  # What size and powers allow.
  - do: [swallow, swarm]
  - when: {self.swallowed: true}
    do: [doubles, singles, draw]
  - do: [trample, power, touch]

  # Standing up hands the foe a free attack, so fight on from the ground in a crowd, or to
  # finish a dying foe.
  - when: {self.prone: true, target.life_points: at most 72}
    do: [pummel, doubles]
  - when: {self.prone: true, allies: over 0}
    do: [pummel, doubles]
  - do: [stand, pick_up]

  # With allies to profit by it, cripple a tough foe first.
  - when: {allies: over 0, target.crippled: false, target.life_points: over 140}
    do: cripple

  # A fallen foe defends at -4: the moment to cripple it, if the fight will be a long one.
  - when: {target.prone: true, target.crippled: false, target.life_points: over 70, allies: 0}
    do: cripple

  # Trip costs the foe half a turn and a free attack. It stops paying when one double attack can
  # end the fight, or when we are tiring, since a double costs the foe more PAP than it costs us.
  - when: {target.life_points: over 72, self.fatigue: under 3}
    do: trip
  - when: {target.crippled: false, target.life_points: over 36, allies: 0}
    do: trip
  - when: {halves_left: under 2, target.life_points: over 36}
    do: trip

  # Armour stops less of a bludgeon, unless the weapon is much better at something else.
  - when: {self.damage.chopping: over self.damage.bludgeoning + 5}
    do: [hack, chop, cleave]
  - when: {self.damage.piercing: over self.damage.bludgeoning + 5}
    do: [barrage, pierce, gouge]
  - do: [pummel, doubles, bludgeon, singles]

  # Closing in. A walk that arrives leaves half a turn to attack with.
  - when: {target.in_range: false, target.distance: under move + 100, self.mounted: false}
    do: walk
  - do: [gouge, charges, dive]
  - when: {target.in_range: false}
    do: [fly, run, walk]
  - do: [keep_at_reach, close_on]
