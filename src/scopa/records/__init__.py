"""Games as text that a person can write down at a table, paste into a message and read."""

from scopa.records._read import read
from scopa.records._record import Record, RecordError
from scopa.records._write import write

__all__ = ["Record", "RecordError", "read", "write"]
