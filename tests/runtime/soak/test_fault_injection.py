"""Each request for memory, a thread, a descriptor or a timer is refused in turn: the program lives.

A request's place is its four innermost callers. Each trial refuses the first request from a new
place, either alone or with every request after it, until a trial finds none.
"""

import os
import re
import signal
from dataclasses import dataclass, field

import pytest

from harness.paths import NATIVE, profiler
from harness.process import Running, profiler_environment, run
from harness.record import AGENT_ENVIRONMENT, eventually
from objects.test_objects import EXPECTED as FIELDS
from soak import fault_injection
from soak.fault_injection import CAMEO, Starver

pytestmark = [pytest.mark.soak, pytest.mark.runtimes(int(os.environ.get("DOTNET", 10)))]

PATIENCE = 60
SPOIL_FREED_MEMORY = {"MALLOC_PERTURB_": 165, "LD_LIBRARY_PATH": NATIVE}
RECORD = ["record", "--no-page", "-F", 5000, "-e", "cpu,wall,alloc,live,lock,exception,gc,jit"]
TURMOIL = ["Stress", "native", "gentle"]
TRACE = ["trace", "-e", "all"]
STEPS = ["generic", "dynamic", "thread wörker", "gc 1", "throw no", "misfire", "unload"]


@pytest.fixture(scope="module")
def tally(request):
    """Collects the starvers, and at the end prints how much of the product they reached."""
    starvers = []
    yield starvers
    every, reached, places = set(), set(), set()
    for starver in starvers:
        its_sites, its_reached = fault_injection.sites(starver.library, starver.places)
        every |= its_sites
        reached |= its_reached
        places |= {(starver.library, it) for it in starver.places}
    with request.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
        print(f"\n{sum(len(it.places) for it in starvers)} trials refused {len(places)} places, on")
        print(f"{len(reached)} of the {len(every)} lines that make a request. Not reached:")
        print(*sorted(every - reached), sep="\n")


@pytest.fixture(
    params=[fault_injection.ONCE, fault_injection.FROM_THEN_ON], ids=["once", "from_then_on"]
)
def starve(request, tmp_path, tally):
    """starve(name, trial): runs trial(starver) for each place in that library."""

    def starve(name, trial, starver=None):
        starver = starver or Starver(name, tmp_path)
        tally.append(starver)
        problems = starver.refuse_each(request.param, lambda: trial(starver))
        if problems:
            pytest.fail("\n\n".join(problems), pytrace=False)
        assert len(starver.places) > 3

    return starve


def run_for(program, rounds):
    for _ in range(rounds):
        program.expect("round", PATIENCE)


def check_readable(path):
    if path.exists() and path.stat().st_size > 0:
        done = run([CAMEO, "report", path], status=None)
        assert done.returncode in (0, 1) and "corrupt" not in done.stdout + done.stderr, done
    path.unlink(missing_ok=True)


def test_record_by_launch(app, starve, tmp_path):
    path = tmp_path / "a.cameo"

    def trial(starver):
        command = [CAMEO, *RECORD, "-o", path, "--", *app(*TURMOIL)]
        with Running(command, env=SPOIL_FREED_MEMORY | starver.env) as program:
            run_for(program, 3)
            assert program.finish(PATIENCE) == 7, program.lines[-5:]
        check_readable(path)

    starve("cameo-agent", trial)


def attach_briefly(program, options, work):
    """True if the agent started, and ended without complaint."""
    with Running([CAMEO, *options, "-p", program.pid]) as cameo:
        try:
            cameo.expect("ing process", PATIENCE)
        except AssertionError:
            assert program.process.poll() is None, program.process.returncode
            assert cameo.finish(PATIENCE) != 0, cameo.lines
            assert any("cameo: error" in line for line in cameo.lines), cameo.lines
            return False
        work()
        os.kill(cameo.pid, signal.SIGINT)
        return cameo.finish(PATIENCE) == 0


def test_record_by_attach(app, starve, tmp_path):
    options = [*RECORD, "-o", tmp_path / "a.cameo"]

    def trial(starver):
        with Running(app(*TURMOIL), env=SPOIL_FREED_MEMORY | starver.env) as program:
            run_for(program, 1)
            attach_briefly(program, options, lambda: run_for(program, 3))
            check_readable(tmp_path / "a.cameo")
            starver.set_mode(fault_injection.FEED)
            assert attach_briefly(program, options, lambda: None), "no second attach"
            assert program.finish(PATIENCE) == 7, program.lines[-5:]

    starve("cameo-agent", trial)


def places_in(file, starver, program, options):
    """Those of a first attach, in order."""
    program.expect("ready")
    starver.set_mode(fault_injection.LIST)
    assert attach_briefly(program, options, lambda: None)
    lines = fault_injection.lines_of(starver.library, [place[0] for place in starver.places])
    return [place for place, line in zip(starver.places, lines, strict=True) if file in line]


def stall_the_next_attach(starver, program, options):
    """Just after it has been given the runtime's list of methods."""
    first = places_in("code/earlier.c", starver, program, options)[0]
    starver.set_places([first])
    starver.set_mode(fault_injection.STALL)


def test_the_session_ends_even_if_no_thread_can_be_had_to_end_it(app, tmp_path):
    starver = Starver("cameo-agent", tmp_path)
    options = ["record", "--no-page", "-o", tmp_path / "a.cameo"]
    with Running(app("Scripted"), env=starver.env) as program:
        last = places_in("agent/worker_linux.c", starver, program, options)[-1]
        starver.set_places([it for it in starver.places if it != last])
        assert attach_briefly(
            program, options, lambda: starver.set_mode(fault_injection.FROM_THEN_ON)
        )
        assert starver.has_chosen
        program.send("listeners")
        assert program.expect("listeners") == "listeners False"


