"""The reports of heap snapshots whose every object is known."""

import re

import pytest

from harness.heap_snapshot import Snapshot, retainers, stacks, type_rows
from harness.paths import CAMEO
from harness.process import run
from harness.readers import pprof_top
from harness.reports import report

DICTIONARY = "System.Collections.Generic.Dictionary<int, Shop.Order>"
BOX = "System.Runtime.CompilerServices.AsyncTaskMethodBuilder<int>.AsyncStateMachineBox<{}>"


def orders(s, count):
    return [s.new("Shop.Order", 40, _name=s.new("string", 60)) for _ in range(count)]


def cache(s, count):
    entries = s.array(f"{DICTIONARY}.Entry[]", orders(s, count), area="large")
    return s.new(DICTIONARY, 80, _entries=entries, _buckets=s.new("int[]", 4 * count))


def under_host(s, target, way="Microsoft.Host", depth=6):
    """A static of .NET's that leads to `target` among the other services of a container."""
    services = [s.new(f"Microsoft.Service{n}", 32) for n in range(50)]
    at = s.array("object[]", [*services, target])
    for n in range(depth):
        at = s.new(f"{way}{n}", _next=at)
    s.static(f"{way}.s_instance", at)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    s = Snapshot()
    s.static("Shop.Cache.<Items>k__BackingField", cache(s, 1000))
    s.static("Shop.Cache.recent", s.list_of("Shop.Order", orders(s, 10)))
    s.static("Other.Cache.one", s.new("Other.Order", 24, data=s.new("byte[]", 500, area="gen 0")))
    return s.save(tmp_path_factory.mktemp("heap") / "shop.cameo")


def test_a_cache_is_one_retainer_with_its_buckets(shop):
    path = "static Shop.Cache.Items → Dictionary<int, Order>._entries → Order"
    assert retainers(report(shop).stdout)[0] == ("112 kB", 1000, path)
    assert "heap: 114 kB in 2,027 objects\n" in report(shop).stdout


def test_types_have_counts_sizes_and_generations(shop):
    rows = type_rows(report(shop).stdout)
    assert rows["Shop.Order"] == ["40.4 kB", "1,010", "101 kB", "-", "40.4 kB", "-"]
    assert rows["Other.Order"] == ["24 B", "1", "524 B", "-", "24 B", "-"]
    assert rows["gen 0"] == ["500 B", "1", "500 B"]
    assert rows["large"] == ["8.02 kB", "1", "108 kB"]


def test_stacks_are_a_root_and_then_types(shop):
    found = stacks(shop)
    chain = ("static Shop.Cache.Items", DICTIONARY, f"{DICTIONARY}.Entry[]", "Shop.Order")
    assert (found[chain], found[*chain, "string"]) == (40_000, 60_000)
    assert sum(found.values()) == 113_764
    assert sum(stacks(shop, "--include", "cache.recent").values()) == 1136
    assert "1.14 kB in 22 objects, after filtering" in report(shop, "--include", "recent").stdout


def test_objects_of_a_type_that_hold_each_other_count_once_and_fold(tmp_path):
    s = Snapshot()
    head = s.new("App.Node", 32)
    for _ in range(999):
        head = s.new("App.Node", 32, next=head, data=s.new("byte[]", 100))
        head.fields["next"].fields["previous"] = head

    def tree(depth):
        children = [tree(depth - 1) for _ in range(2 if depth else 0)]
        return s.new("App.Tree", 24, children=s.list_of("App.Tree", children))

    s.static("App.head", head)
    s.static("App.tree", tree(8))
    path = s.save(tmp_path / "heap.cameo")
    text = report(path).stdout
    assert type_rows(text)["App.Node"][:3] == ["32.0 kB", "1,000", "132 kB"]
    assert retainers(text)[0] == ("132 kB", 1000, "static App.head → Node (linked by next)")
    assert len(stacks(path)) == 6


def test_recursion_does_not_fold_away_the_field_at_fault(tmp_path):
    s = Snapshot()
    customer = s.new("Shop.Customer")
    made = [s.new("Shop.Order", 100, customer=customer) for _ in range(500)]
    customer.fields["orders"] = s.list_of("Shop.Order", made)
    s.static("Shop.last", made[-1])
    (row, *_) = retainers(report(s.save(tmp_path / "heap.cameo")).stdout)
    assert (
        row[2] == "static Shop.last → Order.customer → Customer.orders → List<Order>._items → Order"
    )


