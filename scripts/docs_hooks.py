"""Fill the docs' marks from the library: `<!-- cards -->` draws the cards just before it."""

import re
from pathlib import Path
from typing import Any

from scopa import Card, render, variants


def _cards(mark: re.Match[str]) -> str:
    style: Any = mark[2] or "italian"
    picture = render.svg([Card.parse(word) for word in mark[1].split()], style=style)
    return picture.replace("<svg ", '<svg style="max-width:100%;height:auto" ', 1)


def _preset(name: str) -> str:
    """The preset's own description, with the paragraphs that classic Scopa lacks in bold."""
    classic = variants.SCOPA.replace(style=variants.get(name).style).describe().split("\n\n")
    paragraphs = variants.get(name).describe().split("\n\n")
    lines = (f"- {text}" if text in classic else f"- **{text}**" for text in paragraphs)
    return f"### {name}\n\n`variants.{name.upper().replace('-', '_')}`\n\n" + "\n".join(lines)


def on_config(config: Any) -> None:
    """Find included files from any folder. Zensical cannot read the tag that would say this."""
    config.mdx_configs["pymdownx.snippets"]["base_path"] = [Path(config.config_file_path).parent]


def on_page_markdown(markdown: str, **context: Any) -> str:
    markdown = re.sub(r"`([^`]*)`<!-- (?:(\w+) )?cards -->", _cards, markdown)
    return markdown.replace("<!-- presets -->", "\n\n".join(map(_preset, variants.names())))
