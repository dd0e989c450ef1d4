"""Writes heap snapshots with known contents, and reads the reports of any."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.recording import MS, Field, Recording, encode
from harness.reports import report

ROOTS = ["other", "static", "thread static", "stack", "handle", "pinned", "finalizer", "dependent"]
AREAS = ["gen 0", "gen 1", "gen 2", "large", "pinned", "frozen"]
AREA_SIZE = 1 << 40
FIRST_ELEMENT = 16


@dataclass(eq=False)
class Object:
    type: int
    address: int
    size: int
    fields: dict[str, "Object"]
    elements: list["Object"] = field(default_factory=list)


def _difference(value: int) -> bytes:
    return encode(2 * value if value >= 0 else -2 * value - 1)


class Snapshot(Recording):
    """s = Snapshot(); s.static("App.all", s.new("App.Box", 24, item=s.new("string"))); s.save(p)"""

    def __init__(self, **process: Field) -> None:
        super().__init__(["heap"], **{"attached": 1} | process)
        self.objects: list[Object] = []
        self._types: dict[tuple[str, str], int] = {}
        self._offsets: dict[int, dict[str, int]] = {}
        self._ends = [AREA_SIZE * (area + 1) for area in range(len(AREAS))]
        for area, start in enumerate(self._ends):
            self.add("heap_range", start=start, size=AREA_SIZE, generation=area)

    def new(
        self,
        name: str,
        size: int = 24,
        /,
        *,
        area: str = "gen 2",
        calls: str = "",
        **fields: Object,
    ) -> Object:
        """`calls` is a delegate's method. Fields and elements may also be added later."""
        if (name, calls) not in self._types:
            number = self._types[name, calls] = len(self._types) + 1
            layout = {"first_element": FIRST_ELEMENT, "element_size": 8} if name[-1:] == "]" else {}
            self.add("heap_type", id=number, name=name, module="app.dll", method=calls, **layout)
        address = self._ends[AREAS.index(area)]
        self._ends[AREAS.index(area)] += (size + 7) // 8 * 8
        self.objects.append(Object(self._types[name, calls], address, size, fields))
        return self.objects[-1]

    def array(self, name: str, elements: Sequence[Object], area: str = "gen 2") -> Object:
        array = self.new(name, 24 + 8 * len(elements), area=area)
        array.elements += elements
        return array

    def list_of(self, name: str, elements: Sequence[Object]) -> Object:
        """A List<name>, of 32 bytes, and its array."""
        items = self.array(f"{name}[]", elements)
        return self.new(f"System.Collections.Generic.List<{name}>", 32, _items=items)

    def root(self, kind: str, target: Object, name: str = "", tid: int = 0, **by: Object) -> None:
        """`by` is a dependent handle's `key`, or a static's `holder`."""
        fields = {"object": target.address, "name": self.string(name), "tid": tid}
        addresses = {which: it.address for which, it in by.items()}
        self.add("heap_root", kind=ROOTS.index(kind), **fields, **addresses)

    def static(self, name: str, target: Object) -> None:
        self.root("static", target, name)

    @property
    def total(self) -> int:
        return sum(it.size for it in self.objects)

    def _pack(self, it: Object, end: int) -> bytes:
        offsets = self._offsets.setdefault(it.type, {})
        for name in it.fields:
            if name not in offsets:
                offsets[name] = 8 + 8 * len(offsets)
                self.add("heap_field", type=it.type, offset=offsets[name], name=name)
        references = sorted((offsets[name], to.address) for name, to in it.fields.items())
        references += [(FIRST_ELEMENT + 8 * n, to.address) for n, to in enumerate(it.elements)]
        packed = bytearray(encode(it.type) + _difference(it.address - end) + encode(it.size))
        last_offset, last_target = 0, it.address
        for offset, target in references:
            packed += encode(1 + offset - last_offset) + _difference(target - last_target)
            last_offset, last_target = offset, target
        return bytes(packed) + b"\0"

    def write_objects(self) -> None:
        for first in range(0, len(self.objects), 1000):
            batch = self.objects[first : first + 1000]
            ends = [0, *(it.address + it.size for it in batch)]
            self.add("heap_objects", packed=b"".join(map(self._pack, batch, ends)))

    def save(self, path: Path, *, end: bool = True, version: int = 2) -> Path:
        """With no `end`, the snapshot is not marked as complete."""
        self.write_objects()
        if end:
            self.add("snapshot", time=100 * MS, heap_size=self.total, event="heap")
        return super().save(path, end=end, version=version)


def stacks(path: Path, *options: object) -> dict[tuple[str, ...], int]:
    lines = report(path, "-f", "collapsed", *options).stdout.splitlines()
    rows = (line.rsplit(" ", 1) for line in lines)
    return {tuple(frames.split(";")): int(size) for frames, size in rows}


def retainers(text: str) -> list[tuple[str, int, str]]:
    """The size, the number of objects and the path of each, with its lines joined."""
    table = text.split("Held by\n")[1].split("\n\n")[0]
    rows = re.findall(r"^ *[\d.]+% +(\S+ \w+) +([\d,]+)  (.*(?:\n {20}.*)*)", table, re.M)
    return [(size, int(n.replace(",", "")), " ".join(path.split())) for size, n, path in rows]


def type_rows(text: str) -> dict[str, list[str]]:
    """For each type: its own size, objects, retained size, and size in each generation."""
    cell = r"[\d.]+ \w?B|[\d,]+|-"
    rows = re.findall(rf"^ *[\d.]+%((?: +(?:{cell}))+)  (.*)", text.split("  Type\n")[1], re.M)
    return {name: re.findall(cell, cells) for cells, name in rows}