@pytest.mark.parametrize(
    ("kind", "name", "other"),
    [
        ("static", "Shop.Index.all", "static Shop.Index.all"),
        ("stack", "Shop.<Run>d__1.MoveNext()", "thread 7 in Shop.Run"),
        ("handle", "", "GC handle"),
    ],
)
def test_a_leak_with_two_roots_is_named_by_its_field(tmp_path, kind, name, other):
    s = Snapshot()
    leaked = orders(s, 100)
    s.root(kind, s.list_of("Shop.Order", leaked), name, tid=7)
    s.static("Shop.Cache.items", s.list_of("Shop.Order", leaked))
    path = s.save(tmp_path / "heap.cameo")
    chain = " → List<Order>._items → Order"
    assert retainers(report(path).stdout)[0][1:] == (
        100,
        f"static Shop.Cache.items{chain} also held by {other} → List<Order>._items",
    )
    shared = {stack: size for stack, size in stacks(path).items() if "[shared]" in stack}
    assert sum(shared.values()) == 10_000
    assert {stack[0] for stack in shared} == {"static Shop.Cache.items"}
    assert type_rows(report(path).stdout)["Shop.Order[]"][2] == "1.65 kB"


def test_the_array_of_statics_is_not_a_second_holder(tmp_path):
    s = Snapshot()
    items = cache(s, 100)
    holder = s.array("object[]", [items], area="pinned")
    s.root("pinned", holder)
    s.root("static", items, "Shop.Cache.items", holder=holder)
    path = s.save(tmp_path / "heap.cameo")
    assert "also held" not in report(path).stdout
    assert not any("[shared]" in stack for stack in stacks(path))


def test_a_static_of_an_assembly_that_can_unload_is_no_root(tmp_path):
    s = Snapshot()
    holder = s.array("object[]", [items := cache(s, 100)])
    s.root("static", items, "Plugin.Cache.items", holder=holder)
    allocator = s.new("System.Reflection.LoaderAllocator", m_slots=s.array("object[]", [holder]))
    s.static("Host.last", s.new("Plugin.Main", assembly=allocator))
    path = s.save(tmp_path / "heap.cameo")
    text = report(path).stdout
    assert retainers(text)[0][2] == (
        "static Host.last → Main.assembly → LoaderAllocator.m_slots → static Plugin.Cache.items"
        " → Dictionary<int, Order>._entries → Order"
    )
    assert type_rows(text)["Plugin.Main"][2] == "11.4 kB"
    assert sum(stacks(path, "--include", "static Plugin.Cache.items").values()) == 11_304


def test_entities_that_refer_to_each_other_have_no_second_holder(tmp_path):
    s = Snapshot()
    posts = [s.new("App.Post", 1000) for _ in range(100)]
    for n, post in enumerate(posts):
        post.fields["tags"] = s.list_of("App.Tag", [s.new("App.Tag", 5000)])
        post.fields["author"] = s.new("App.Author", liked=posts[n - 1].fields.get("tags", post))
    s.static("App.posts", s.list_of("App.Post", posts))
    assert "also held" not in report(s.save(tmp_path / "heap.cameo")).stdout


def test_a_list_of_the_base_library_is_named_by_its_user_and_its_items(tmp_path):
    s = Snapshot()
    node = s.new("System.Threading.Node", 80)
    for _ in range(100):
        node = s.new("System.Threading.Node", 80, Next=node, State=s.new("System.Linked", 64))
    under_host(s, s.new("Microsoft.Lifetime", _stopping=s.new("System.Source", _first=node)))
    (row, *_) = retainers(report(s.save(tmp_path / "heap.cameo")).stdout)
    assert row[2].startswith("Microsoft.Lifetime._stopping → Source._first → Node.State → Linked ")


