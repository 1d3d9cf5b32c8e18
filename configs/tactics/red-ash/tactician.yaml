rules:
  - do: [deflect, brace, defences]
  - do: [stand, pick_up]
  - do: [trip]
  - do: [pummel, bludgeon]
