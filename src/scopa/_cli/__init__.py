"""The `scopa` command: a thin layer over the public names."""
