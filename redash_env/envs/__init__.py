"""Gymnasium and PettingZoo environments: thin layers over one `Batch`."""
