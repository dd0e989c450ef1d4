"""The kit's public names stay, follow its naming rule, and have comments."""

import json
import re

import pytest

from harness.paths import BUILD, ROOT
from harness.process import run

pytestmark = pytest.mark.linux

PROMISED = ROOT / "tests/data/public-names.txt"
CLANG = ["clang", "-std=c11", f"-I{ROOT}/include", "-xc", f"{ROOT}/include/cameo.h"]
PUBLIC = re.compile(r"(cameo|CAMEO)_(?!_)(?!(\w+_)?H$)")
# The fields of the first two are private, and those of results and lists are all alike.
NO_FIELDS = re.compile(r"cameo_(scope|mark|\w+_result|\w+_list)$")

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


def typed(name, node):
    return f"{name}: {node['type']['qualType'].replace('_Bool', 'bool')}"


def lines_of(declaration):
    name = declaration["name"]
    if declaration["kind"] == "EnumDecl":
        return [it["name"] for it in below(declaration, "EnumConstantDecl")]
    if declaration["kind"] == "RecordDecl":
        fields = [] if NO_FIELDS.match(name) else below(declaration, "FieldDecl")
        return [typed(f"{name}.{it['name']}", it) for it in fields if "name" in it]
    if declaration.get("type")["qualType"] in (f"struct {name}", f"enum {name}"):
        return [name]
    return [typed(name, declaration)]


def macros():
    names = re.findall(r"^#define (\w+)", run([*CLANG, "-E", "-dM"]).stdout, re.MULTILINE)
    return {name for name in names if PUBLIC.match(name)}


def functions(declarations):
    """Each function's name, with its comment."""
    found = {
        it["name"]: "".join(line["text"] for line in below(it, "TextComment"))
        for it in declarations
        if it["kind"] == "FunctionDecl"
    }
    assert len(found) > 500
    return found


def test_no_name_goes_or_changes_type_and_none_comes_by_accident(declarations):
    present = macros() | {line for it in declarations for line in lines_of(it)}
    listing = BUILD / PROMISED.name
    listing.write_text("".join(f"{line}\n" for line in sorted(present)))
    promised = set(PROMISED.read_text().splitlines())
    assert sorted(promised - present) == [], "users' code needs these: put them back"
    assert sorted(present - promised) == [], f"to keep these for ever: cp {listing} {PROMISED}"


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
