"""Short records for the tests to build on."""

import scopa
from scopa import records
from tests.support import finished

EXAMPLE = """[Rules "scopa"]
[Players "2"]
[Event "Sunday at the club"]

Table: AD 5S QH KS
4D 6HxAD+5S {too greedy?}
Hand: 4C KD
"""
MATCH = finished(scopa.new_match(seed=4))
ROUND = records.write(MATCH.rounds[0])  # Ten lines.
TAGS = '[Rules "scopa"]\n'
OPENING = f"{TAGS}Table: AD 5S QH KS\n"


def one(text):
    (record,) = records.read(text)
    return record
