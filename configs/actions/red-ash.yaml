# The Red Ash actions, with the figures of Chris A Jokinen's combat page.
# Stand is from the author's playtest. Pick Up, Pass and Submit are this project's own.
# docs/red-ash.md explains each column.

# Single attacks
pierce: {kind: attack, pap: 2, type: piercing}
slash: {like: pierce, type: slashing}
chop: {like: pierce, type: chopping}
bludgeon: {like: pierce, type: bludgeoning}

# Double attacks
barrage: {kind: attack, full_turn: true, pap: 5, type: piercing, swings: 2, bonus: 2, exposes: true}
slice: {like: barrage, pap: 3, type: slashing}
hack: {like: barrage, pap: 3, type: chopping}
pummel: {like: barrage, pap: 3, type: bludgeoning}

# Special attacks
trip:
  {kind: attack, pap: 2, effect: trip, damage: 0, response: balance, strong_at: 14, counter_at: 10,
   min_size_lead: -1, max_size_lead: 1}
bash:
  {kind: attack, pap: 2, effect: bash, damage: 0, type: bludgeoning, strong_at: 10,
   min_size_lead: -1, max_size_lead: 1}
cripple: {kind: attack, pap: 3, effect: cripple, damage: 0, strong_at: 12, strong_damage: 30}
disarm: {kind: attack, pap: 3, map: 1, effect: disarm, damage: 0, ability: focus, response: focus}
feint: {kind: attack, full_turn: true, pap: 2, map: 1, effect: feint, damage: 50, critical: false}
knock_down:
  {kind: attack, pap: 2, effect: knock_down, damage: 25, type: bludgeoning, strong_at: 12,
   strong_damage: 25}
stun:
  {kind: attack, pap: 2, map: 1, effect: stun, damage: 0, type: bludgeoning, ability: focus,
   min_size_lead: -2, max_size_lead: 2}
sunder_weapon: {kind: attack, pap: 3, map: 3, effect: sunder_weapon, ability: focus}
sunder_shield: {like: sunder_weapon, effect: sunder_shield}
sunder_armour: {like: sunder_weapon, effect: sunder_armour}

# Defences
avoid:
  {kind: defence, pap: 1, versus: {piercing: -2, slashing: 2}, counter_at: 10,
   graze_within: 2, share: 10, while_prone: true}
block:
  {kind: defence, pap: 1, versus: {chopping: -2, bludgeoning: 2}, counter_at: 12,
   graze_within: 4, share: 100, share_to: held_item}
deflect:
  {kind: defence, pap: 1, versus: {piercing: 2, bludgeoning: -2}, counter_at: 12,
   graze_within: 2, share: 30, share_to: held_item}
evade:
  {kind: defence, pap: 1, versus: {slashing: -2, chopping: 2}, counter_at: 10,
   graze_within: 2, share: 10, unbalanced_at: 14}
brace:
  {kind: defence, graze_within: 9, share: 100, share_fades: 10, share_to: any_item,
   while_prone: true, while_stunned: true}

# The rest
observe: {kind: observe, full_turn: true}
stand: {kind: stand}
pick_up: {kind: pick_up}
submit: {kind: submit}
pass: {kind: pass}
