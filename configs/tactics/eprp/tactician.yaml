format: 1
ruleset: eprp
about: Gangs up on the weak. Keeps its Count for attacks, and backs off with what is left.
rules:
  # Whom: the weakest foe that is near enough.
  - when: {self.rune_damage: true, target.distance: at most 35}
    do: weakest
  - when: {self.awareness: over self.ferocity, target.distance: at most 25}
    do: weakest
  - when: {self.awareness: at most self.ferocity, target.distance: at most self.reach + 30}
    do: weakest
  - do: nearest

  # A caster always has a rune on the go, and comes no nearer than its spells need.
  - when: {self.rune_turns: false}
    do: rune
  - when: {self.spell_damage: true, target.distance: over 30}
    do: step_in
  - when: {self.rune_damage: true, target.distance: over 30}
    do: step_in
  - do: [rune, bolt]

  # An archer steps up to a better band, as long as that costs it no worthwhile shot.
  - when: {self.ranged_damage: true, self.awareness: over self.ferocity, target.within.short: false, count: [over 10, 8, 9]}
    do: step_in
  - when: {self.ranged_damage: true, self.awareness: over self.ferocity, target.within.medium: false, count: over 5}
    do: step_in
  - when: {self.awareness: over self.ferocity}
    do: shoot

  # Anyone else gallops in.
  - do: melee
  - when: {target.distance: over self.reach + 5}
    do: burst
  - when: {count: at least 5}
    do: close_in
  - when: {acted: false}
    do: close_in

  # Count too little for an attack makes the foe pay to follow, and may start a gallop.
  - when: {target.ranged_damage: true, target.awareness: over target.ferocity, target.distance: at most 40}
    do: dodge
  - do: retreat
