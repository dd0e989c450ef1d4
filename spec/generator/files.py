"""Reads the spec's files, and gives generated C its frame: banner, guard, comments."""

import textwrap
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include/cameo/generated"
SOURCES = ROOT / "src/kit/generated"
PRIVATE_HEADERS = ROOT / "src/kit/base/generated"  # the kit's own files include these
AGENT = ROOT / "src/agent/generated"
WIDTH = 100

Table = dict[str, Any]


class SpecError(Exception):
    """A mistake in the spec, with where it is and how to fix it."""


@dataclass(frozen=True)
class Output:
    path: Path
    text: str


def read(name: str) -> Table:
    try:
        return tomllib.loads((ROOT / "spec" / f"{name}.toml").read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SpecError(f"spec/{name}.toml is not valid TOML in UTF-8: {error}") from None


def comment(*paragraphs: str, mark: str = "///", indent: int = 0) -> str:
    """Each paragraph starts a line; empty ones are left out."""
    width = WIDTH - indent - len(mark) - 1
    lines = [
        line for text in paragraphs for line in textwrap.wrap(text, width, break_on_hyphens=False)
    ]
    return "".join(f"{mark} {line}\n" for line in lines)


def _banner(spec: str) -> str:
    return f"Generated from spec/{spec}.toml by `make generate`; edit that instead."


def _includes(names: Iterable[str]) -> str:
    return "".join(f"#include {name}\n" for name in names)


def header(
    name: str,
    spec: str,
    doc: str,
    includes: Iterable[str],
    parts: Iterable[str],
    folder: Path = HEADERS,
) -> Output:
    guard = "_".join([*folder.relative_to(ROOT).parts[1:], name, "h"]).upper()
    top = comment(doc, _banner(spec), mark="///" if folder == HEADERS else "//")
    top += f"#ifndef {guard}\n#define {guard}\n"
    text = "\n".join([top, _includes(includes), *parts, "#endif\n"])
    return Output(folder / f"{name}.h", text)


def source(name: str, spec: str, doc: str, includes: Iterable[str], parts: Iterable[str]) -> Output:
    top = comment(doc, _banner(spec), mark="//") + _includes(includes)
    return Output(SOURCES / f"{name}.c", "\n".join([top, *parts]))
