"""The shipped YAML: scenarios, gear, action tables, tactic cards and training presets."""