def test_a_program_that_dies_during_the_attach_is_reported(app, tmp_path):
    starver = Starver("cameo-agent", tmp_path)
    options = ["record", "--no-page", "-o", tmp_path / "a.cameo"]
    with Running(app("Scripted"), env=starver.env) as program:
        stall_the_next_attach(starver, program, options)
        with Running([CAMEO, *options, "-p", program.pid]) as cameo:
            eventually(lambda: starver.has_chosen)
            program.process.kill()
            assert cameo.finish() == 1
        assert "ended before the agent had started" in cameo.lines[0]


def test_an_unloading_ends_while_an_attach_sorts_the_list_of_methods(app, tmp_path):
    """Collections then follow, after which the runtime frees the methods that the list names."""
    starver = Starver("cameo-agent", tmp_path)
    options = ["record", "--no-page", "-o", tmp_path / "a.cameo"]
    env = SPOIL_FREED_MEMORY | starver.env | profiler_environment(profiler("slow_unload"))
    with Running(app("Scripted"), env=env) as program:
        stall_the_next_attach(starver, program, options)
        program.send("unload\nunload" + "\ngc 2" * 100)
        program.expect("unloaded a second module")
        assert attach_briefly(program, options, lambda: None)
        assert program.finish(PATIENCE) == 0, program.lines[-5:]


def test_record_with_no_command(app, starve, tmp_path):
    def trial(starver):
        own = {"CORECLR_PROFILER_PATH": starver.library, "CAMEO_OUTPUT": tmp_path / "a.cameo"}
        env = SPOIL_FREED_MEMORY | AGENT_ENVIRONMENT | own | starver.env
        assert run(app("hello"), env=env, timeout=PATIENCE).stdout == "Hello, World!\n"
        check_readable(tmp_path / "a.cameo")

    starve("cameo-agent", trial)


def test_trace_by_launch(app, starve, tmp_path):
    too_long_for_a_socket = tmp_path / ("x" * 110)
    too_long_for_a_socket.mkdir()
    env = SPOIL_FREED_MEMORY | {"TMPDIR": too_long_for_a_socket}

    def trial(starver):
        command = [CAMEO, *TRACE, "--exclude", "Nothing", "--", *app("Scripted", *STEPS, "exit 7")]
        done = run(command, env=env | starver.env, status=7, timeout=PATIENCE)
        assert re.findall(r"^did (.*)", done.stdout, re.M) == [it.split()[0] for it in STEPS]

    starve("cameo-agent", trial)


def test_trace_by_attach(app, starve, tmp_path):
    def trial(starver):
        def work():
            for step in STEPS:
                program.send(step)
                program.expect(f"did {step.split()[0]}", PATIENCE)

        with Running(app("Scripted"), env=SPOIL_FREED_MEMORY | starver.env) as program:
            program.expect("ready")
            attach_briefly(program, TRACE, work)
            starver.set_mode(fault_injection.FEED)
            assert attach_briefly(program, TRACE, lambda: None), "no second attach"
            assert program.finish(PATIENCE) == 0, program.lines[-5:]

    starve("cameo-agent", trial)


@dataclass
class Use:
    """A profiler, and a program that it is run on."""

    program: list[str]
    env: dict[str, object] = field(default_factory=dict)
    status: int = 0
    prints: set[str] | None = None  # for a program that calls the profiler, even if it is off


USES = {
    "call_counts": Use(["Hooked"], {"CALL_COUNTS_FILTER": "Hooked.Subjects."}),
    "class_loads": Use(["hello"], {"CAMEO_SKIP_SDK": 1}),
    "events": Use(["Emitter"]),
    "exceptions": Use(["throws"], status=3),
    "hooks": Use(["Hooked"], {"HOOKS": "info"}),
    "il_edit": Use(["IlEdit"]),
    "il_rejit": Use(["IlRejit"]),
    "il_wrap": Use(["IlWrap", "shallow"]),
    "method_timing": Use(["method_timing"], {"TIME_METHODS": "Shop.Cart."}),
    "names": Use(["names", "run"], {"NAMES_LOG": 1}),
    "names-huge": Use(["names", "huge"], prints=set()),
    "objects": Use(["objects", *FIELDS]),
    "stacks": Use(["stacks"], prints={"still running"}),
}


def results(output):
    """Less what the profiler is there to affect: the calls seen in IlWrap, and IlEdit's lines."""
    lines = (it for it in output.splitlines() if not it.startswith("Lines="))
    return {"|".join(line.split("|")[:2]) for line in lines}


@pytest.mark.parametrize("name", USES)
def test_a_profiler_built_on_the_kit(app, starve, tmp_path, name):
    """What the program prints with and without the profiler, it prints when that is starved."""
    use, starver = USES[name], Starver(name.split("-")[0], tmp_path)
    env = SPOIL_FREED_MEMORY | use.env | starver.env | profiler_environment(starver.library)

    def output(**changes):
        done = run(app(*use.program), env=env | changes, status=use.status, timeout=PATIENCE)
        # An event's TypeName says only that the class was loaded.
        thrown = r"(?<!TypeName)[=|]\S*(InvalidProgram|BadImageFormat|MissingMe)"
        assert not re.search(thrown, done.stdout)
        return results(done.stdout)

    own = use.prints if use.prints is not None else output() & output(CORECLR_ENABLE_PROFILING=0)

    def trial(_):
        assert own - output() == set()

    starve(name, trial, starver)
