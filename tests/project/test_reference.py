"""The generated reference says enough, and shows nothing that users cannot write."""

import ast
import builtins
import html
import inspect
import re
import subprocess
import sys
from collections import Counter

import griffe
import pytest

import scopa
from scopa import parts
from tests.project.public_api import is_function, public_members, public_objects
from tests.support import ROOT


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", site]
    subprocess.run(command, cwd=ROOT, check=True)
    return "".join(page.read_text(encoding="utf-8") for page in site.glob("reference/*.html"))


def shown_values(pages):
    """The value of each constant and the default of each parameter, as syntax trees."""
    for markup in re.findall(r'<div class="doc-signature highlight">(.*?)</div>', pages, re.S):
        text = html.unescape(re.sub(r"<[^>]*>", "", markup)).strip()
        if re.match(r"\w+\(", text):
            arguments = ast.parse(f"def {text}: ...").body[0].args
            yield from filter(None, [*arguments.defaults, *arguments.kw_defaults])
        elif "TypeAlias" not in text and " = " in text:
            yield ast.parse(text).body[0].value


def test_the_reference_lists_every_public_name_once():
    pages = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.md"))
    listed = Counter(re.findall(r"^::: (\S+)", pages, re.M))
    public = Counter(name for name, _ in public_objects())
    unlisted, surplus = list(public - listed), list(listed - public)
    assert not unlisted, f"not listed: {unlisted}"
    assert not surplus, f"listed twice, or not public: {surplus}"


@pytest.mark.slow
def test_ranks_and_suits_list_their_members(pages):
    for member in (*scopa.Rank, *scopa.Suit):
        assert f"<code>{type(member).__name__}.{member.name}</code>" in pages


@pytest.mark.slow
def test_users_can_name_every_default(pages):
    known = {name.rpartition(".")[2] for name, _ in public_objects()} | set(dir(builtins))
    nodes = [node for value in shown_values(pages) for node in ast.walk(value)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert "Rules" in names
    assert names - known == set()


@pytest.mark.slow
def test_no_signature_shows_a_private_name_or_a_catch_all(pages):
    markups = re.findall(r'<div class="doc-signature highlight">(.*?)</div>', pages, re.S)
    shown = "\n".join(html.unescape(re.sub(r"<[^>]*>", "", markup)) for markup in markups)
    assert "facts: Facts" in shown
    assert re.findall(r"(?<![\w'\"])_[A-Za-z]\w*|\*more|\*\*named", shown) == []


@pytest.mark.slow
def test_replace_is_not_repeated_for_each_part(pages):
    assert re.findall(r'<h\d id="(scopa[\w.]*\.replace)"', pages) == ["scopa.Rules.replace"]


def public_functions():
    """Each public function and method. A built-in part may leave its protocol to explain one."""
    protocols = (parts.CaptureRule, parts.DeclarationRule, parts.EndRule, parts.ScoringRule)
    in_protocols = {member for protocol in protocols for member in public_members(protocol)}
    for name, value in public_objects():
        if is_function(value):
            yield name, value
        elif inspect.isclass(value):
            is_built_in_part = name.startswith("scopa.parts.") and value not in protocols
            for member in public_members(value):
                method = getattr(value, member, None)
                if is_built_in_part and member in in_protocols:
                    continue
                if inspect.isfunction(method) or inspect.ismethod(method):
                    yield f"{name}.{member}", method


def missing_sections(function):
    """An override with no docstring of its own is judged by the one that it inherits."""
    sections = griffe.Docstring(inspect.getdoc(function) or "").parse("google", warnings=False)
    documented = {
        parameter.name.lstrip("*")
        for section in sections
        if section.kind is griffe.DocstringSectionKind.parameters
        for parameter in section.value
    }
    signature = inspect.signature(function)
    yield from (
        f"Args: {name}" for name in signature.parameters if name not in {"self", *documented}
    )
    says_result = {section.kind.value for section in sections} & {"returns", "yields"}
    if signature.return_annotation not in (None, "None") and not says_result:
        yield "Returns"


def test_every_function_documents_its_arguments_and_its_result():
    missing = {name: list(missing_sections(function)) for name, function in public_functions()}
    assert "scopa.parts.CaptureRule.captures" in missing
    faults = [f"{name} lacks {', '.join(gaps)}" for name, gaps in missing.items() if gaps]
    assert not faults, "\n".join(faults)


def test_a_missing_argument_and_a_missing_result_are_noticed():
    def halve(number: int, down: bool) -> int:
        """Halve a number.

        Args:
            number: Which.
        """

    assert list(missing_sections(halve)) == ["Args: down", "Returns"]
