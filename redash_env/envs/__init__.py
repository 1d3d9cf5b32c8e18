"""Gymnasium environments: thin layers over one `Batch`."""
