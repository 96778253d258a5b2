"""The built-in rule parts."""
