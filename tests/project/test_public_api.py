"""Holds today's code compatible with public_api.txt, the listing of the last release."""

import inspect

import pytest

from tests.project.public_api import (
    broken_promises,
    is_function,
    listing,
    public_objects,
    released_listing,
)

RELEASED = "f(a, b=1, *, c=None)"


def test_every_released_promise_is_kept():
    assert list(broken_promises(released_listing(), listing())) == []


@pytest.mark.parametrize(
    "current",
    [RELEASED, "f(a=0, b=1, d=2, *, e=3, c=None)", "f(a, b=1, c=None)", "f(a, b=1, *d, c=None)"],
)
def test_additions_break_no_promise(current):
    assert list(broken_promises([RELEASED], [current, "g(x)"])) == []


@pytest.mark.parametrize(
    ("current", "fault"),
    [
        ("g(a, b=1, *, c=None)", "gone"),
        ("f", "can no longer be called"),
        ("f(a, b=1)", "c is gone"),
        ("f(a, d=0, b=1, *, c=None)", "b has moved"),
        ("f(a, *, b=1, c=None)", "b is now keyword-only"),
        ("f(a, /, b=1, *, c=None)", "a is now positional-only"),
        ("f(a, b=2, *, c=None)", "b no longer defaults to 1"),
        ("f(a, b=1, *, c)", "c no longer defaults to None"),
        ("f(a, b=1, *, c=None, d)", "d is new and has no default"),
    ],
)
def test_each_kind_of_break_is_found(current, fault):
    assert list(broken_promises([RELEASED], [current])) == [f"f: {fault}"]


def test_every_public_function_and_class_has_an_example():
    documented = {
        name: value.__doc__ or ""
        for name, value in public_objects()
        if is_function(value) or inspect.isclass(value)
    }
    assert [name for name, text in documented.items() if ">>>" not in text] == []
