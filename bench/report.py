"""The time and memory that `cameo report` takes for one and for ten million samples.

The recording is shaped like a large service's: 20,000 methods, 200,000 distinct stacks about 40
frames deep, 64 threads. --quick leaves out the ten million.
"""

import argparse
import random
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from harness.paths import CAMEO
from harness.recording import MS, TYPES, Recording, encode
from measure import interleave, ratio

MILLION = 1_000_000
METHODS, STACKS, THREADS = 20_000, 200_000, 64
FORMATS = ["top", "tree", "collapsed", "html", "pprof", "speedscope", "timeline"]


def add_stacks(recording: Recording, draw: random.Random) -> list[int]:
    """Each stack leaves an earlier one at some depth, and goes on for a few frames of its own."""
    names = (f"Company.Product.Area{n % 97}.Type{n // 8}.Method{n}(int)" for n in range(METHODS))
    methods = [recording.method(name) for name in names]
    depths, leaves = [0], list[int]()
    for _ in range(STACKS):
        parent = draw.randrange(len(depths) * 3 // 4, len(depths))
        while depths[parent] > draw.randrange(30, 90):
            parent = draw.randrange(parent)
        count = draw.randint(1, 9)
        frames = [(draw.choice(methods), 16 * draw.randrange(8)) for _ in range(count)]
        recording.add("stack", first=len(depths), parent=parent, frames=frames)
        depths += range(depths[parent] + 1, depths[parent] + 1 + count)
        leaves.append(len(depths) - 1)
    return leaves


def write_recordings(folder: Path, millions: list[int]) -> dict[int, Path]:
    draw = random.Random(1)
    recording = Recording()
    leaves = add_stacks(recording, draw)
    tails = [encode(1 + leaf % THREADS) + encode(leaf) + encode(10 * MS) for leaf in leaves]
    paths = {}
    for million in range(max(millions)):
        for tick in range(million * MILLION, (million + 1) * MILLION, THREADS):
            head = encode(1) + encode(tick // THREADS * 10 * MS)
            for tail in draw.choices(tails, k=THREADS):
                recording.add_raw(TYPES["sample"], head + tail)
        if million + 1 in millions:
            paths[million + 1] = recording.save(folder / f"{million + 1}.cameo")
    return paths


def measure(path: Path, form: str, peaks: dict[Path, float]) -> float:
    """Seconds, by GNU time: a child of this process would inherit its peak memory."""
    command = ["time", "-f", "%e %M", str(CAMEO), "report", str(path), "-f", form]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    seconds, kilobytes = map(float, done.stderr.split()[-2:])
    peaks[path] = max(peaks.get(path, 0), kilobytes * 1024 / 1e6)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    with tempfile.TemporaryDirectory() as folder:
        paths = write_recordings(Path(folder), [1] if quick else [1, 10])
        for form in FORMATS:
            peaks: dict[Path, float] = {}
            variants = {f"{n}M": partial(measure, path, form, peaks) for n, path in paths.items()}
            times = interleave(variants, 3 if quick else 5)
            cells = [
                f"{n}M: {statistics.median(times[f'{n}M']):5.2f} s {peaks[path]:5.0f} MB"
                for n, path in paths.items()
            ]
            growth = "" if quick else f"  time ratio {ratio(times['10M'], times['1M'])}"
            print(f"{form:11}{'   '.join(cells)}{growth}", flush=True)
    print("Target: 1M in 2 s and 300 MB; 10M in ten times that.")


if __name__ == "__main__":
    main()