def test_a_service_is_named_before_the_root_of_its_host(tmp_path):
    s = Snapshot()
    sessions = [s.new("Shop.Session", 24, _buffer=s.new("byte[]", 5000)) for _ in range(20)]
    method = "Shop.Session.OnChanged(object, System.EventArgs)"
    handlers = [s.new("System.EventHandler", 64, calls=method, _target=it) for it in sessions]
    event = s.new("System.EventHandler", 64, _invocationList=s.array("object[]", handlers))
    under_host(s, s.new("Shop.Prices", Changed=event))
    assert retainers(report(s.save(tmp_path / "heap.cameo")).stdout)[0] == (
        "102 kB",
        20,
        "Shop.Prices.Changed → EventHandler (Shop.Session.OnChanged)"
        " → Session from static Microsoft.Host.s_instance → … → Prices",
    )


def test_an_object_that_is_only_on_the_way_is_not_named_as_the_holder(tmp_path):
    s = Snapshot()
    at = s.new("Microsoft.Scope", _disposables=s.list_of("Shop.Order", orders(s, 100)))
    for n in range(4):
        at = s.new(f"Microsoft.Layer{n}", _inner=at)
    under_host(s, s.new("Shop.Middleware", _next=at))
    (row, *_) = retainers(report(s.save(tmp_path / "heap.cameo")).stdout)
    assert row[2].startswith(
        "Microsoft.Scope._disposables → List<Order>._items → Order from static"
    )


def test_each_kind_of_root_and_generated_type_is_named(tmp_path):
    s = Snapshot()
    s.add("thread", tid=7, name="worker")
    data = lambda: s.new("byte[]", 1000)  # noqa: E731
    s.root("thread static", data(), "App.t_buffer", tid=7)
    s.root("stack", data(), "App.Work(int)", tid=7)
    for tid in (8, 9):
        s.root("stack", data(), "App.Wait()", tid=tid)
    s.root("pinned", data())
    s.root("finalizer", data())
    s.static("App.key", key := s.new("App.Key"))
    s.root("dependent", data(), key=key)
    s.root("handle", s.new("App.<>c__DisplayClass1_0", captured=data()))
    s.static("App.task", s.new(BOX.format("App.<Load>d__3"), **{"StateMachine.<all>5__2": data()}))
    s.new("App.Lost", data=data())
    assert {row[2] for row in retainers(report(s.save(tmp_path / "heap.cameo")).stdout)} >= {
        "thread static App.t_buffer → byte[]",
        "thread 7 (worker) in App.Work → byte[]",
        "2 threads in App.Wait → byte[]",
        "pinned GC handle → byte[]",
        "finalizer queue → byte[]",
        "static App.key → Key → dependent handle → byte[]",
        "GC handle → closure in App (captured) → byte[]",
        "static App.task → async App.Load (all) → byte[]",
        "no known root → Lost.data → byte[]",
    }


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Shop.Order", "Shop.Order"),
        (" shop.ORDER ", "Shop.Order"),
        ("System.Byte[]", "byte[]"),
        ("Byte []", "byte[]"),
        ("String", "string"),
        ("dictionary<Int32,order>", DICTIONARY),
        ("System.Collections.Generic.Dictionary<System.Int32, Shop.Order>", DICTIONARY),
        ("Dictionary", DICTIONARY),
        ("Dictionary`2", DICTIONARY),
        ("List<>", "System.Collections.Generic.List<Shop.Order>"),
        ("Dictionary<int, Order>+Entry[]", f"{DICTIONARY}.Entry[]"),
        ("global::Shop.Order", "Shop.Order"),
        ("Shop.Order, Shop, Version=1.0.0.0", "Shop.Order"),
        ("List`1[Shop.Order]", "System.Collections.Generic.List<Shop.Order>"),
        ("List<Order?>", "System.Collections.Generic.List<Shop.Order>"),
        ("Dictionary<…>", DICTIONARY),
        ("Dictionary`2+Entry[[System.Int32, A],[Shop.Order, B]][]", f"{DICTIONARY}.Entry[]"),
        ("oth*er", "Other.Order"),
    ],
)
def test_a_type_is_found_as_it_is_typed(shop, typed, found):
    assert re.findall(
        r"^(.*): [\d,]+ objects? of", report(shop, "--paths", typed).stdout, re.M
    ) == [found]


