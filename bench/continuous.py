"""`cameo record --push --rotate` with the receiver down for 1,000 intervals of 100 ms.

Prints memory and disk along the way. The program's speed is compared with copies: one whose
receiver is up, which shows what the outage costs; one that only pushes, at the default interval;
and one with no profiler. Then the receiver comes up, and takes the queue. About two minutes.
"""

import argparse
import contextlib
import os
import re
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

from harness import apps, dotnet
from harness.paths import CAMEO
from harness.process import Running, cpu_seconds
from harness.pyroscope import DIRECT, Receiver
from measure import interleave, ratio
from peers import PLAIN
from workloads import work

KEPT = 50
DOWN, UP, USUAL = "100 ms, down", "100 ms, up", "15 s, down"


def resident_kilobytes(pid: int) -> int:
    found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1])


def disk_kilobytes(cameo: int, folder: Path) -> int:
    """The kept recordings, and the unlinked files that the command holds open."""
    total = 0
    for path in (*folder.iterdir(), *Path(f"/proc/{cameo}/fd").iterdir()):
        with contextlib.suppress(FileNotFoundError):
            is_ours = path.parent == folder or "cameo-segment" in os.readlink(path)
            total += path.stat().st_size * is_ours
    return total // 1000


def child_of(pid: int) -> int:
    return int(Path(f"/proc/{pid}/task/{pid}/children").read_text())


def time_work(program: Running) -> float:
    return 1 / work(program, 100).rate


def run_intervals(running: dict[str, Running], folder: Path, count: int) -> None:
    timers = {name: partial(time_work, it) for name, it in running.items()}
    cameo = running[DOWN].pid
    times: dict[str, list[float]] = defaultdict(list)
    seen: set[Path] = set()
    print("intervals  command kB  program kB  unprofiled kB  disk kB  descriptors  command CPU s")
    for tenth in range(1, 11):
        while len(seen) < count * tenth // 10:
            for name, measured in interleave(timers, 3).items():
                times[name] += measured
            seen.update(folder.glob("*.cameo"))
        print(
            f"{len(seen):9} {resident_kilobytes(cameo):11} {resident_kilobytes(child_of(cameo)):11}"
            f" {resident_kilobytes(child_of(running[PLAIN].pid)):14}"
            f" {disk_kilobytes(cameo, folder):8} {len(os.listdir(f'/proc/{cameo}/fd')):12}"
            f" {cpu_seconds(cameo):14.2f}",
            flush=True,
        )
    print(f"\ntime of the same work ({len(times[PLAIN])} rounds)")
    for name, baseline in ((DOWN, UP), (USUAL, PLAIN), (DOWN, PLAIN)):
        print(f"  {name:12} against {baseline:12} {ratio(times[name], times[baseline])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="300 intervals")
    parser.add_argument("--events", default="cpu,wall")
    options = parser.parse_args()
    # Linux may share the CPU out by session, which would charge the program for the command.
    program = ["setsid", "--wait", *apps.app_command("Steady", dotnet.runtime(10), "compute", 4)]
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        receiver, working, stopped = (stack.enter_context(Receiver()) for _ in range(3))
        working.script = [200] * 100_000  # unread, so that it takes little CPU from the programs
        working.start()

        def launcher(to: Receiver, *more: object) -> list[object]:
            return [CAMEO, "record", "-e", options.events, "--push", to.url, *more, "--"]

        (kept := folder / "kept").mkdir()
        often = ("--interval", "100ms", "--rotate", KEPT, "-o")
        launchers: dict[str, list[object]] = {
            PLAIN: [],
            DOWN: launcher(receiver, *often, kept / "app"),
            UP: launcher(working, *often, folder / "app"),
            USUAL: launcher(stopped),
        }
        running = {
            name: stack.enter_context(Running([*words, *program], env=DIRECT))
            for name, words in launchers.items()
        }
        run_intervals(running, kept, 300 if options.quick else 1000)

        receiver.start()
        stopped.start()
        assert all(it.finish() == 0 for it in running.values())
        print("", *(line for line in running[DOWN].lines if line.startswith("cameo:")), sep="\n")
        receiver.check_with_pprof(folder)
        print(f"pprof read all {len(receiver.profiles)} profiles")


if __name__ == "__main__":
    main()
