"""The engine: rounds, matches, and what each seat sees of them."""
