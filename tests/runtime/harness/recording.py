"""Writes recordings with known contents, from docs/internals/recording-format.md alone."""

import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

EVENTS = ["", "cpu", "wall", "alloc", "live", "lock", "exception", "gc", "jit", "request", "await"]
EVENTS += ["heap", "nativemem", "counters"]
MS = 1_000_000
TRUNCATED = NO_IL_OFFSET = 0xFFFFFFFF
SPAN_GC, SPAN_PAUSE, SPAN_JIT = 1, 2, 3
RUNNING, WAITING, RUNNABLE = 1, 2, 4

# Frames that mark an async stack: [*resumers, NOT_AWAITED, *awaiters, RESUMED, method, *callees].
RESUMED, NOT_AWAITED, BLOCKED_ON, UNKNOWN_AWAITER, TOO_DEEP = ((0xFFFFFFFE, n) for n in range(5))

# Each record's fields, in order. Its type is its place here, from 1.
FIELDS = {
    "process": "pid attached start_time command runtime arch host agent cpu_count marks_signals",
    "source": "event period approximate how",
    "thread": "tid name",
    "library": "code path build_id bias start end",
    "symbol": "code start size name",
    "module": "id path mvid pdb_id pdb_path",
    "method": "id module token name",
    "code": "id kind method tier start size name",
    "stack": "first parent frames",
    "il_map": "code inlinees positions",
    "string": "id text",
    "sample": "event time tid stack value count leaf state holder labels weight",
    "snapshot": "time heap_size event",
    "span": "kind start duration tid text generation background heap_before heap_after"
    " method tier code_size",
    "loss": "event count reason",
    "note": "event text",
    "progress": "time cpu_time",
    "end": "error",
    "carry": "type id new_id",
    "document": "id path checksum built",
    "lines": "method library lines",
    "request": "id start duration route status failed count tid trace_id partial carried",
    "counter": "time kind value",
    "heap_type": "id name module first_element element_size method",
    "heap_field": "type offset name",
    "heap_objects": "packed",
    "heap_range": "start size generation",
    "heap_root": "kind object name tid key holder",
}
TYPES = {kind: number for number, kind in enumerate(FIELDS, 1)}

Frame = tuple[int, int]
Field = int | str | bytes | Sequence[tuple[int, ...]]


def encode(value: Field) -> bytes:
    if isinstance(value, int):
        out = bytearray()
        while value > 0x7F:
            out.append(value & 0x7F | 0x80)
            value >>= 7
        return bytes(out) + bytes([value])
    if isinstance(value, str):
        return encode(value.encode(errors="surrogateescape"))
    if isinstance(value, bytes):
        return encode(len(value)) + value
    width = len(value[0]) if value else 3
    return encode(len(value)) + encode(width) + b"".join(encode(n) for item in value for n in item)


def chunk(payload: bytes) -> bytes:
    head = b"\xffCHK" + struct.pack("<II", len(payload), zlib.crc32(payload))
    return head + struct.pack("<I", zlib.crc32(head)) + payload


def decode(data: bytes, at: int) -> tuple[int, int]:
    """The number at `at`, and where the next begins."""
    rest, end = decode(data, at + 1) if data[at] & 0x80 else (0, at + 1)
    return data[at] & 0x7F | rest << 7, end


def records(path: Path) -> Iterator[tuple[int, bytes]]:
    """The type and body of each record of a whole file."""
    data, at = path.read_bytes(), 12
    while at < len(data):
        end, at = at + 16 + struct.unpack_from("<I", data, at + 4)[0], at + 16
        while at < end:
            kind, at = decode(data, at)
            size, at = decode(data, at)
            yield kind, data[at : at + size]
            at += size


def start_time(path: Path) -> int:
    """In nanoseconds since 1970, from the process record that a recording begins with."""
    data = iter(path.read_bytes()[12 + 16 :])

    def number() -> int:
        low = next(data)
        return low & 0x7F | (number() << 7 if low & 0x80 else 0)

    kind, _size, _pid, _attached, start = (number() for _ in range(5))
    assert kind == TYPES["process"]
    return start


