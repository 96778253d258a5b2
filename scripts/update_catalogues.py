"""Bring the catalogues in step with the source, or start one for a new language.

    python scripts/update_catalogues.py        # Update every catalogue.
    python scripts/update_catalogues.py pt     # Also start one for Portuguese.

New sentences are added with no translation, and those no longer used are dropped. Nothing is
matched by likeness, so an edited sentence is translated afresh.
"""

import argparse
import re
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "src" / "scopa"
LOCALE = SOURCE / "_words" / "locale"
# Which arguments of each function are its English, counted from 1.
KEYWORDS = {
    "say": (1,),
    "phrase": (1,),
    "marked": (1,),
    "say_count": (2, 3),
    "phrase_count": (2, 3),
}
PREAMBLE = """\
# The words of scopa in {language}. See docs/guides/languages.md.
# Placeholders named the_... arrive with their articles: "the ace of cups"."""


def template() -> Catalog:
    """Every sentence in the source, with the files that use it."""
    found = Catalog()
    # Left to itself, Babel passes over the folders whose names start with an underscore.
    calls = extract_from_dir(
        SOURCE,
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        directory_filter=lambda folder: True,
    )
    for file, _line, english, comments, _context in calls:
        found.add(english, locations=[(Path(file).as_posix(), 0)], auto_comments=comments)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def started(code: str) -> Catalog:
    return Catalog(
        locale=code,
        header_comment=PREAMBLE.format(language=Locale.parse(code).english_name),
        fuzzy=False,
    )


def updated_text(catalogue: Catalog, sentences: Catalog) -> str:
    catalogue.update(sentences, no_fuzzy_matching=True)
    written = BytesIO()
    write_po(written, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    # Dates and unfilled contacts would change the file at each run, or say nothing.
    needless = "Project-Id|Report-Msgid|POT-Creation|PO-Revision|Last-Trans|Language-Team|Generated"
    return re.sub(rf'(?m)^"({needless}).*\n', "", written.getvalue().decode()).rstrip() + "\n"


def language_code(text: str) -> str:
    try:
        code = Locale.parse(text).language
    except (UnknownLocaleError, ValueError) as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    if code != text or code == "en":
        raise argparse.ArgumentTypeError("give a language other than English, with no region")
    return code


def main() -> None:
    parser = argparse.ArgumentParser(description="Update the catalogues, or start a new one.")
    parser.add_argument("new", nargs="*", type=language_code, help="a language's code, such as pt")
    codes = {*parser.parse_args().new, *(path.stem for path in LOCALE.glob("*.po"))}
    sentences = template()
    for code in sorted(codes):
        path = LOCALE / f"{code}.po"
        catalogue = read(path) if path.exists() else started(code)
        path.write_text(updated_text(catalogue, sentences), encoding="utf-8", newline="\n")
        missing = [
            entry
            for entry in catalogue
            if not all(entry.string if isinstance(entry.string, tuple) else [entry.string])
        ]
        print(f"{path.name}: {len(catalogue)} entries, {len(missing)} to translate")


if __name__ == "__main__":
    main()
