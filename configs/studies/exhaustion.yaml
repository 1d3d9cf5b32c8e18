format: 1
about: Can a fighter win by exhaustion alone?
scenario: twins
side: Pete
start: champion
sweep:
  set: Pete.pap_bonus
  label: Pete's bonus PAP
  values: [24, 216]
versions:
  - name: never attacks
    forbid: attacks
  - name: only trips and stuns
    set: {Pete.allowed: [trip, stun, bash, disarm, defences, observe, stand, pick_up]}
