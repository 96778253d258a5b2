"""The README and the pages of the docs, and the code in them."""

import re

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def title_of(page):
    return page.relative_to(ROOT).as_posix()


def _included(mark):
    return (ROOT / mark[1]).read_text(encoding="utf-8")


def code_blocks(page):
    """The language and the code of each fenced block, with the files that it includes."""
    text = re.sub(r'--8<-- "(.*)"', _included, page.read_text(encoding="utf-8"))
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M)
