"""NPCs that leave the lab: difficulty tiers, exports, the server and the terminal game."""
