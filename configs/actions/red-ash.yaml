# The Red Ash actions, with the figures of Chris A Jokinen's combat page. Stand is from the
# author's playtest. Power, Pick Up, Draw, First Aid, Pass and Submit are this project's own.
# docs/reference.md explains each column.

# Single attacks
pierce: {kind: attack, pap: 2, type: piercing, ballistic: true}
slash: {kind: attack, pap: 2, type: slashing}
chop: {like: slash, type: chopping}
bludgeon: {like: pierce, type: bludgeoning}

# Double attacks
barrage: {like: pierce, full_turn: true, pap: 5, swings: 2, bonus: 2, exposes: true}
slice: {like: barrage, pap: 3, type: slashing, ballistic: false}
hack: {like: slice, type: chopping}
pummel: {like: barrage, pap: 3, type: bludgeoning}

# Special attacks
trip:
  {kind: attack, pap: 2, effect: trip, damage: 0, response: balance, strong_at: 14, counter_at: 10,
   min_size_lead: -1, max_size_lead: 1}
bash:
  {kind: attack, pap: 2, effect: bash, damage: 0, type: bludgeoning, strong_at: 10,
   min_size_lead: -1, max_size_lead: 1}
cripple:
  {kind: attack, pap: 3, effect: cripple, damage: 0, strong_at: 12, strong_damage: 30,
   ballistic: true}
disarm:
  {kind: attack, pap: 3, map: 1, effect: disarm, damage: 0, ability: focus, response: focus,
   strong_at: 10}
feint: {kind: attack, full_turn: true, pap: 2, map: 1, effect: feint, damage: 50, critical: false}
knock_down:
  {kind: attack, pap: 2, effect: knock_down, damage: 25, type: bludgeoning, strong_at: 12,
   strong_damage: 25, ballistic: true}
stun:
  {kind: attack, pap: 2, map: 1, effect: stun, damage: 0, type: bludgeoning, ability: focus,
   min_size_lead: -2, max_size_lead: 2}
sunder_weapon: {kind: attack, pap: 3, map: 3, effect: sunder_weapon, ability: focus}
sunder_shield: {like: sunder_weapon, effect: sunder_shield}
sunder_armour: {like: sunder_weapon, effect: sunder_armour}
lunge: {kind: attack, pap: 2, type: piercing, reach: 130, overreaches: true}
knock_back:
  {kind: attack, pap: 4, effect: knock_back, damage: 0, type: bludgeoning, strong_at: 12,
   strong_damage: 25, min_size_lead: 0, max_size_lead: 1}

# Charges
cleave: {kind: attack, full_turn: true, pap: 5, type: chopping, approach: charge, weight_per: 70}
gouge: {like: cleave, type: piercing, floors_at: 12}
sever: {like: cleave, type: slashing}
smash: {like: cleave, type: bludgeoning}
slam:
  {kind: attack, full_turn: true, pap: 3, effect: slam, damage: 0, approach: charge, run_up_per: 3,
   strong_at: 10, strong_damage: 25, min_size_lead: 0, max_size_lead: 1}
overrun:
  {kind: attack, full_turn: true, pap: 5, damage: 0, ability: strength, approach: overrun,
   floors_at: 10, min_size_lead: 0, max_size_lead: 1}
running_shot: {kind: attack, full_turn: true, pap: 5, map: 1, approach: run_past, ballistic: true}

# Grapple: four holds, and three ways to maintain one
grapple_leg:
  {kind: attack, full_turn: true, pap: 3, effect: grapple_leg, damage: 0, skill: grappling,
   min_size_lead: -1, max_size_lead: 1}
grapple_head: {like: grapple_leg, effect: grapple_head}
grapple_weapon: {like: grapple_leg, effect: grapple_weapon}
grapple_shield: {like: grapple_leg, effect: grapple_shield}
pin: {like: grapple_leg, effect: pin, skill: brawling, response: escape_artist}
wrest: {like: pin, effect: wrest}
choke: {like: pin, effect: choke}

# Size
trample:
  {kind: attack, full_turn: true, pap: 2, effect: trample, skill: riding, weight_per: 20,
   min_size_lead: 2}
swallow:
  {kind: attack, full_turn: true, pap: 1, effect: swallow, damage: 0, ability: strength,
   skill: none, response: escape_artist, min_size_lead: 3}
swarm: {kind: attack, full_turn: true, pap: 2, effect: swarm, damage: 0, max_size_lead: -3}

# Powers
power: {kind: attack, ability: focus, skill: power, power: at_range}
touch: {kind: attack, pap: 1, power: by_touch}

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
set_spear: {kind: defence, pap: 1, ability: focus, skill: weapon, riposte: impale, strong_at: 10}
unhorse:
  {kind: defence, pap: 2, ability: coordination, skill: weapon, riposte: unhorse, strong_at: 14}
brace:
  {kind: defence, graze_within: 9, share: 100, share_fades: 10, share_to: any_item,
   while_prone: true, while_stunned: true}

# Movement
walk: {kind: move, gait: walk}
run: {kind: move, full_turn: true, pap: 2, gait: run}
fly: {kind: move, pap: 1, gait: fly}
dive: {kind: move, full_turn: true, pap: 2, gait: dive}
reserve: {kind: reserve, map: 2}

# The rest
observe: {kind: observe, full_turn: true}
stand: {kind: stand}
pick_up: {kind: pick_up}
draw: {kind: draw}
hold: {kind: hold, full_turn: true}
first_aid: {kind: first_aid, full_turn: true}
ego: {kind: ego, map: 2}
drop_and_roll: {kind: drop_and_roll, full_turn: true}
submit: {kind: submit}
pass: {kind: pass}
