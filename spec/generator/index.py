"""Writes docs/kit/api-names.md: the kit's name for each callback and method of the runtime."""

import itertools
from collections.abc import Iterable

from .files import ROOT, Output
from .model import Interface, Method

INTRODUCTION = """\
# The runtime's names and the kit's

<!-- Generated from spec/ by `make generate`; edit that instead. -->

Search this page for a name from Microsoft's documentation or from Silhouette. A callback is a
field of `cameo_profiler`. Each call also has a raw form, with `cameo_raw_` for `cameo_`; the few
that have no other are listed by it. The headers give each one's contract, and
[Coming from Silhouette or C++](silhouette.md) gives the rules behind the names.
"""


def _kit_name(interface: Interface, method: Method) -> str:
    if interface.file == "callbacks":
        return f".{method.name}"
    return f"cameo_{'raw_' * (method.layer == 'raw')}{method.name}"


def _tables(interface: Interface) -> Iterable[str]:
    by_version = itertools.groupby(interface.methods, lambda it: it.runtime_name.split("::")[0])
    for title, methods in by_version:
        yield f"\n## {title}\n\n"
        if interface.file == "enumerator":
            yield f"{interface.doc}\n\n"
        yield "| Runtime | Kit |\n| --- | --- |\n"
        for method in methods:
            yield f"| {method.runtime_name.split('::')[1]} | `{_kit_name(interface, method)}` |\n"


def output(interfaces: Iterable[Interface]) -> Output:
    tables = "".join(part for interface in interfaces for part in _tables(interface))
    return Output(ROOT / "docs/kit/api-names.md", INTRODUCTION + tables)
