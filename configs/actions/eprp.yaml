# EPRP's actions. docs/eprp.md explains the columns.
melee: {effect: melee}
shoot: {effect: ranged}

# The source names no skill, spell or rune, and gives no rule for talking or fleeing. These six
# are this project's own.
bolt: {effect: spell, skill: true, damage: 18}
rune: {effect: rune, skill: true, damage: 24}
dodge: {effect: dodge, skill: true, instant: true, uses: 2}
burst: {effect: burst, skill: true, cost: 2}
talk: {effect: talk}
flee: {effect: flee}

step_in: {effect: move, heading: towards, feet: 5}
step_back: {effect: move, heading: away, feet: 5}
step_left: {effect: move, heading: left, feet: 5}
step_right: {effect: move, heading: right, feet: 5}
close_in: {effect: move, heading: towards}
retreat: {effect: move, heading: away}
to_edge: {effect: move, heading: edge}

pass: {effect: pass}
