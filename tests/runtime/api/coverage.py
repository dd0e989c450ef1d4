"""Every name in the spec, how a run covered it, and the table in build/api-coverage.md."""

import fcntl
import functools
import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from api.exemptions import EVIDENCE, NOT_IMPLEMENTED, Exemption, exemptions_on
from harness.dotnet import MAJORS
from harness.paths import BUILD
from spec.generator import calls, model

INFO_VERSIONS = {6: 12, 8: 14, 9: 15, 10: 15, 11: 15}
# The spec has one of these, as they all have the same slots.
ENUMERATORS = ("Module", "Object", "Function", "Method", "Thread")
REPORT = BUILD / "api-coverage.md"
ASSERTED, TOO_OLD, GAP = "asserted", "too old", "**gap**"


@dataclass(frozen=True)
class Entry:
    name: str
    runtime_name: str
    info_version: int = 1


@functools.cache
def entries() -> list[Entry]:
    found = []
    for file in ("callbacks", *calls.FILES):
        for it in model.load(file).methods:
            if file == "enumerator":
                found += [
                    Entry(f"{it.name}/{kind}", it.runtime_name.replace("Module", kind))
                    for kind in ENUMERATORS
                ]
            else:
                found.append(Entry(it.name, it.runtime_name, it.version if file == "info" else 1))
    return found


class Coverage:
    """For one runtime: name -> what was seen of it, such as "asserted", "raised" or "too_old"."""

    def __init__(self, major: int) -> None:
        self.major = major
        self.seen: defaultdict[str, set[str]] = defaultdict(set)

    def note(self, what: str, name: str) -> None:
        self.seen[name.removeprefix("cameo_").removeprefix("raw_")].add(what)

    def _verdict(self, entry: Entry, exemption: Exemption | None) -> tuple[str, str]:
        """The table's word for an entry, and what is wrong, if anything."""
        seen = self.seen[entry.name]
        if entry.info_version > INFO_VERSIONS[self.major]:
            word, wanted = TOO_OLD, {"too_old"}
        elif exemption:
            word, wanted = exemption.kind, EVIDENCE.get(exemption.kind, set())
        else:
            word, wanted, seen = ASSERTED, {"asserted"}, seen - {"raised"}
        if seen == wanted:
            return word, ""
        return GAP, f"{entry.name} should be {word}, but the run showed {sorted(seen) or 'nothing'}"

    def summarise(self) -> tuple[dict[str, str], list[str]]:
        """The table's column, and the problems."""
        exemptions = exemptions_on(self.major)
        names = {entry.name for entry in entries()}
        credited = {name for name, seen in self.seen.items() if seen - {"raised"}}
        problems = [f"{name} is not in the spec" for name in (credited | set(exemptions)) - names]
        verdicts = {it.name: self._verdict(it, exemptions.get(it.name)) for it in entries()}
        problems += [problem for _, problem in verdicts.values() if problem]
        return {name: word for name, (word, _) in verdicts.items()}, problems


def _render(columns: Mapping[int, Mapping[str, str]]) -> str:
    heads = "".join(f" .NET {major} |" for major in columns)
    rule = " --- |" * len(columns)
    totals = {major: Counter(column.values()) for major, column in columns.items()}
    lines = [
        "# API coverage\n",
        f"Written by tests/runtime/api, for the {len(entries())} callbacks and methods in spec/.",
        f'"{TOO_OLD}" means that the call returned CAMEO_E_RUNTIME_TOO_OLD, and'
        f' "{NOT_IMPLEMENTED}" that it returned E_NOTIMPL.',
        "DeleteToken and the calls about deltas, which a loaded module refuses, are asserted on"
        " metadata that the runtime's dispenser opened.\n",
        f"| |{heads}\n| --- |{rule}",
    ]
    for word in sorted({word for total in totals.values() for word in total}):
        lines.append(f"| {word} |" + "".join(f" {total[word]} |" for total in totals.values()))
    lines.append(f"\n| Name |{heads} Why not |\n| --- |{rule} --- |")
    exemptions = [exemptions_on(major) for major in columns]
    for it in entries():
        words = "".join(f" {column.get(it.name, GAP)} |" for column in columns.values())
        reasons = dict.fromkeys(each[it.name].reason for each in exemptions if it.name in each)
        lines.append(f"| {it.runtime_name} |{words} {' '.join(reasons)} |")
    return "\n".join(lines) + "\n"


def write_table(major: int, column: Mapping[str, str]) -> None:
    """Rewrites the table with this runtime's column, and the latest of each other runtime."""
    files = {each: BUILD / "api" / f"net{each}.json" for each in MAJORS}
    with open(BUILD / "api" / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        files[major].write_text(json.dumps(column))
        columns = {each: json.loads(it.read_text()) for each, it in files.items() if it.exists()}
        REPORT.write_text(_render(columns))
