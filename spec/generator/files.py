"""Reads the spec's files, and gives generated C its frame: banner, guard, comments."""

import textwrap
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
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


def _path(name: str) -> Path:
    """A bare name is a public header's. kit/base/x.c is src/kit/base/generated/x.c."""
    folder, _, file = name.rpartition("/")
    return ROOT / (f"src/{folder}" if folder else "include/cameo") / "generated" / file


def existing() -> list[Path]:
    return [path for top in ("include", "src") for path in (ROOT / top).glob("**/generated/*")]


def header(name: str, spec: str, doc: str, includes: Iterable[str], parts: Iterable[str]) -> Output:
    path = _path(f"{name}.h")
    guard = "_".join(path.relative_to(ROOT).parts[1:]).replace(".", "_").upper()
    top = comment(doc, _banner(spec), mark="//" if "/" in name else "///")
    top += f"#ifndef {guard}\n#define {guard}\n"
    return Output(path, "\n".join([top, _includes(includes), *parts, "#endif\n"]))


def source(name: str, spec: str, doc: str, includes: Iterable[str], parts: Iterable[str]) -> Output:
    top = comment(doc, _banner(spec), mark="//") + _includes(includes)
    return Output(_path(f"{name}.c"), "\n".join([top, *parts]))
