format: 1
ruleset: red-ash
about: Trips, cripples the fallen, then hits hard. Picks each defence by the attack that it sees.

rules:
  # Defending. Without a shield's bonus, Brace is best, and it is the cheapest.
  - when: {incoming: bludgeoning, self.item_health.shield: over 0}
    do: block
  - when: {self.item_health.shield: over 0}
    do: deflect
  - do: [brace, defences]

  # Standing up hands the foe a free attack, so finish a dying foe from the ground.
  - when: {self.prone: true, foe1.life_points: at most 72}
    do: [pummel, doubles]
  - do: [stand, pick_up]

  # A fallen foe defends at -4: the moment to cripple it.
  - when: {foe1.prone: true, foe1.crippled: false, foe1.life_points: over 70}
    do: cripple

  # Trip costs the foe half a turn and a free attack. It stops paying when one double attack can
  # end the fight, or when we are tiring, since a double costs the foe more PAP than it costs us.
  - when: {foe1.life_points: over 72, self.fatigue: under 3}
    do: trip
  - when: {foe1.crippled: false, foe1.life_points: over 36}
    do: trip
  - when: {halves_left: under 2, foe1.life_points: over 36}
    do: trip

  # Armour stops less of a bludgeon, unless the weapon is much better at something else.
  - when: {self.damage.chopping: over self.damage.bludgeoning + 5}
    do: [hack, chop]
  - when: {self.damage.piercing: over self.damage.bludgeoning + 5}
    do: [barrage, pierce]
  - do: [pummel, doubles, bludgeon, singles]
