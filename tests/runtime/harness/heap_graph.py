"""Takes heap snapshots, and reads their object graphs back without cameo's own reader."""

import contextlib
import struct
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from harness.heap_snapshot import AREAS, ROOTS
from harness.paths import CAMEO
from harness.process import Running, run
from harness.recording import FIELDS

TEXTS = {"thread": "name", "string": "text", "heap_field": "name", "heap_objects": "packed"}
TEXTS |= {"heap_type": "name module method"}
NUMBERS_ONLY = ("heap_range", "heap_root", "snapshot", "span", "end")


def heap_command(pid: int, path: Path, *options: str) -> list[object]:
    return [CAMEO, "heap", "-p", pid, "-o", path, "--no-page", *options]


def take(
    pid: int, path: Path, *options: str, status: int = 0
) -> "subprocess.CompletedProcess[str]":
    return run(heap_command(pid, path, *options), status=status)


class _Bytes:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def __bool__(self) -> bool:
        return self.at < len(self.data)

    def number(self) -> int:
        value = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
            shift += 7

    def difference(self) -> int:
        value = self.number()
        return value >> 1 ^ -(value & 1)

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]


def _records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    file = _Bytes(path.read_bytes()[12:])
    while file:
        chunk = _Bytes(file.take(struct.unpack("<4xI8x", file.take(16))[0]))
        while chunk:
            kind = list(FIELDS)[chunk.number() - 1]
            body = _Bytes(chunk.take(chunk.number()))
            if kind not in TEXTS and kind not in NUMBERS_ONLY:
                continue
            fields: dict[str, Any] = {}
            for name in FIELDS[kind].split():
                fields[name] = body.number() if body else 0
                if name in TEXTS.get(kind, "").split():
                    data = body.take(fields[name])
                    fields[name] = data if name == "packed" else data.decode()
            yield kind, fields


class Root(NamedTuple):
    kind: str
    name: str
    tid: int
    object: int
    key: int
    holder: int


class Graph:
    """Objects are known by their addresses."""

    def __init__(self, path: Path) -> None:
        self.records: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for kind, fields in _records(path):
            self.records[kind].append(fields)
        self.types = {it["id"]: it for it in self.records["heap_type"]}
        self.threads = {it["tid"]: it["name"] for it in self.records["thread"]}
        self._fields = {(it["type"], it["offset"]): it["name"] for it in self.records["heap_field"]}
        strings = {it["id"]: it["text"] for it in self.records["string"]} | {0: ""}
        self.roots = [
            Root(**it | {"kind": ROOTS[it["kind"]], "name": strings[it["name"]]})
            for it in self.records["heap_root"]
        ]
        self.type_of: dict[int, dict[str, Any]] = {}
        self.sizes: dict[int, int] = {}
        self.references: dict[int, list[tuple[int, int]]] = defaultdict(list)  # (offset, target)
        for it in self.records["heap_objects"]:
            self._unpack(_Bytes(it["packed"]))

    def _unpack(self, packed: _Bytes) -> None:
        end = 0
        while packed:
            kind, address = self.types[packed.number()], end + packed.difference()
            self.type_of[address], self.sizes[address] = kind, packed.number()
            end, offset, target = address + self.sizes[address], 0, address
            while step := packed.number():
                offset, target = offset + step - 1, target + packed.difference()
                self.references[address].append((offset, target))

    def name(self, address: int) -> str:
        return str(self.type_of[address]["name"])

    def all_of(self, name: str) -> list[int]:
        return [address for address, kind in self.type_of.items() if kind["name"] == name]

    def roots_of(self, name: str) -> list[Root]:
        return [root for root in self.roots if self.name(root.object) == name]

    def area(self, address: int) -> str:
        ranges = self.records["heap_range"]
        (only,) = (it for it in ranges if 0 <= address - it["start"] < it["size"])
        return AREAS[only["generation"]]

    def field(self, address: int, offset: int) -> str:
        """In an array, it begins with []."""
        kind = self.type_of[address]
        if not kind["element_size"] or not offset:
            return str(self._fields.get((kind["id"], offset), "?"))
        offset = (offset - kind["first_element"]) % kind["element_size"]
        return "[]" + str(self._fields.get((kind["id"], offset), ""))

    def edges(self) -> Counter[tuple[str, str, str]]:
        """How many references there are from each type, by each field, to each type."""
        return Counter(
            (self.name(address), self.field(address, offset), self.name(target))
            for address, references in self.references.items()
            for offset, target in references
        )

    def unreachable(self) -> set[int]:
        dependents = defaultdict(list)
        for root in self.roots:
            dependents[root.key].append(root.object)
        left, pending = set(self.sizes), list(dependents[0])
        while pending:
            if (address := pending.pop()) in left:
                left.remove(address)
                pending += dependents.get(address, ())
                pending += (target for _, target in self.references.get(address, ()))
        return left


@contextlib.contextmanager
def heap_roots(
    command: Sequence[object], env: Mapping[str, object] | None = None
) -> Iterator[Running]:
    """tests/apps/HeapRoots, once it is ready."""
    with Running(command, env=env) as program:
        program.expect("ready")
        yield program


def ask(program: Running, order: str) -> str:
    program.send(order)
    return program.expect(f"{order}: ").split(": ")[1]


def assert_whole(graph: Graph, links: int) -> None:
    """Of a snapshot of tests/apps/HeapRoots."""
    assert len(graph.all_of("HeapRoots.Link")) == links
    targets = {target for each in graph.references.values() for _, target in each}
    assert targets | {root.object for root in graph.roots} <= set(graph.sizes)
    assert {graph.area(address) for address in graph.unreachable()} <= {"frozen"}
    assert [it["heap_size"] for it in graph.records["snapshot"]] == [sum(graph.sizes.values())]
    assert graph.records["end"] == [{"error": 0}]