class Recording:
    """r = Recording(); r.sample(["Main()", "Work()"], 10 * MS); r.save(path)"""

    def __init__(self, events: Sequence[str] = ("cpu",), **process: Field) -> None:
        self.chunks = [bytearray()]
        self.time = 0
        self._last_id = 0
        self._frames: dict[str, Frame] = {}
        self._strings: dict[str, int] = {}
        self._stacks: dict[tuple[int, Frame], int] = {}
        usual: dict[str, Field] = {"pid": 42, "command": "app", "runtime": "10.0.0"}
        self.add("process", **usual | process)
        for event in events:
            self.add("source", event=event, period=10 * MS if event in ("cpu", "wall") else 0)

    def add(self, record: str, /, **fields: Field) -> None:
        """Any record, by the names in FIELDS. An event is given by its name."""
        if isinstance(event := fields.get("event"), str):
            fields["event"] = EVENTS.index(event)
        names = FIELDS[record].split()
        count = max(map(names.index, fields), default=-1) + 1
        self.add_raw(TYPES[record], b"".join(encode(fields.get(name, 0)) for name in names[:count]))

    def add_raw(self, kind: int, body: bytes) -> None:
        if len(self.chunks[-1]) > 65536:
            self.flush()
        self.chunks[-1] += encode(kind) + encode(body)

    def flush(self) -> None:
        self.chunks.append(bytearray())

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def method(self, name: str, module: int = 0, token: int = 0) -> int:
        """Defines a method and a body of code for it, with one id."""
        number = self.new_id()
        self.add("method", id=number, module=module, token=token, name=name)
        self.add("code", id=number, method=number)
        return number

    def frame(self, name: str) -> Frame:
        if name not in self._frames:
            self._frames[name] = (self.method(name), 0)
        return self._frames[name]

    def string(self, text: str) -> int:
        if text and text not in self._strings:
            self._strings[text] = self.new_id()
            self.add("string", id=self._strings[text], text=text)
        return self._strings.get(text, 0)

    def stack(self, frames: Sequence[str | Frame]) -> int:
        """From the root: a managed method's name, or (code, offset)."""
        stack = parent = 0
        new: list[Frame] = []
        for each in frames:
            frame = self.frame(each) if isinstance(each, str) else each
            if (stack, frame) not in self._stacks:
                parent = parent if new else stack
                new.append(frame)
                self._stacks[stack, frame] = len(self._stacks) + 1
            stack = self._stacks[stack, frame]
        if new:
            self.add("stack", first=stack - len(new) + 1, parent=parent, frames=new)
        return stack

    def sample(
        self,
        frames: Sequence[str | Frame],
        value: int = 10 * MS,
        *,
        event: str = "cpu",
        time: int | None = None,
        tid: int = 1,
        leaf: str = "",
        labels: Mapping[str, object] | int = 0,
        **more: int,
    ) -> None:
        """With no `time`, 10 ms after the latest so far. `labels` may be a string's id."""
        if not isinstance(labels, int):
            labels = self.string("".join(f"{key}={text}\n" for key, text in labels.items()))
        time = self.time + 10 * MS if time is None else time
        self.time = max(self.time, time)
        ids = {"stack": self.stack(frames), "leaf": self.string(leaf), "labels": labels}
        self.add("sample", event=event, time=time, tid=tid, value=value, **ids, **more)

    def request(
        self, route: str, start: int, duration: int, *, trace_id: str = "", **more: int
    ) -> dict[str, object]:
        """Adds a request that has ended, and gives the labels of its samples."""
        number = self.new_id()
        fields = {"id": number, "route": self.string(route), "status": 200} | more
        trace = bytes.fromhex(trace_id)
        self.add("request", start=start, duration=duration, trace_id=trace, **fields)
        traced = {"trace_id": trace_id} if trace_id else {}
        return {"route": route, **traced, "request": fields["id"]}

    def save(self, path: Path, *, end: bool = True, version: int = 2) -> Path:
        chunks = [*map(bytes, self.chunks), *[bytes([TYPES["end"], 0])] * end]
        header = b"\x89CAMEO\r\n" + struct.pack("<I", version)
        path.write_bytes(header + b"".join(map(chunk, chunks)))
        return path
