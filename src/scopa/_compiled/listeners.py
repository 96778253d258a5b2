"""Let the command say when code is being compiled, without importing the compiler."""

from collections.abc import Callable

compile_listeners: list[Callable[[], None]] = []
"""Each is called whenever a large function is about to be compiled, and not found in the cache."""
