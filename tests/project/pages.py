"""The README and the pages of the docs, and the code in them."""

import re

from markdown import Markdown
from pymdownx.snippets import SnippetExtension

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def title_of(page):
    return page.relative_to(ROOT).as_posix()


def code_blocks(page):
    """The language and the code of each fenced block, with the files that it includes."""
    site = Markdown(extensions=[SnippetExtension(base_path=[str(ROOT)], check_paths=True)])
    lines = page.read_text(encoding="utf-8").splitlines()
    text = "\n".join(site.preprocessors["snippet"].run(lines))
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M)