def test_a_type_is_told_from_those_that_read_alike(tmp_path):
    names = {
        "App.Box<int>": "Box<int>",
        "App.Box<System.Nullable<int>>": "Box<int?>",
        "System.ValueTuple<int, string>[]": "(int, string)[]",
        "App.Cart": "Cart",
    }
    s = Snapshot()
    for name in [*names, "App.Cart.<>c", "App.Box<int>.<>c"]:
        s.static("App.all", s.new(name))
    path = s.save(tmp_path / "heap.cameo")
    for name, typed in names.items():
        assert f"\n{name}: 1 object of" in report(path, "--paths", typed).stdout


def test_paths_are_grouped_with_counts_and_bytes(shop):
    lines = report(shop, "--paths", "Shop.Order").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines[-2:]] == [
        "1,000 40.0 kB 100 kB static Shop.Cache.Items → Dictionary<int, Order>._entries → Order",
        "10 400 B 1.00 kB static Shop.Cache.recent → List<Order>._items → Order",
    ]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--paths", "order"], 1, "'order' matches 2 types: Shop.Order; Other.Order"),
        (["--paths", "Basket"], 1, "is of a type that matches 'Basket'"),
        (["--paths", "Order", "-f", "tree"], 2, "--paths is a format of its own"),
        (["--paths", "Order", "--include", "x"], 2, "--paths shows the whole heap"),
        (["--from", "1s"], 1, "is a heap snapshot, which has no range of time"),
        (["--by", "thread"], 1, "is a heap snapshot, which has no threads or requests"),
        (["--lines", "Main"], 1, "is a heap snapshot, which has no code"),
        (["-f", "timeline"], 1, "is a heap snapshot, which has no range of time"),
        (["-e", "cpu"], 1, "has no cpu event: it holds heap"),
    ],
)
def test_what_a_snapshot_cannot_show_is_refused(shop, options, status, message):
    done = report(shop, *options, status=status)
    assert message in done.stderr
    assert not done.stdout


def test_a_cut_or_corrupt_snapshot_gives_no_answer(shop, tmp_path):
    whole, broken = shop.read_bytes(), tmp_path / "broken.cameo"
    s = Snapshot()
    s.static("Shop.Cache.items", cache(s, 10))
    for data, message in [
        (s.save(broken, end=False).read_bytes(), "is incomplete"),
        (whole + whole[12:], "is damaged"),
        (whole + whole[12:100], "is damaged"),
    ]:
        broken.write_bytes(data)
        done = report(broken, status=1)
        assert f"the heap snapshot in {broken} {message}" in done.stderr
        assert not done.stdout


def test_diff_follows_a_service_that_is_reached_another_way(tmp_path):
    files = []
    for way, logged, cached in [("Microsoft.Timer", 100, 300), ("Microsoft.Socket", 600, 200)]:
        s = Snapshot()
        under_host(s, s.new("Shop.Audit", _log=s.list_of("Shop.Order", orders(s, logged))), way)
        s.static("Shop.Cache.items", cache(s, cached))
        files.append(s.save(tmp_path / f"{way}.cameo"))
    text = " ".join(run([CAMEO, "diff", *files]).stdout.split())
    assert "Grew under +54.0 kB +500 10.9 kB 64.9 kB Shop.Audit._log → List<Order>._items" in text
    assert "Shrank under -11.2 kB -100 33.7 kB 22.5 kB static Shop.Cache.items → " in text
    assert "+16.0 kB +400 16.0 kB 32.0 kB Shop.Order " in text
    assert "change: +42.8 kB" in text
    assert "No type's size changed" in run([CAMEO, "diff", files[0], files[0]]).stdout
    run([CAMEO, "diff", *files, "--fail-above", "10"], status=1)
    run([CAMEO, "diff", *files, "--fail-above", "100"])


@pytest.mark.parametrize("name", ["out.txt", "out.gcdump", "out.pb.gz", "out.html"])
def test_an_output_may_replace_an_earlier_one(shop, tmp_path, name):
    for _ in range(2):
        report(shop, "-o", tmp_path / name)
    assert (tmp_path / name).stat().st_size > 100


def test_pprof_reads_the_stacks(shop, tmp_path):
    report(shop, "-o", tmp_path / "heap.pb.gz")
    rows = {name: (own, total) for name, own, total in pprof_top(tmp_path / "heap.pb.gz", "B")}
    assert rows["Shop.Order"] == (40_400, 101_000)
    assert rows["static Shop.Cache.Items"] == (0, 112_104)
