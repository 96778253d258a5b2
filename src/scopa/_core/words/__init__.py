"""What players read, in their language. The English in the source is the key to the catalogues."""

from scopa._core.words.catalogue import chosen_language
from scopa._core.words.direction import isolated, reads_right_to_left
from scopa._core.words.phrases import (
    capitalised,
    comma_list,
    join_words,
    marked,
    number_text,
    percent_text,
    printable,
    say,
    say_count,
)

__all__ = [
    "capitalised",
    "chosen_language",
    "comma_list",
    "isolated",
    "join_words",
    "marked",
    "number_text",
    "percent_text",
    "printable",
    "reads_right_to_left",
    "say",
    "say_count",
]
