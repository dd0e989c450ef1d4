"""A snapshot never harms the program, whatever happens to the clone, the command or the disk.

Memory limits are stand-in files of a cgroup, which a process sees in a private mount namespace.
"""

import contextlib
import os
import signal
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.heap_graph import Graph, ask, assert_whole, heap_command, heap_roots, take
from harness.paths import CAMEO, NATIVE
from harness.process import Running, run

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]

LINKS = 100_000  # so that their records do not fit in a socket
MB = 1 << 20
PRIVATE = ["unshare", "--map-root-user", "--mount"]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out/heap.cameo"


def in_namespaces(command):
    if run([*PRIVATE, "true"], status=None).returncode != 0:
        pytest.skip("this user may not create namespaces")
    return [*PRIVATE, *command]


def beside(program, command):
    """In the namespaces of a program that was started by in_namespaces."""
    return ["nsenter", "-t", program.pid, "--user", "--mount", "--preserve-credentials", *command]


def with_tmpfs(folder, size, command):
    return ["sh", "-ec", f'mount -t tmpfs -o size={size} none "$0"; exec "$@"', folder, *command]


class StandInGroup:
    def __init__(self, folder, version=2):
        self.folder = folder
        member, kind, limit, self.usage = {
            1: ("4:memory", "cgroup none rw,memory", "limit_in_bytes", "usage_in_bytes"),
            2: ("0:", "cgroup2 none rw", "max", "current"),
        }[version]
        (folder / "cgroup").write_text(f"{member}:/\n")
        (folder / "mountinfo").write_text(f"1 0 0:1 / {folder} rw - {kind}\n")
        (folder / f"memory.{limit}").write_text(f"{8192 * MB}\n")
        self.leave(4096 * MB)

    def leave(self, room):
        (self.folder / "new").write_text(f"{8192 * MB - room}\n")
        (self.folder / "new").replace(self.folder / f"memory.{self.usage}")

    def wrap(self, command):
        bind = 'for name in cgroup mountinfo; do mount --bind "$0/$name" /proc/$$/$name; done'
        return ["sh", "-ec", f'{bind}; exec "$@"', self.folder, *command]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def state(pid):
    """The letter of its state, and its parent. A process that is gone counts as a zombie."""
    with contextlib.suppress(OSError):
        letter, parent = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[:2]
        return letter, int(parent)
    return "Z", 0


def children(program):
    return [int(it) for it in os.listdir("/proc") if it.isdigit() and state(it)[1] == program.pid]


@contextlib.contextmanager
def stalled(program, path, *options):
    """A command that is suspended just before the collection, which a no-GC region holds back."""
    assert ask(program, "enter") == "True"
    with Running(heap_command(program.pid, path, *options)) as command:
        command.expect("reading the heap of")
        command.process.send_signal(signal.SIGSTOP)
        assert ask(program, "leave") == "True"
        yield command


def blocked_clone(program):
    def find():
        for pid in children(program):
            with contextlib.suppress(OSError):
                if state(pid)[0] == "S" and "poll" in Path(f"/proc/{pid}/wchan").read_text():
                    return pid
        return None

    return wait_for(find)


def resume(command):
    command.process.send_signal(signal.SIGCONT)
    return command.finish(), "\n".join(command.lines)


def assert_unharmed(program, signals=0):
    assert ask(program, "links") == str(LINKS)
    wait_for(lambda: not children(program))
    assert ask(program, "signals") == str(signals)


def test_a_clone_is_kept_apart_and_its_crash_costs_only_a_second_collection(app, path):
    with heap_roots(app("HeapRoots", LINKS)) as program, stalled(program, path) as command:
        clone = blocked_clone(program)
        folder = Path(f"/proc/{clone}")
        assert ask(program, "links") == str(LINKS)  # the program runs meanwhile
        assert [os.readlink(it)[:7] for it in (folder / "fd").iterdir()] == ["socket:"]
        assert (folder / "oom_score_adj").read_text() == "1000\n"
        rights = [line.split()[1] for line in (folder / "maps").read_text().splitlines()]
        assert (rights.count("rw-s"), rights.count("r-xs")) == (1, 0)
        second = take(program.pid, path.with_name("second.cameo"), status=1)
        assert "is being taken already" in second.stderr
        os.kill(clone, signal.SIGSEGV)
        status, messages = resume(command)
        assert_unharmed(program)
    assert status == 0, messages
    assert "in 2 collections" in messages
    assert "inside the pause, because a clone of the process failed" in messages
    assert_whole(Graph(path), LINKS)


def test_the_end_of_the_command_or_the_program_leaves_no_clone(app, path):
    with heap_roots(app("HeapRoots", LINKS)) as program:
        with stalled(program, path.with_name("killed.cameo")) as command:
            blocked_clone(program)
            command.process.kill()
            assert_unharmed(program)

        take(program.pid, path)
        earlier = path.read_bytes()
        with stalled(program, path) as command:
            clone = blocked_clone(program)
            os.kill(clone, signal.SIGSTOP)  # so that it cannot finish first
            command.process.send_signal(signal.SIGINT)
            status, messages = resume(command)
            assert status != 0
            assert "no snapshot was taken: it was interrupted" in messages
            assert_unharmed(program, signals=1)  # for the SIGSTOP

        with stalled(program, path) as command:
            clone = blocked_clone(program)
            program.process.kill()
            wait_for(lambda: state(clone)[0] == "Z")
            status, messages = resume(command)
            assert status != 0
            assert "the program ended before it was complete" in messages
    assert path.read_bytes() == earlier
    assert sorted(it.name for it in path.parent.iterdir()) == ["heap.cameo", "killed.cameo"]
    assert (
        "HeapRoots"
        not in run([CAMEO, "report", path.with_name("killed.cameo")], status=None).stdout
    )


