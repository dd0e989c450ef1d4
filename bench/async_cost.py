"""What async stacks, routes, `request` and `await` cost."""

# A ratio of throughputs is good to a few percent, which cannot show a cost of 1%. So each cost is
# also measured where it is large, at a high rate of samples or of requests, and scaled down.

import re
import tempfile
import time
from pathlib import Path

from crossover import Plan, compare
from harness import apps
from harness.process import Running
from harness.record import ask, attached
from measure import Ratio
from peers import NONE, Profiler, cameo, cleared
from workloads import RUNTIME, Workload, service, steady

RATE, HIGH_RATE = 99, 2000
REQUEST, AWAIT = cameo(RATE, "-e", "request"), cameo(RATE, "-e", "await")
WITH_REQUEST = cameo(RATE, "-e", "cpu,wall,alloc,gc,await")  # what `request` also turns on


def older_build(program: Path, hertz: int) -> Profiler:
    return Profiler(
        f"the older build at {hertz} Hz",
        lambda pid, output: attached(pid, cleared(output), "-F", hertz, program=program),
    )


def excess(ratio: Ratio, scale: float, unit: str) -> str:
    median, low, high = ((it - 1) * scale for it in (ratio.median, ratio.low, ratio.high))
    return f"{median:+.2f}{unit} [{low:+.2f}, {high:+.2f}]"


def with_variables(workload: Workload, **added: str) -> Workload:
    return lambda variables: workload({**variables, **added})


def measure_service(workload: Workload, older: Path | None, plan: Plan) -> None:
    print("\nTime for a request, over that with no profiler")
    costs = compare(workload, [cameo(RATE), REQUEST, AWAIT], plan)
    for name, cost in costs.items():
        print(f"  {name:42}{excess(cost.time, 100, '%')}", flush=True)
    request_seconds = costs[REQUEST.name].seconds

    baseline = older_build(older, HIGH_RATE) if older else NONE
    print(f"\nA sample's cost, over {baseline.name}, measured at {HIGH_RATE} Hz")
    (cost,) = compare(workload, [cameo(HIGH_RATE)], plan, baseline).values()
    # Of each second, this share goes to what is measured; the clock runs meanwhile too.
    share = Ratio(*(2 - 1 / it for it in (cost.time.median, cost.time.low, cost.time.high)))
    print(f"  {'each':42}{excess(share, 1e6 / HIGH_RATE, ' us')}")
    print(f"  {f'scaled to {RATE} Hz':42}{excess(share, 100 * RATE / HIGH_RATE, '%')}", flush=True)

    print(f"\nAdded to a request with an empty reply, and over {request_seconds * 1e6:.0f} us")
    empty = with_variables(workload, SERVICE_EMPTY="1")
    for name, cost in compare(empty, [REQUEST, WITH_REQUEST], plan).items():
        added = excess(cost.time, cost.seconds * 1e6, " us")
        scaled = excess(cost.time, 100 * cost.seconds / request_seconds, "%")
        print(f"  {name:42}{added}  {scaled}", flush=True)


def agent_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").iterdir()
    own = (it for it in threads if (it / "comm").read_text().startswith("cameo"))
    return sum(int((it / "schedstat").read_text().split()[0]) for it in own) / 1e9


def measure_worker(workload: Workload, older: Path | None, folder: Path) -> None:
    """The ratios miss much of this, as the processes that take turns share one core."""
    print("\nCPU time of the agent's own threads under load, as a share of a core")
    with workload({}) as subject:
        first = [older_build(older, RATE)] if older else []
        for profiler in (*first, cameo(RATE), REQUEST, AWAIT):
            with profiler.attach(subject.pid, folder / "worker.cameo"):
                subject.work(2000)  # code is named meanwhile
                before, start = agent_seconds(subject.pid), time.monotonic()
                subject.work(4000)
                share = (agent_seconds(subject.pid) - before) / (time.monotonic() - start)
            print(f"  {profiler.name:42}{share:.2%}", flush=True)


def measure_awaits(plan: Plan) -> None:
    print("\nA thread that does nothing but suspend and resume: time, over that with no profiler")
    for name, cost in compare(steady("await"), [cameo(RATE), AWAIT], plan).items():
        added = excess(cost.time, cost.seconds * 1e9 / 3000, " ns")
        print(f"  {name:42}{excess(cost.time, 100, '%')}  an await {added}", flush=True)


def peak_megabytes(profiler: Profiler, words: list[str], folder: Path) -> float:
    with Running(apps.app_command("Awaiters", RUNTIME, "serve")) as program:
        program.expect("ready")
        with profiler.attach(program.pid, folder / "memory.cameo"):
            for word in words:
                ask(program, word)
            status = Path(f"/proc/{program.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1000


def measure_memory(folder: Path) -> None:
    print("\nPeak memory that -e cpu,await adds, MB")
    for name, words in {
        "a few tasks": ["Plain:1500"],
        "100,000 pending tasks": ["Pending:100000", "Plain:1500"],
        "a chain 10,000 deep": ["Deep:1500"],
    }.items():
        profiled = peak_megabytes(cameo(RATE, "-e", "cpu,await"), words, folder)
        print(f"  {name:42}{profiled - peak_megabytes(NONE, words, folder):.1f}", flush=True)


def measure(older: Path | None, slices: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with service() as plain:
            workload = with_variables(plain, SERVICE_TRACE_IDS="1")
            measure_service(workload, older, Plan(150, slices, settle_ms=600))
            measure_worker(workload, older, Path(folder))
        measure_awaits(Plan(100, slices))
        measure_memory(Path(folder))
