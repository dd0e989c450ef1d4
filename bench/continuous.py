"""`cameo record --push --rotate` with the receiver down for 1,000 intervals of 100 ms.

Prints memory and disk along the way, and the program's speed beside an unprofiled twin and one
under a plain `cameo record`. Then the receiver comes up, and takes the queue. About two minutes.
"""

import argparse
import contextlib
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import apps, dotnet
from harness.paths import CAMEO
from harness.process import Running
from harness.pyroscope import DIRECT, Receiver
from harness.record import record_command
from measure import interleave, ratio
from overhead import PLAIN, time_work

KEPT = 50


def resident_kilobytes(pid: int) -> int:
    found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1])


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def disk_kilobytes(cameo: int, folder: Path) -> int:
    """The kept recordings, and the nameless files that the command holds open."""
    total = 0
    for path in (*folder.iterdir(), *Path(f"/proc/{cameo}/fd").iterdir()):
        with contextlib.suppress(FileNotFoundError):
            total += path.stat().st_size if path.is_file() else 0
    return total // 1000


def child_of(pid: int) -> int:
    return int(Path(f"/proc/{pid}/task/{pid}/children").read_text())


def endure(timers: dict[str, Callable[[], float]], cameo: int, folder: Path, count: int) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    seen: set[Path] = set()
    print("intervals  command kB  program kB  disk kB  descriptors  command CPU s")
    for tenth in range(1, 11):
        while len(seen) < count * tenth // 10:
            for name, measured in interleave(timers, 2).items():
                times[name] += measured
            seen.update(folder.glob("*.cameo"))
        print(
            f"{len(seen):9} {resident_kilobytes(cameo):11} {resident_kilobytes(child_of(cameo)):11}"
            f" {disk_kilobytes(cameo, folder):8} {len(os.listdir(f'/proc/{cameo}/fd')):12}"
            f" {cpu_seconds(cameo):14.2f}",
            flush=True,
        )
    print(f"\ntime of the same work, against no profiler ({len(times[PLAIN])} rounds)")
    for name in timers.keys() - {PLAIN}:
        print(f"  {name:16} {ratio(times[name], times[PLAIN])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="300 intervals")
    parser.add_argument("--events", default="cpu")
    options = parser.parse_args()
    program = apps.app_command("Steady", dotnet.runtime(10), 4)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (kept := folder / "kept").mkdir()
        receiver = stack.enter_context(Receiver())
        events = ("-e", options.events)
        push = ("--push", receiver.url, "--interval", "100ms", "--rotate", KEPT, "-o", f"{kept}/")
        launchers: dict[str, list[object]] = {
            PLAIN: [],
            "record": [*record_command(folder / "plain.cameo", *events), "--"],
            "push, down": [CAMEO, "record", *push, *events, "--"],
        }
        running = {
            name: stack.enter_context(Running([*launcher, *program], env=DIRECT))
            for name, launcher in launchers.items()
        }
        cameo = running["push, down"]
        timers: dict[str, Callable[[], float]] = {
            name: partial(time_work, it) for name, it in running.items()
        }
        endure(timers, cameo.pid, kept, 300 if options.quick else 1000)

        receiver.come_up()
        assert all(it.finish() == 0 for it in running.values())
        print("", *(line for line in cameo.lines if line.startswith("cameo:")), sep="\n")
        receiver.check_with_pprof(folder)
        print(f"pprof read all {len(receiver.profiles)} profiles")


if __name__ == "__main__":
    main()
