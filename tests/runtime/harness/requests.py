"""Runs tests/apps/Requests, and reads a recording's requests and labelled samples."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path

from harness import apps
from harness.dotnet import Runtime
from harness.paths import TOOLS
from harness.process import Running
from harness.pyroscope import by_id, fields, numbers, only
from harness.recording import FIELDS, TYPES, decode, records
from harness.reports import report

GRPC = [
    *TOOLS.glob("grpc/*/*/lib/net8.0/Grpc.*.dll"),
    *TOOLS.glob("grpc/*/*/lib/netstandard2.1/Grpc.Core.Api.dll"),
]
BEGAN_EARLIER, UNFINISHED = 1, 2

# By the request's name, which is also that of its method in Requests.Work.
ROUTES = {
    "Before": "GET /before/{id}",
    "After": "POST /after/{id:int}",
    "Attribute": "PUT /api/Items/{id}",
    "Index": "GET /mvc/Home/Index/{id?}",
    "About": "GET /mvc/Home/About/{id?}",
    "Odd": "OTHER /odd",
    "Missing": "GET [unrouted]",
    "Grpc": "POST /test.Greeter/Hello",
    **{it: f"POST /test.Greeter/{it}" for it in ("Refuse", "Abandon")},
    **{it: f"GET /{it.lower()}" for it in ("Pooled", "Mixed", "Handled", "Unhandled", "Woken")},
    **{it: f"GET /{it.lower()}" for it in ("Wakes", "Leaves", "Slow", "Hangs", "Blocks")},
}


def service(runtime: Runtime, *arguments: str) -> list[str]:
    """Its command line. It has a gRPC service if scripts/setup could get the library."""
    options = [*(f"-r:{dll}" for dll in GRPC), *["-define:GRPC"] * bool(GRPC)]
    program = apps.compile_app("Requests", runtime, options=options)
    for dll in GRPC:
        try:
            (program.parent / dll.name).symlink_to(dll)
        except FileExistsError:
            continue
    return [str(runtime.dotnet), str(program), *arguments]


def tell(program: Running, *commands: str) -> None:
    for command in commands:
        program.send(command)
        program.expect("done", timeout=60)


def served(lines: list[str]) -> list[tuple[str, str, int]]:
    """The name, trace id and nanoseconds of each request, as the program saw it."""
    found = (re.fullmatch(r"served (\w+) (\w+) (\d+)", line) for line in lines)
    return [(it[1], it[2], int(it[3])) for it in found if it]


def name_in(trace_id: str) -> str:
    return bytes.fromhex(trace_id[:24]).decode(errors="replace").strip()


@dataclass
class Sample:
    frames: list[str]
    labels: dict[str, str]
    value: int

    @property
    def work(self) -> str | None:
        """The innermost method of Requests.Work, apart from its helper."""
        names = re.findall(r"Requests\.Work\.(?!Spin)(\w+)", ";".join(self.frames))
        return names[-1] if names else None


def samples(path: Path, event: str, *options: object) -> list[Sample]:
    exported = path.with_suffix(f".{event}.pb.gz")
    report(path, "-e", event, "-f", "pprof", "-o", exported, *options)
    top = fields(gzip.decompress(exported.read_bytes()))
    strings = [text.decode() for text in top[6]]
    names = {key: strings[only(it[2])] for key, it in by_id(top[5]).items()}
    places = {
        key: [names[only(fields(line)[1])] for line in it[4]] for key, it in by_id(top[4]).items()
    }
    return [
        Sample(
            [name for place in numbers(only(it[1])) for name in places[place]][::-1],
            {strings[only(pair[1])]: strings[only(pair[2])] for pair in map(fields, it[3])},
            list(numbers(only(it[2])))[-1],
        )
        for it in map(fields, top[2])
    ]


@dataclass
class Request:
    id: int
    start: int
    duration: int
    route: str
    status: int
    failed: int
    count: int
    tid: int
    trace_id: str
    partial: int
    carried: int


def requests(path: Path) -> list[Request]:
    """The request records, read by docs/internals/recording-format.md alone."""
    strings, bodies = {}, []
    for kind, body in records(path):
        if kind == TYPES["string"]:
            key, start = decode(body, 0)
            strings[key] = body[decode(body, start)[1] :].decode()
        elif kind == TYPES["request"]:
            bodies.append(body + bytes(16))  # missing fields are zero
    return [_read_request(body, strings) for body in bodies]


def _read_request(body: bytes, strings: dict[int, str]) -> Request:
    values, at, trace_id = {}, 0, ""
    for name in FIELDS["request"].split():
        values[name], at = decode(body, at)
        if name == "trace_id":
            trace_id, at = body[at : at + values[name]].hex(), at + values[name]
    route, count = strings[values.pop("route")], values.pop("count") or 1
    del values["trace_id"]
    return Request(route=route, trace_id=trace_id, count=count, **values)
