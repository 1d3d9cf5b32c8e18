"""Tactic cards: reading them, and the compiled interpreter."""
