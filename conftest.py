"""Names that the docstring examples take as already imported."""

import random

import pytest

import scopa


@pytest.fixture(autouse=True)
def _example_imports(doctest_namespace: dict[str, object]) -> None:
    doctest_namespace.update(random=random, scopa=scopa, parts=scopa.parts, variants=scopa.variants)
