"""Reads what `cameo report -e request` and the closing summary print."""

import re
from dataclasses import dataclass

QUANTITY = r"(-|[~>]?[\d.]+ \w+)"
COLUMNS = "time", "count", "errors", "p50", "p99", "longest", "cpu", "alloc"
IN_MS = {"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3}


def milliseconds(text: str) -> float:
    number, unit = text.split()
    return float(number) * IN_MS[unit]


def routes(text: str) -> dict[str, dict[str, str]]:
    row = r"^ *([\d.]+%) +([\d,]+) +([\d,]+)" + rf" +{QUANTITY}" * 5 + "  (.*)$"
    found = re.findall(row, text, re.M)
    return {route: dict(zip(COLUMNS, cells, strict=True)) for *cells, route in found}


@dataclass
class Explanation:
    heading: str
    kinds: dict[str, int]  # percentages
    places: dict[str, float]  # milliseconds, by the place's lines joined into one


def _explanations(text: str, heading: str) -> list[Explanation]:
    found = []
    for paragraph in text.split("\n\n"):
        first, kinds, places = [*paragraph.split("\n", 2), "", ""][:3]
        if re.search(heading, first):
            shares = re.findall(r"(\d+)% ([\w ]+\w)", kinds)
            rows = re.findall(r"% +(\S+ \w+)  (.*)", re.sub(r"\n {20}", " ", places))
            times = {place: milliseconds(time) for time, place in rows}
            found.append(Explanation(first, {kind: int(n) for n, kind in shares}, times))
    return found


def explained_routes(text: str) -> dict[str, Explanation]:
    return {it.heading.rsplit(": ", 1)[0]: it for it in _explanations(text, "on average$")}


def slowest_requests(text: str) -> list[Explanation]:
    return _explanations(text, r", request \d+")