def test_the_program_can_exit_while_a_clone_runs(app, path):
    with heap_roots(app("HeapRoots", LINKS)) as program, stalled(program, path) as command:
        clone = blocked_clone(program)
        assert program.finish() == 0
        wait_for(lambda: state(clone)[0] == "Z")
        assert resume(command)[0] != 0
    assert not list(path.parent.iterdir())


def test_a_stalled_command_does_not_hold_the_program(app, path):
    with heap_roots(app("HeapRoots", LINKS)) as program:
        with stalled(program, path, "--no-clone") as command:
            wait_for(lambda: ask(program, "collected") == "True")
            status, messages = resume(command)
        assert_unharmed(program)
    assert status == 1
    assert "not being saved fast enough" in messages
    assert "the program was paused for" in messages
    assert not list(path.parent.iterdir())


@pytest.mark.soak
def test_a_clone_that_hangs_is_ended(app, path):
    with heap_roots(app("HeapRoots", 20 * LINKS)) as program, stalled(program, path) as command:
        clone = blocked_clone(program)
        os.kill(clone, signal.SIGSTOP)
        status, messages = resume(command)
        assert not children(program)
    assert status == 0, messages
    assert "because a clone of the process failed" in messages


def test_a_no_gc_region_is_not_broken(app, path):
    with heap_roots(app("HeapRoots", 2)) as program:
        assert ask(program, "enter") == "True"
        assert "is in a no-GC region" in take(program.pid, path, status=1).stderr
        assert ask(program, "leave") == "True"


def test_brief_no_gc_regions_are_not_put_at_risk(app, path):
    """Each is far too short to be seen by polling."""
    with heap_roots(app("HeapRoots", 2)) as program:
        ask(program, "regions")
        assert "is in a no-GC region" in take(program.pid, path, status=1).stderr
        assert ask(program, "links") == "2"


def test_a_full_disk_is_an_error(app, path):
    on_small_disk = in_namespaces(with_tmpfs(path.parent, "64k", app("HeapRoots", LINKS)))
    with heap_roots(on_small_disk) as program:
        for options in ((), ("--no-clone",)):
            done = run(beside(program, heap_command(program.pid, path, *options)), status=1)
            assert f"cannot write {path}: No space left on device" in done.stderr
            assert_unharmed(program)


def test_a_program_with_its_own_seccomp_filter_is_not_cloned(app, path):
    with heap_roots(app("HeapRoots", 2), {"LD_PRELOAD": NATIVE / "librefuse_calls.so"}) as program:
        assert "because the program's seccomp filter" in take(program.pid, path).stderr
    assert_whole(Graph(path), 2)


@pytest.mark.parametrize(
    ("rule", "reason", "zombies"),
    [
        ({"KILL_FOR": "clone"}, None, 0),
        ({"REFUSE": "clone3"}, None, 0),  # as Docker's does
        ({"KILL_FOR": "kill"}, "the program's seccomp filter", 0),
        ({"KILL_FOR": "wait4"}, "the program's seccomp filter", 1),
        ({"REFUSE": "wait4"}, "the program's seccomp filter", 1),
    ],
    ids=["kills-clone", "refuses-clone3", "kills-kill", "kills-wait4", "refuses-wait4"],
)
def test_an_inherited_seccomp_filter_does_not_kill_the_program(app, path, rule, reason, zombies):
    env = rule | {"LD_PRELOAD": NATIVE / "libinherited_filter.so"}
    with heap_roots(app("HeapRoots", 2), env) as parent:
        (pid,) = children(parent)
        messages = take(pid, path).stderr
        assert f"because {reason}" in messages if reason else "because" not in messages
        assert ask(parent, "links") == "2"
        assert [state(it)[0] for it in children(SimpleNamespace(pid=pid))] == ["Z"] * zombies
    assert_whole(Graph(path), 2)


@pytest.mark.parametrize(("version", "room"), [(1, 300 * MB), (2, 50 * MB)], ids=["v1", "v2"])
def test_near_the_programs_limit_it_takes_the_slower_way_or_refuses(
    app, tmp_path, path, version, room
):
    """The clone is ended when little room is left, or when it falls so fast that soon none is."""
    group = StandInGroup(tmp_path, version)
    with heap_roots(in_namespaces(group.wrap(app("HeapRoots", LINKS)))) as program:
        with stalled(program, path) as command:
            blocked_clone(program)
            group.leave(room)
            wait_for(lambda: not children(program))
            status, messages = resume(command)
        assert status == 0, messages
        assert "because memory ran short while a clone" in messages

        group.leave(50 * MB)
        assert "because there is too little free memory" in take(program.pid, path).stderr

        ask(program, "array")  # of 40 MB, which the runtime's walk would copy
        assert "a snapshot needs 57 MB" in take(program.pid, path, status=1).stderr

        group.leave(10 * MB)
        collections = ask(program, "collections")
        assert "the program has 10 MB of memory left" in take(program.pid, path, status=1).stderr
        assert ask(program, "collections") == collections
        assert_unharmed(program)


def test_near_its_own_limit_the_command_only_saves_and_only_to_a_disk(app, tmp_path, path):
    group = StandInGroup(tmp_path)
    with heap_roots(in_namespaces(with_tmpfs(path.parent, "8m", app("HeapRoots", 2)))) as program:
        group.leave(10 * MB)
        done = run(beside(program, group.wrap(heap_command(program.pid, path))), status=1)
        assert f"{path} is in memory, of which too little is left" in done.stderr

        group.leave(32 * MB)
        done = run(beside(program, group.wrap(heap_command(program.pid, tmp_path / "a.cameo"))))
        assert "is not analysed here" in done.stderr
    assert_whole(Graph(tmp_path / "a.cameo"), 2)
