"""A designer's questions that are answered by training: exploits, balance and studies."""
