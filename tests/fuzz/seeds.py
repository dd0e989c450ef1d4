"""Each fuzz target's first inputs, made from our builds, the installed runtime and tests/data."""

import random
import re
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness import apps, dotnet
from harness.heap_snapshot import Snapshot
from harness.known_profile import known_profile
from harness.paths import AGENT, CAMEO, ROOT
from harness.recording import EVENTS, MS, SPAN_PAUSE, TYPES, Recording, encode

RUNTIME = dotnet.runtime(dotnet.NEWEST)
DATA = ROOT / "tests/data"
END = bytes([TYPES["end"], 0])
CARRY = 19


def _some(seeds: Iterable[bytes], count: int = 400) -> list[bytes]:
    distinct = sorted(set(seeds))
    return random.Random(1).sample(distinct, min(count, len(distinct)))


def _numbers(form: str, data: bytes, at: int) -> tuple[int, ...]:
    return struct.unpack_from("<" + form, data, at)


def _words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def _from_assembly(kind: str, name: str) -> list[bytes]:
    command = apps.app_command("FuzzSeeds", RUNTIME, kind, RUNTIME.framework() / f"{name}.dll")
    return [*map(bytes.fromhex, subprocess.check_output(command, text=True).split())]


def signature() -> list[bytes]:
    return _some(_from_assembly("signature", "System.Private.CoreLib"), 2000)


def il() -> list[bytes]:
    bodies = [it for it in _from_assembly("il", "System.Private.CoreLib") if len(it) < 600]
    with_clauses = [body for body in bodies if body[1] & 0x0B == 0x0B]
    tail_call = bytes.fromhex("05 26 02 fe14 2805010006 2a")
    jump = bytes.fromhex("02 16 2700010006")
    return [*_some(bodies), *_some(with_clauses), tail_call, jump]


def _records(file: bytes) -> bytes:
    """Without the header and the chunks."""
    records, at = b"", 12
    while at < len(file):
        (size,) = _numbers("I", file, at + 4)
        records += file[at + 16 : at + 16 + size]
        at += 16 + size
    return records


def _few_of_each(records: bytes) -> bytes:
    """Drops all but six of each event's samples and each kind of span."""
    kept, seen, at = b"", list[bytes](), 0
    while at < len(records):
        kind, size = records[at : at + 2]  # both are below 128 in known_profile
        key = bytes([kind]) + records[at + 2 : at + 3]
        if kind not in (TYPES["sample"], TYPES["span"]) or seen.count(key) < 6:
            kept += records[at : at + 2 + size]
            seen.append(key)
        at += 2 + size
    return kept


def _with_lines() -> Recording:
    """Its module is tests/data/Points.dll, and its names are a compiler's."""
    r = Recording(["cpu", "alloc"])
    module = r.new_id()
    r.add("module", id=module, path="/app/Points.dll")
    method = r.method("Points.Sum(int[])", module, 0x06000001)
    r.add("il_map", code=method, inlinees=[(method, 0, 9)], positions=[(0, 0, 0), (8, 1, 18)])
    r.add("library", code=99, path="/app/libcoreclr.so", start=4096, end=8192)
    r.add("symbol", code=99, start=16, size=16, name="_ZN3WKS6GCHeap5AllocEm")
    names = "<Load>d__3.MoveNext()", "<Load>d__4.MoveNext()", "<>c.<M>b__0_1()", "<M>g__L|0_0(int)"
    for offset, name in enumerate(f"A.{it}" for it in names):
        r.sample([name, (method, 4 * offset)])
        r.sample([name, (method, 0), (99, 20)], event="alloc", leaf="A.<>c__DisplayClass1_0")
    return r


def _with_requests() -> Recording:
    r = Recording(["cpu", "wall", "request"])
    r.add("span", kind=SPAN_PAUSE, start=12 * MS, duration=3 * MS)
    for start, more in enumerate([{}, {"count": 3}, {"partial": 1, "carried": 5}]):
        labels = r.request("GET /a", start * MS, 90 * MS, trace_id="ab" * 16, **more)
        r.sample(["A.Get()", "A.Sum()", "System.Math.Abs()"], labels=labels)
        r.sample(["A.Get()"], event="await", leaf="[queued]", labels=labels | {"request": 99})
        r.sample(["A.Get()"], 30 * MS, event="wall", state=start, count=9, labels=labels)
    r.sample(["A.Get()"], event="lock", leaf="[lock]")
    r.request("GET /b", 0, MS)
    return r


