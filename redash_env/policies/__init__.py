"""Policies: tactic cards, trained NPCs, and users' own Python."""
