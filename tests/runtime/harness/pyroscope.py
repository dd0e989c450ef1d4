"""A strict mock of Pyroscope's push endpoint, on loopback, with that server's default limits.

It refuses what the server would refuse, and also what the server would silently cut or misread.
"""

import base64
import gzip
import http.server
import json
import re
import ssl
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.process import TIMEOUT, run
from harness.readers import pprof

PATH = "/push.v1.PusherService/Push"
BURST_BYTES = 2 << 20
BYTES_A_SECOND = 4 << 20
MAX_SAMPLES = 16_000
MAX_DEPTH = 1_000
MAX_LABELS = 30
HOUR = 3600 * 10**9

# What keeps libcurl from taking the tests' requests to a proxy.
DIRECT = {"no_proxy": "*"}


def numbers(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield value
            value = shift = 0
    assert shift == 0, "a number is cut"


def fields(data: bytes) -> dict[int, list[Any]]:
    """A protocol buffer message: the numbers or bytes of each field."""
    found = defaultdict(list)
    at = 0

    def number() -> int:
        nonlocal at
        start = at
        while data[at] & 0x80:
            at += 1
        at += 1
        return next(numbers(data[start:at]))

    while at < len(data):
        key, value = number(), number()
        assert key & 7 in (0, 2), "an unknown wire type"
        at += value * (key & 7 == 2)
        assert at <= len(data), "a field is cut"
        found[key >> 3].append(data[at - value : at] if key & 7 else value)
    return found


def only(values: list[Any], otherwise: int = 0) -> Any:
    assert len(values) <= 1, "a field is repeated"
    return values[0] if values else otherwise


def by_id(messages: list[bytes]) -> dict[int, dict[int, list[Any]]]:
    found = {only(message[1]): message for message in map(fields, messages)}
    assert 0 not in found and len(found) == len(messages), "an id is zero or repeated"
    return found


@dataclass
class Pushed:
    """One profile. `stacks` has the last sample type's value, by function names from the root."""

    labels: dict[str, str]
    kinds: list[str]
    start: int
    duration: int
    stacks: Counter[tuple[str, ...]]
    plain: bytes
    labelled: Counter[tuple[tuple[str, str], ...]]  # the same values, by the samples' own labels

    def value_in(self, name: str = "") -> int:
        return sum(n for stack, n in self.stacks.items() if any(name in it for it in stack))


def read_labels(pairs: list[bytes]) -> dict[str, str]:
    labels = {only(pair[1]).decode(): only(pair[2]).decode() for pair in map(fields, pairs)}
    assert len(labels) == len(pairs) <= MAX_LABELS, "too many labels, or a repeated one"
    assert {"__name__", "service_name"} <= labels.keys() and labels["__delta__"] == "false"
    for name, value in labels.items():
        assert re.fullmatch(r"[A-Za-z_][\w.]{0,1023}", name, re.ASCII), "a bad label name"
        assert 0 < len(value.encode()) <= 2048, "a bad label value"
    return labels


def check_sample_labels(own: dict[str, str], series: dict[str, str]) -> None:
    assert own.keys() <= {"route", "trace_id", "span_id"}, "a label that would make many series"
    assert not own.keys() & series.keys(), "the server would ignore a sample's label"
    assert len(series) + ("route" in own) <= MAX_LABELS, "too many labels, with the route"
    assert 0 < len(own.get("route", "-").encode()) <= 2048, "a bad route"
    for key, digits in ("trace_id", 32), ("span_id", 16):
        assert key not in own or re.fullmatch(f"[0-9a-f]{{{digits}}}", own[key]), "a bad id"


def read_request(body: bytes) -> Pushed:
    series = fields(only(fields(body)[1]))
    labels = read_labels(series[1])
    plain = gzip.decompress(only(fields(only(series[2]))[1]))
    assert len(plain) + sum(map(len, series[1])) <= BURST_BYTES, "over the burst size"

    top = fields(plain)
    strings = [text.decode() for text in top[6]]
    assert strings[0] == "" and max(map(len, top[6])) <= 65535
    *types, period = (
        f"{strings[only(it[1])]}:{strings[only(it[2])]}" for it in map(fields, top[1] + top[11])
    )
    assert types and "-" not in "".join(types)
    assert -HOUR < only(top[9]) - time.time_ns() < HOUR // 6, "the time is out of range"
    assert 0 < len(top[2]) <= MAX_SAMPLES, "too many samples, or none"

    names = {key: strings[only(function[2])] for key, function in by_id(top[5]).items()}
    places = {
        key: [names[only(fields(line)[1])] for line in place[4]]
        for key, place in by_id(top[4]).items()
    }
    stacks: Counter[tuple[str, ...]] = Counter()
    labelled: Counter[tuple[tuple[str, str], ...]] = Counter()
    for sample in map(fields, top[2]):
        stack, values = list(numbers(only(sample[1]))), list(numbers(only(sample[2])))
        assert 0 < len(stack) <= MAX_DEPTH, "the server would cut off the leaf"
        assert len(values) == len(types) and max(values) < 1 << 63
        own = {strings[only(it[1])]: strings[only(it[2])] for it in map(fields, sample[3])}
        check_sample_labels(own, labels)
        labelled[tuple(own.items())] += values[-1]
        stacks[tuple(name for place in stack for name in places[place])[::-1]] += values[-1]
    kinds = [f"{labels['__name__']}:{it}:{period}" for it in types]
    return Pushed(labels, kinds, only(top[9]), only(top[10]), stacks, plain, labelled)


def make_certificate(folder: Path) -> Path:
    """A self-signed certificate for 127.0.0.1, with its key beside it."""
    path = folder / "server.pem"
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")
    name = ("-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1")
    files = ("-keyout", path.with_suffix(".key"), "-out", path)
    run(["openssl", "req", "-x509", "-days", 2, *key, *name, *files])
    return path


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Receiver"

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.may_answer.wait(TIMEOUT)
        with self.server.changed:
            status = self.server.validate(self, body)
            self.server.answers.append((status, time.monotonic()))
            self.server.changed.notify_all()
        reply = json.dumps({"code": "test", "message": "not now"} if status != 200 else {})
        self.send_response(status)
        for name, value in (self.server.reply_headers | {"Content-Length": len(reply)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


class Receiver(http.server.ThreadingHTTPServer):
    """Refuses connections until `start`. `script` holds statuses to give before it validates."""

    def __init__(self, certificate: Path | None = None) -> None:
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        self.certificate = certificate
        self.prefix = ""
        self.tenant: str | None = None
        self.login: str | None = None  # "user:password"
        self.max_profile_bytes, self.too_large_status = BURST_BYTES, 429  # or 400; a proxy's 413
        self.script: list[int] = []
        self.reply_headers: dict[str, object] = {}
        self.answers: list[tuple[int, float]] = []
        self.profiles: list[Pushed] = []
        self.faults: list[str] = []
        self.changed = threading.Condition()
        self.may_answer = threading.Event()
        self.may_answer.set()
        self._is_up = False
        self._allowance, self._allowance_time = float(BURST_BYTES), time.monotonic()

    def start(self) -> "Receiver":
        self.server_activate()
        if self.certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.certificate, self.certificate.with_suffix(".key"))
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        self._is_up = True
        return self

    def server_close(self) -> None:
        self.may_answer.set()
        if self._is_up:
            self.shutdown()
        super().server_close()

    def _is_within_rate(self, size: int) -> bool:
        now = time.monotonic()
        earned = (now - self._allowance_time) * BYTES_A_SECOND
        self._allowance, self._allowance_time = min(BURST_BYTES, self._allowance + earned), now
        if size > self._allowance:
            return False
        self._allowance -= size
        return True

    def validate(self, request: Handler, body: bytes) -> int:
        basic = self.login and "Basic " + base64.b64encode(self.login.encode()).decode()
        if self.script:
            return self.script.pop(0)
        if request.path != self.prefix + PATH:
            return 404
        if (request.headers["Authorization"], request.headers["X-Scope-OrgID"]) != (
            basic,
            self.tenant,
        ):
            return 401
        try:
            assert request.headers["Content-Type"] == "application/proto"
            pushed = read_request(body)
            same = (pushed.labels, pushed.kinds, pushed.start // 10**6)
            assert all(same != (p.labels, p.kinds, p.start // 10**6) for p in self.profiles), (
                "repeated"
            )
        except Exception as fault:
            self.faults.append(repr(fault))
            return 400
        if len(pushed.plain) > self.max_profile_bytes:
            return self.too_large_status
        if not self._is_within_rate(len(pushed.plain)):
            return 429
        self.profiles.append(pushed)
        return 200

    def await_answers(self, status: int, count: int = 1) -> None:
        """Waits until it has given `status` so many more times."""
        with self.changed:
            start = len(self.answers)
            assert self.changed.wait_for(
                lambda: sum(it == status for it, _ in self.answers[start:]) >= count, TIMEOUT
            ), (self.answers, self.faults)

    def of_kind(self, kind: str) -> list[Pushed]:
        return [it for it in self.profiles if any(kind in each for each in it.kinds)]

    def check_with_pprof(self, folder: Path) -> None:
        """Hands every profile to Go's pprof, which must find the same total in it."""
        assert self.faults == []
        path = folder / "pushed.pb"
        for pushed in self.profiles:
            path.write_bytes(pushed.plain)
            rows = re.findall(r"^ *(?:\d+ +)*(\d+): \d[\d ]*$", samples_of(path), re.MULTILINE)
            assert sum(map(int, rows)) == pushed.stacks.total()


def samples_of(path: Path) -> str:
    return pprof(path, "-raw").split("\nSamples:\n")[1].split("\nLocations\n")[0]
