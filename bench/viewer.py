"""How quickly the HTML page opens and answers on a profile of 100,000 distinct stacks.

Chromium runs headless, with no GPU. Opening is timed from navigation to the first painted frame,
and each action from its input event to the frame that shows its result. The last column is
the CPU time of the page's main thread, which a busy machine changes little.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness.page import Page
from harness.paths import CAMEO
from harness.process import run
from harness.recording import MS, Recording

STACKS, METHODS, THREADS = 100_000, 20_000, 16
SCROLLING = "a frame, while scrolling"
SCROLL_AND_TIME_FRAMES = """new Promise(done => {
    const gaps = [];
    let last;
    requestAnimationFrame(function next(now) {
        if (last) gaps.push(now - last);
        last = now;
        flame.scrollTop += 8;
        if (gaps.length < 90) requestAnimationFrame(next); else done(gaps);
    });
})"""


def make_recording(path: Path) -> tuple[int, float]:
    """Each stack branches off an earlier one. Returns the tree's size and the mean depth."""
    draw = random.Random(1)
    r = Recording()
    names = [
        f"Company.Product.Area{n % 40}.Type{n // 9}.Method{n}(int, string)" for n in range(METHODS)
    ]
    frames = [r.frame(name) for name in names]
    stacks = [tuple(frames[:30])]
    nodes = 30
    while len(stacks) < STACKS:
        old = draw.choice(stacks)
        fresh = draw.choices(frames, k=draw.randint(4, 20))
        stacks.append((*old[: max(4, len(old) - draw.randint(1, 18))], *fresh))
        nodes += len(fresh)
    assert len(set(stacks)) == STACKS
    for tick, stack in enumerate(stacks):
        r.sample(stack, time=tick * MS, tid=1 + draw.randrange(THREADS))
    r.save(path)
    return nodes, statistics.mean(map(len, stacks))


def actions(page: Page) -> dict[str, Callable[[], object]]:
    """In an order that leaves the page as it was."""
    return {
        "hover": lambda: page.hover_frame(0.2, 20),
        "zoom": lambda: page.click_frame(0.01, 24),
        "zoom out": lambda: page.press("Escape"),
        "search": lambda: page.press("/", "7"),
        "clear the search": lambda: page.press("Escape"),
        "invert": lambda: page.press("i"),
        "invert back": lambda: page.press("i"),
        "select a range": lambda: page.select_range(0.1, 0.9),
        "clear the range": lambda: page.press("Escape"),
        "method table": lambda: page.press("2"),
        "flame graph": lambda: page.press("1"),
    }


def task_seconds(page: Page) -> float:
    metrics = page.call("Performance.getMetrics")["metrics"]
    return float(next(it["value"] for it in metrics if it["name"] == "TaskDuration"))


def measure(path: Path, times: dict[str, list[float]], cpu: dict[str, list[float]]) -> None:
    page = Page(width=1600, height=1000)
    try:
        page.call("Performance.enable", timeDomain="threadTicks")
        steps = {"open": lambda: page.load(path)} | actions(page)
        for name, step in steps.items():
            began, used = time.perf_counter(), 0 if name == "open" else task_seconds(page)
            step()
            page.settle()
            times.setdefault(name, []).append(1000 * (time.perf_counter() - began))
            cpu.setdefault(name, []).append(1000 * (task_seconds(page) - used))
            page.evaluate("new Promise(done => setTimeout(done, 250))")  # past any animation
        used, gaps = task_seconds(page), page.evaluate(SCROLL_AND_TIME_FRAMES)
        times.setdefault(SCROLLING, []).extend(gaps)
        cpu.setdefault(SCROLLING, []).append(1000 * (task_seconds(page) - used) / len(gaps))
        assert not page.problems, page.problems
    finally:
        page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="3 rounds, not 11")
    rounds = 3 if parser.parse_args().quick else 11
    times: dict[str, list[float]] = {}
    cpu: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        recording, path = Path(folder, "large.cameo"), Path(folder, "large.html")
        nodes, depth = make_recording(recording)
        run([CAMEO, "report", recording, "-o", path])
        print(f"{STACKS:,} stacks, {depth:.0f} deep on average, {nodes:,} frames in the tree")
        print(
            f"page: {path.stat().st_size / 1e6:.1f} MB; a new Chromium for each of {rounds} rounds"
        )
        for _ in range(rounds):
            measure(path, times, cpu)
    print(f"{'ms':26}{'median':>8}{'worst':>8}{'CPU':>8}")
    for name, values in times.items():
        figures = statistics.median(values), max(values), statistics.median(cpu[name])
        print(f"{name:26}" + "".join(f"{figure:8.0f}" for figure in figures))


if __name__ == "__main__":
    main()
