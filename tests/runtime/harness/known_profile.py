"""A recording of every event whose figures can be worked out by hand, for testing the formats.

cpu, over 10 s:  Main > Parse > Next (inlined)      4 s   thread main, 0 to 4 s
                 Main > Parse                       1 s   thread main, 4 to 5 s
                 Main > Draw > Draw > Next          2 s   thread main, 5 to 7 s
                 Main > Draw > [call stub]          1 s   thread main, 7 to 8 s
                 Work > compress (native)           2 s   two threads named pool, 8 to 10 s
"""

from harness.recording import MS, RUNNING, SPAN_GC, SPAN_JIT, SPAN_PAUSE, WAITING, Frame, Recording

SECOND = 1000 * MS
MAIN = "Shop.Program.Main(string[])"
PARSE = "Shop.Parser.Parse(string)"
NEXT = "Shop.Lexer.Next()"
DRAW = "Shop.View<T>.Draw(int)"
WORK = "Shop.Pool.Work()"
CODE_STUB, TIER_0, TIER_1 = 3, 3, 4


def _add_cpu(r: Recording) -> None:
    module, library, stub = r.new_id(), r.new_id(), r.new_id()
    r.add("module", id=module, path="/nowhere/Shop.dll")
    parse = r.method(PARSE, module)
    inlinees = [(r.frame(NEXT)[0], 0, 0)]
    r.add("il_map", code=parse, inlinees=inlinees, positions=[(0, 0, 0), (16, 1, 0)])
    r.add(
        "library", code=library, path="/nowhere/libz.so", build_id=b"\xab\xcd", start=4096, end=8192
    )
    r.add("symbol", code=library, start=100, size=50, name="compress")
    r.add("code", id=stub, kind=CODE_STUB, name="[call stub]")
    parts: list[tuple[list[str | Frame], int, int]] = [
        ([MAIN, (parse, 20)], 4, 1),
        ([MAIN, (parse, 4)], 1, 1),
        ([MAIN, DRAW, DRAW, NEXT], 2, 1),
        ([MAIN, DRAW, (stub, 0)], 1, 1),
        ([WORK, (library, 120)], 1, 2),
        ([WORK, (library, 120)], 1, 3),
    ]
    ticks = [(stack, tid) for stack, seconds, tid in parts for _ in range(100 * seconds)]
    for tick, (stack, tid) in enumerate(ticks):
        r.sample(stack, time=tick * 10 * MS + 5 * MS, tid=tid)


def _add_spans(r: Recording) -> None:
    """100 pauses of 0.5 to 50 ms, each tenth a full collection; 3 compilations."""
    for n in range(100):
        start, pause = n * 99 * MS, (n + 1) * MS // 2
        reason = r.string("Induced" if n % 10 == 9 else "AllocSmall")
        r.add("span", kind=SPAN_PAUSE, start=start, duration=pause, text=r.string("GC"))
        r.add(
            "span", kind=SPAN_GC, start=start + 1000, duration=pause - 2000, text=reason,
            generation=2 * (n % 10 == 9), heap_before=(n + 9) * 10**6, heap_after=(n + 1) * 10**6,
        )  # fmt: skip
    for n, (name, tier) in enumerate([(MAIN, TIER_0), (NEXT, TIER_0), (NEXT, TIER_1)], 1):
        method = r.frame(name)[0]
        r.add(
            "span",
            kind=SPAN_JIT,
            start=n * SECOND,
            duration=n * 10 * MS,
            tid=1,
            method=method,
            tier=tier,
        )


def known_profile() -> Recording:
    events = ["cpu", "wall", "alloc", "live", "lock", "exception", "gc", "jit"]
    r = Recording(events, command="dotnet Shop.dll", arch="x64")
    for tid, name in enumerate(["main", "pool", "pool"], 1):
        r.add("thread", tid=tid, name=name)
    _add_cpu(r)
    for tick in range(200):
        r.sample([MAIN, DRAW], event="wall", time=tick * 10 * MS + 5 * MS, state=RUNNING)
    r.sample([MAIN, DRAW], 8 * SECOND, event="wall", time=10 * SECOND, state=WAITING, count=800)
    r.sample([MAIN, DRAW], 3 * 10**6, event="alloc", time=SECOND, leaf="string", count=3000)
    r.sample([WORK], 10**6, event="alloc", time=9 * SECOND, tid=2, leaf="byte[]", count=10)
    for n in range(1, 10):
        r.sample([WORK], n * 10**6, event="live", time=n * SECOND, leaf="byte[]", count=n)
        r.sample([MAIN], 10**6, event="live", time=n * SECOND, leaf="string")
        r.add("snapshot", time=n * SECOND, heap_size=20 * 10**6)
    r.sample([WORK], 500 * MS, event="lock", time=3 * SECOND, tid=2, leaf="Monitor", holder=1)
    r.sample([MAIN, NEXT], 1234, event="exception", time=SECOND, leaf="FormatException", count=1234)
    _add_spans(r)
    r.add("progress", time=10 * SECOND)
    return r
