"""Saves and the wire: versioned JSON, read strictly."""