def _recordings() -> list[bytes]:
    made = [_few_of_each(b"".join(r.chunks)) + END for r in (known_profile(), _with_lines())]
    requests = b"".join(_with_requests().chunks) + END
    return [*made, requests, _records((DATA / "version1.cameo").read_bytes())]


def recording() -> Iterator[bytes]:
    for records in _recordings():
        for way in range(14):
            for event in range(1, len(EVENTS)):
                yield bytes([way, event, 4, 0, 0, 0, 0, 0]) + records


def heap() -> Iterator[bytes]:
    s = Snapshot()
    box = "System.Runtime.CompilerServices.B<int>.AsyncStateMachineBox<A.<Load>d__3>"
    nodes = [s.new("A.Node", data=s.new("byte[]", 900, area="large")) for _ in range(9)]
    nodes[0].fields["next"], nodes[1].fields["next"] = nodes[1], nodes[0]
    items = s.list_of("A.Node", nodes)
    s.root("static", items, "A.<All>k__BackingField", holder=s.array("object[]", [items]))
    s.root("stack", s.new(box, **{"StateMachine.<>4__this": nodes[2]}), "A.<M>d__1.MoveNext()", 7)
    closure = s.new("A.<>c__DisplayClass1_0", all=s.array("A.Node[]", nodes))
    s.root("dependent", s.new("System.Action", calls="A.M()", _target=closure), key=nodes[3])
    s.write_objects()
    for wanted in b"node", b"*", b"List<>", b"Byte []":
        yield wanted.ljust(8, b"\0") + b"".join(s.chunks) + END


def segment_merge() -> Iterator[bytes]:
    second = Recording()
    for kind in "stack", "code", "string":
        second.add_raw(CARRY, encode(TYPES[kind]) + encode(2) + encode(1))
    second.add("sample", event="cpu", stack=1, value=1, leaf=2)
    crowded = Recording()  # enough to make the merger prune its definitions
    for string in range(1, 1100):
        crowded.add("string", id=string)
    for records in *_recordings(), bytes(crowded.chunks[0]) + END:
        yield bytes(8) + records + second.chunks[0] + END
    yield bytes(8) + _recordings()[1] + crowded.chunks[0] + second.chunks[0] + END


def pdb() -> Iterator[bytes]:
    yield (DATA / "Points.dll").read_bytes()
    yield (DATA / "Points.dll").read_bytes() + b"\0"
    for name in "hello", "Inlined", "Steady":
        assembly = apps.compile_app(name, RUNTIME)
        yield assembly.read_bytes()
        yield assembly.with_suffix(".pdb").read_bytes()
    assembly = apps.compile_app("Points", RUNTIME, [DATA / "Points.cs"], ["-target:library"])
    yield assembly.with_suffix(".pdb").read_bytes()


def _mapped(file: bytes) -> bytes:
    (header,) = _numbers("I", file, 0x3C)
    sections, optional_size = _numbers("H12xH", file, header + 6)
    image_size, headers_size = _numbers("II", file, header + 80)
    image = bytearray(file[:headers_size].ljust(image_size, b"\0"))
    for section in range(sections):
        at = header + 24 + optional_size + 40 * section
        address, size, offset = _numbers("III", file, at + 12)
        image[address : address + size] = file[offset : offset + size]
    return bytes(image)


def pe() -> list[bytes]:
    files = [path.read_bytes() for path in RUNTIME.framework().glob("*.dll")]
    precompiled = sorted((file for file in files if b"RTR\0" in file), key=len)[:4]
    plain = (DATA / "Points.dll").read_bytes()
    images = [*map(_mapped, [plain, *precompiled])]
    # A composite image, and a component of one, have a section of another type.
    first_type = images[1].index(b"RTR\0") + 16
    others = [
        images[1][:first_type] + _words(it) + images[1][first_type + 4 :] for it in (115, 116)
    ]
    return [plain, *images, *others]


def _functions(library: Path) -> Iterator[bytes]:
    """For each function, an .eh_frame_hdr and an .eh_frame of its own."""
    with tempfile.NamedTemporaryFile() as section:
        extract = ["objcopy", "-O", "binary", "--only-section=.eh_frame", library, section.name]
        subprocess.run(extract, check=True)
        frames = Path(section.name).read_bytes()
    at = 0
    while at + 8 < len(frames):
        size, back = _numbers("II", frames, at)
        if back:
            named = at + 4 - back
            common = frames[named : named + 4 + _numbers("I", frames, named)[0]]
            place = 20 + len(common)
            header = struct.pack("<4BiIii", 1, 0x1B, 0x03, 0x3B, 16, 1, place + 8, place)
            start = struct.pack("<IIi", size, len(common) + 4, 0)
            yield header + common + start + frames[at + 12 : at + 4 + size]
        at += 4 + size


