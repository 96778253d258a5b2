"""Text and SVG for cards, views and scores, with no dependencies."""

from scopa.render._api import svg, text

__all__ = ["svg", "text"]
