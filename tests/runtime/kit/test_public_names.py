"""The names that the docs show exist; public names follow the naming rule, and have comments."""

import json
import re

import pytest

from harness.paths import BUILD, ROOT
from harness.process import run

pytestmark = pytest.mark.linux

PAGES = [ROOT / "README.md", *(ROOT / "docs/kit").glob("*.md")]
CLANG = ["clang", "-std=c11", f"-I{ROOT}/include", "-xc", f"{ROOT}/include/cameo.h"]
PUBLIC = re.compile(r"(cameo|CAMEO)_(?!_)(?!(\w+_)?H$)")

# docs/kit/kit.md, "Names".
RUNTIME_NAME = re.compile(r"\s*(I[A-Z]\w+::\w+|FAILED|SUCCEEDED)\b")
TOPIC = re.compile(
    r"cameo_(array|class|event|field|function|guid|hooks|hr|il|info|object|profiler|scope"
    r"|signature|stack|suspension|text|token|value|as|to|raw_to)_"
)


@pytest.fixture(scope="module")
def declarations():
    tree = json.loads(run([*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json"]).stdout)
    return [it for it in tree["inner"] if PUBLIC.match(it.get("name", ""))]


def below(node, kind):
    for child in node.get("inner", []):
        if child.get("kind") == kind:
            yield child
        yield from below(child, kind)


def functions(declarations):
    """Each function's name, with its comment."""
    found = {
        it["name"]: "".join(line["text"] for line in below(it, "TextComment"))
        for it in declarations
        if it["kind"] == "FunctionDecl"
    }
    assert len(found) > 500
    return found


def test_each_name_that_the_docs_show_exists():
    """In the docs, `cameo_md_` and `cameo_md_*` stand for any name with that prefix."""
    name = re.compile(r"\b(?:cameo|CAMEO)_\w+")
    headers = run([*CLANG, "-E", "-dD"]).stdout
    present = set(name.findall(headers + (ROOT / "cmake/profiler.cmake").read_text()))
    shown = {it for page in PAGES for it in name.findall(page.read_text())}
    prefixes = {it for it in shown if it.endswith("_")}
    assert len(shown) > 300
    assert sorted(shown - prefixes - present) == [], "see Compatibility in docs/kit/kit.md"
    assert [it for it in prefixes if not any(known.startswith(it) for known in present)] == []


def test_each_function_has_a_comment(declarations):
    assert [name for name, comment in functions(declarations).items() if not comment] == []


def test_a_function_is_the_runtimes_or_starts_with_a_topic(declarations):
    own = [name for name, text in functions(declarations).items() if not RUNTIME_NAME.match(text)]
    assert [name for name in own if not TOPIC.match(name)] == []


def test_the_library_defines_what_is_declared_and_otherwise_only_private_names(declarations):
    listing = run(["nm", "--extern-only", "--defined-only", BUILD / "lib/libcameo.a"]).stdout
    symbols = set(re.findall(r"^\w+ \w (\S+)$", listing, re.MULTILINE))
    declared = {
        it["name"]
        for it in declarations
        if it["kind"] in ("FunctionDecl", "VarDecl") and it.get("storageClass") != "static"
    }
    assert {name for name in symbols if not name.startswith("cameo__")} == declared
