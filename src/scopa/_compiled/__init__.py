"""The rules again, for Numba. Only `jit` and `kernel` need the extra `fast`."""
