"""What every ruleset shares: records, dice, events, features and the batch kernel."""