def eh_frame() -> Iterator[bytes]:
    libc = subprocess.check_output(["clang", "-print-file-name=libc.so.6"], text=True).strip()
    for library in AGENT, CAMEO, RUNTIME.framework() / "libcoreclr.so", Path(libc):
        functions = list(_functions(library))
        yield from _some(functions, 100)
        yield from _some((it for it in functions if b"zRS" in it or b"\x77\x08\x80" in it), 10)


def _utf16(text: str) -> bytes:
    return (text + "\0").encode("utf-16-le")


def event() -> Iterator[bytes]:
    def whole(number: int, description: bytes, payload: bytes) -> bytes:
        return struct.pack("<HH", number, len(description)) + description + payload

    def chunk(number: int, data: bytes) -> bytes:
        return bytes(26) + _words(number, len(data)) + data

    head = _words(1) + _utf16("E") + bytes(16)
    for kind in range(3, 19):
        for size in 1, 2, 4, 8, 16:
            plain = head + _words(1, 1, 1, kind) + _utf16("In") + _utf16("Out")
            yield whole(1, plain, bytes(size))
            array = head + _words(0, 0) + b"\2" + _words(1, 0) + _utf16("A") + _words(19)
            for element in _words(kind), _words(1, 1, 0) + _utf16("In") + _words(kind):
                yield whole(1, array + element, b"\1\0" + bytes(size))
    for number in range(320):
        yield whole(0x8000 | number, b"", _utf16("System.Strïng") * 4)
    nodes = _words(0, 0, 0, 2, 0) + _words(1, 0, 5, 0, 0) + _words(2, 0, 9, 0, 1)
    tree = _words(3, 2) + nodes + _words(0, 0, 4) + b"\0" + _words(7, 2, 8) + b"\0"
    yield whole(0, b"", chunk(1 << 31, tree))
    yield whole(0, chunk(0, tree[:30]), chunk(1 << 31 | 1, tree[30:]))


def reply() -> Iterator[bytes]:
    for command, status in (0, 0), (0xFF, 0x80131384):
        yield b"\x07DOTNET_IPC_V1\0" + struct.pack("<HBBHI", 24, 0xFF, command, 0, status)
    yield b"\xffW" + b"a cause\na fix" * 160


def frame() -> Iterator[bytes]:
    code = bytes.fromhex("55 4889e5 53 4883ec28 e800000000 7402 31c0 4883c428 5b 5d c3")
    infos = "01090305 0942 0530 0150", "08004010 04004000 e1c80283e4", "0a002010 4202e624e4"
    for info in infos:
        for offset in range(len(code)):
            yield bytes([offset]) + bytes.fromhex(info).ljust(32, b"\0") + code


frame_arm64 = frame


def _literals(*files: str) -> list[bytes]:
    """The strings in some tests' sources."""
    sources = b"".join((ROOT / "tests" / file).read_bytes() for file in files)
    return re.findall(rb'"([^"\n]+)"', re.sub(rb'"\n *"', b"", sources))


def il_text() -> list[bytes]:
    sites = [b"instance explicit unmanaged %s void(int32)" % it for it in (b"cdecl", b"stdcall")]
    return [*sites, *_literals("unit/kit/il_syntax_test.c", "profilers/il_edit.c")]


def text() -> list[bytes]:
    settings = b"CAMEO_EVENTS=cpu,gc CAMEO_CLOCK=perf CAMEO_FREQUENCY=99 CAMEO_DURATION=5s"
    lines = [settings, b"-e cpu --output=x -F99 -- dotnet a", b"a*c abc", b"a b --normalize"]
    tests = _literals("unit/report/names_test.c", "unit/cli/values_test.c")
    return [*tests, *(line.replace(b" ", b"\0") for line in lines)]


def binary() -> Iterator[bytes]:
    yield (DATA / "Points.dll").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "library")
        for bits in "-m64", "-m32":
            options = [bits, "-shared", "-nostdlib", "-s", "-Wl,-N", "-o", str(library), "-xc", "-"]
            subprocess.run(["clang", *options], input=b"int DllGetClassObject;", check=True)
            yield library.read_bytes()


def trace() -> Iterator[bytes]:
    for kind in range(7):
        facts = struct.pack("<4Q2I3I4B", 1, 1, 1, 0, 1, 0x80004005, 4, 4, 4, kind, kind, 1, 3)
        yield bytes([10 * kind]) + facts + 'nameé\n"call'.encode()
