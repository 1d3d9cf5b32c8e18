"""The arena, training runs, benchmarks and the command line."""
