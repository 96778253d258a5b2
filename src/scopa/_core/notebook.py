"""Let values show themselves in a notebook, without `import scopa` loading the renderer."""

from importlib import import_module


class Pictured:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        picture: str = import_module("scopa.render._api").notebook_picture(self)
        return picture
