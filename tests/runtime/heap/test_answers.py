"""What `cameo heap` and the reports say of the leaks of a real ASP.NET Core host."""

import functools
import re
from types import SimpleNamespace

import pytest

from harness import apps, dotnet
from harness.heap_snapshot import retainers, stacks, type_rows
from harness.paths import CAMEO, TOOLS
from harness.process import Running, run
from harness.reports import report

pytestmark = [pytest.mark.slow, pytest.mark.linux, pytest.mark.runtimes(8, 9, 10)]

GCDUMP = TOOLS / "dotnet-gcdump"


@pytest.fixture(scope="module")
def snapshots(tmp_path_factory):
    @functools.cache
    def take(runtime):
        first, second = (tmp_path_factory.mktemp("heap") / "heap.cameo" for _ in range(2))
        with Running(apps.app_command("Leaks", runtime)) as program:
            program.expect("ready")
            done = run([CAMEO, "heap", "-p", program.pid, "-o", first])
            program.send()
            program.expect("ready")
            run([CAMEO, "heap", "-p", program.pid, "-o", second, "--no-page"])
        answer = done.stdout + done.stderr
        return SimpleNamespace(first=first, second=second, answer=answer, top=report(first).stdout)

    return take


@pytest.fixture
def taken(snapshots, runtime):
    return snapshots(runtime)


@pytest.mark.every_runtime
def test_the_first_screen_names_each_field_at_fault(taken):
    cache, event, service, timers, twice = (row[1:] for row in retainers(taken.answer))
    assert cache == (9000, "static Leaks.Cache.items → Dictionary<int, Order>._entries → Order")
    assert event == (
        4000,
        "static Leaks.Bus.Published → Action (Leaks.Listener.OnPublished) → Listener",
    )
    assert service[0] == 140
    assert re.fullmatch(
        r"Leaks.Prices.Changed → EventHandler \(Leaks.Session.OnChanged\) → Session"
        r" from static \S+ → … → Prices",
        service[1],
    )
    assert timers[0] == 2000
    assert re.fullmatch(
        r"static System.Threading.TimerQueue.* → TimerCallback \(Leaks.Poller.Tick\) → Poller",
        timers[1],
    )
    assert twice == (
        5000,
        "static Leaks.Products.InOrder → List<Product>._items → Product"
        " also held by static Leaks.Products.ById → ConcurrentDictionary<int, Product>._tables",
    )
    screen = taken.answer[taken.answer.index("heap: ") : taken.answer.index("lost: ")].splitlines()
    assert len(screen) <= 24
    assert max(map(len, screen)) <= 120


@pytest.mark.every_runtime
def test_each_kind_of_root_is_named(taken):
    rows = "\n".join(f"{count} {path}" for _, count, path in retainers(taken.top))
    for row in [
        r"500 Leaks.Audit.Entries → ConcurrentQueue<Entry>._head → Entry from .*",
        r"100000 static Leaks.Others.Chain → Link \(linked by Next\)",
        r"2500 static Leaks.Others.Callbacks → .* \(Leaks.Others.Register.lambda#1\)"
        r" → closure in Leaks.Others \(captured\) → byte\[\]",
        r"2000 static Leaks.Others.Never → .* → async Leaks.Others.Wait \(pending\) → byte\[\]",
        r"1500 static Leaks.Others.Keys → List<Key>._items → Key → dependent handle → Note",
        r"900 \S+.ServiceProviderEngineScope._disposables → List<object>._items → Client from .*",
        r"800 \S+.MemoryCache.* → CacheEntry._value → Page from .*",
        r"700 \S+.ApplicationLifetime._stoppingSource → .* \(Leaks.Job.Cancel\) → Job from .*",
        r"1 static System.App\S+ .*\(Leaks.Plugin.OnExit\) .* static Leaks.Plugin.data → byte\[\]",
        r"\d+ GC handle → int\[\]",
        r"1 thread static Leaks.Others.scratch → byte\[\]",
        r"1 thread \d+ \(holder\) in Leaks.Others.Hold → List<long>._items → long\[\]",
    ]:
        assert re.search(f"^{row}$", rows, re.M), rows


@pytest.mark.every_runtime
def test_sizes_are_exact(taken):
    order, data = 24, 24 + 1000
    found = stacks(taken.first)
    in_cache = {stack[-1]: n for stack, n in found.items() if stack[0].endswith("Cache.items")}
    assert (in_cache["Leaks.Order"], in_cache["byte[]"]) == (9000 * order, 9000 * data)
    assert sum(n for stack, n in found.items() if stack[-1] == "Leaks.Link") == 100_000 * 32
    rows = type_rows(taken.top)
    assert rows["Leaks.Order"][:3] == ["216 kB", "9,000", "9.43 MB"]
    assert rows["Leaks.Link"][:3] == ["3.20 MB", "100,000", "3.20 MB"]
    assert rows["Leaks.Product[]"][0] == rows["Leaks.Product[]"][2]  # the dictionary has them too


@pytest.mark.every_runtime
def test_diff_names_what_grew_first(taken):
    table = run([CAMEO, "diff", taken.first, taken.second]).stdout.split("Grew under\n")[1]
    assert re.match(r" \+4.04 MB +\+500  4.04 MB  8.08 MB  Leaks.Audit.Entries → ", table)


def test_paths_lead_from_a_root_to_the_type(taken):
    table = report(taken.first, "--paths", "session").stdout.split("Held by\n")[1]
    assert re.fullmatch(
        r"140 3.36 kB 7.01 MB static .* → Prices.Changed → EventHandler .* → Session",
        " ".join(table.split()),
    )


@pytest.mark.skipif(not GCDUMP.is_dir(), reason="no dotnet-gcdump: run scripts/setup test")
def test_dotnet_gcdump_reads_the_export(taken, tmp_path):
    report(taken.first, "-o", dump := tmp_path / "heap.gcdump")
    env = {"DOTNET_ROLL_FORWARD": "Major", "DOTNET_ROOT": dotnet.sdk_root()}
    table = run([GCDUMP / "dotnet-gcdump", "report", dump], env=env).stdout.replace(",", "")
    assert f" {sum(stacks(taken.first).values())}  GC Heap bytes" in table
    assert re.search(r" 24 +9000  Leaks.Order  \[Leaks.dll\]", table)

    reader = next(GCDUMP.rglob("dotnet-gcdump.dll"))
    walk = run(apps.app_command("GcdumpWalk", dotnet.runtime(dotnet.NEWEST), reader, dump))
    assert {
        "[.NET Roots]\t[static Leaks.Cache.items]\t1",
        "System.Collections.Generic.Dictionary<int, Leaks.Order>.Entry[]\tLeaks.Order\t9000",
        "Leaks.Link\tLeaks.Link\t199998",
        "Leaks.Key\tLeaks.Note\t1500",
    } <= set(walk.stdout.splitlines())
