"""The program survives when each request for memory, a thread, a descriptor or a timer fails.

A request's call site is its four innermost callers. Each trial refuses the first request from a new
site, either alone or with every request after it, until a trial finds none.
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
from soak.fault_injection import CAMEO, Injector

pytestmark = [pytest.mark.soak, pytest.mark.runtimes(int(os.environ.get("DOTNET", 10)))]

HANG_TIMEOUT = 60
POISON_FREED_MEMORY = {"MALLOC_PERTURB_": 165, "LD_LIBRARY_PATH": NATIVE}
RECORD = ["record", "--no-page", "-F", 5000, "-e", "cpu,wall,alloc,live,lock,exception,gc,jit"]
STRESS = ["Stress", "native", "gentle"]
TRACE = ["trace", "-e", "all"]
STEPS = ["generic", "dynamic", "thread wörker", "gc 1", "throw no", "runtime-errors", "unload"]


@pytest.fixture(scope="module")
def all_injectors(request):
    """Collects the injectors, and at the end prints how much of the product they reached."""
    injectors = []
    yield injectors
    every, reached, sites = set(), set(), set()
    for injector in injectors:
        its_lines, its_reached = fault_injection.request_lines(injector.library, injector.sites)
        every |= its_lines
        reached |= its_reached
        sites |= {(injector.library, it) for it in injector.sites}
    with request.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
        print(f"\n{sum(len(it.sites) for it in injectors)} trials refused {len(sites)} sites, on")
        print(f"{len(reached)} of the {len(every)} lines that make a request. Not reached:")
        print(*sorted(every - reached), sep="\n")


@pytest.fixture(
    params=[fault_injection.ONCE, fault_injection.FROM_THEN_ON], ids=["once", "from_then_on"]
)
def inject(request, tmp_path, all_injectors):
    """inject(name, trial): runs trial(injector) for each site in that library."""

    def inject(name, trial, injector=None):
        injector = injector or Injector(name, tmp_path)
        all_injectors.append(injector)
        problems = injector.refuse_each(request.param, lambda: trial(injector))
        if problems:
            pytest.fail("\n\n".join(problems), pytrace=False)
        assert len(injector.sites) > 3

    return inject


def run_for(program, rounds):
    for _ in range(rounds):
        program.expect("round", HANG_TIMEOUT)


def check_readable(path):
    if path.exists() and path.stat().st_size > 0:
        done = run([CAMEO, "report", path], status=None)
        assert done.returncode in (0, 1) and "corrupt" not in done.stdout + done.stderr, done
    path.unlink(missing_ok=True)


def test_record_by_launch(app, inject, tmp_path):
    path = tmp_path / "a.cameo"

    def trial(injector):
        command = [CAMEO, *RECORD, "-o", path, "--", *app(*STRESS)]
        with Running(command, env=POISON_FREED_MEMORY | injector.env) as program:
            run_for(program, 3)
            assert program.finish(HANG_TIMEOUT) == 7, program.lines[-5:]
        check_readable(path)

    inject("cameo-agent", trial)


def attach_briefly(program, options, work):
    """True if the agent started, and ended without an error."""
    with Running([CAMEO, *options, "-p", program.pid]) as cameo:
        try:
            cameo.expect("ing process", HANG_TIMEOUT)
        except AssertionError:
            assert program.process.poll() is None, program.process.returncode
            assert cameo.finish(HANG_TIMEOUT) != 0, cameo.lines
            assert any("cameo: error" in line for line in cameo.lines), cameo.lines
            return False
        work()
        os.kill(cameo.pid, signal.SIGINT)
        return cameo.finish(HANG_TIMEOUT) == 0


def test_record_by_attach(app, inject, tmp_path):
    options = [*RECORD, "-o", tmp_path / "a.cameo"]

    def trial(injector):
        with Running(app(*STRESS), env=POISON_FREED_MEMORY | injector.env) as program:
            run_for(program, 1)
            attach_briefly(program, options, lambda: run_for(program, 3))
            check_readable(tmp_path / "a.cameo")
            injector.set_mode(fault_injection.PASS_THROUGH)
            assert attach_briefly(program, options, lambda: None), "no second attach"
            assert program.finish(HANG_TIMEOUT) == 7, program.lines[-5:]

    inject("cameo-agent", trial)


def sites_in(file, injector, program, options):
    """Those of a first attach, in order."""
    program.expect("ready")
    injector.set_mode(fault_injection.LIST)
    assert attach_briefly(program, options, lambda: None)
    lines = fault_injection.lines_of(injector.library, [site[0] for site in injector.sites])
    return [site for site, line in zip(injector.sites, lines, strict=True) if file in line]


def stall_the_next_attach(injector, program, options):
    """Just after it has been given the runtime's list of methods."""
    first = sites_in("code/rundown.c", injector, program, options)[0]
    injector.set_sites([first])
    injector.set_mode(fault_injection.STALL)


def test_the_session_ends_even_if_no_thread_can_be_created_to_end_it(app, tmp_path):
    injector = Injector("cameo-agent", tmp_path)
    options = ["record", "--no-page", "-o", tmp_path / "a.cameo"]
    with Running(app("Scripted"), env=injector.env) as program:
        last = sites_in("base/worker_linux.c", injector, program, options)[-1]
        injector.set_sites([it for it in injector.sites if it != last])
        assert attach_briefly(
            program, options, lambda: injector.set_mode(fault_injection.FROM_THEN_ON)
        )
        assert injector.has_chosen
        program.send("listeners")
        assert program.expect("listeners") == "listeners False"


def test_a_program_that_dies_during_the_attach_is_reported(app, tmp_path):
    injector = Injector("cameo-agent", tmp_path)
    options = ["record", "--no-page", "-o", tmp_path / "a.cameo"]
    with Running(app("Scripted"), env=injector.env) as program:
        stall_the_next_attach(injector, program, options)
        with Running([CAMEO, *options, "-p", program.pid]) as cameo:
            eventually(lambda: injector.has_chosen)
            program.process.kill()
            assert cameo.finish() == 1
        assert "ended before the agent had started" in cameo.lines[0]


def test_an_unloading_ends_while_an_attach_sorts_the_list_of_methods(app, tmp_path):
    """Collections then follow, after which the runtime frees the methods that the list names."""
    injector = Injector("cameo-agent", tmp_path)
    options = ["record", "--no-page", "-o", tmp_path / "a.cameo"]
    env = POISON_FREED_MEMORY | injector.env | profiler_environment(profiler("slow_unload"))
    with Running(app("Scripted"), env=env) as program:
        stall_the_next_attach(injector, program, options)
        program.send("unload\nunload" + "\ngc 2" * 100)
        program.expect("unloaded a second module")
        assert attach_briefly(program, options, lambda: None)
        assert program.finish(HANG_TIMEOUT) == 0, program.lines[-5:]


def test_record_with_no_command(app, inject, tmp_path):
    def trial(injector):
        own = {"CORECLR_PROFILER_PATH": injector.library, "CAMEO_OUTPUT": tmp_path / "a.cameo"}
        env = POISON_FREED_MEMORY | AGENT_ENVIRONMENT | own | injector.env
        assert run(app("hello"), env=env, timeout=HANG_TIMEOUT).stdout == "Hello, World!\n"
        check_readable(tmp_path / "a.cameo")

    inject("cameo-agent", trial)


def test_trace_by_launch(app, inject, tmp_path):
    too_long_for_a_socket = tmp_path / ("x" * 110)
    too_long_for_a_socket.mkdir()
    env = POISON_FREED_MEMORY | {"TMPDIR": too_long_for_a_socket}

    def trial(injector):
        command = [CAMEO, *TRACE, "--exclude", "Nothing", "--", *app("Scripted", *STEPS, "exit 7")]
        done = run(command, env=env | injector.env, status=7, timeout=HANG_TIMEOUT)
        assert re.findall(r"^did (.*)", done.stdout, re.M) == [it.split()[0] for it in STEPS]

    inject("cameo-agent", trial)


def test_trace_by_attach(app, inject, tmp_path):
    def trial(injector):
        def work():
            for step in STEPS:
                program.send(step)
                program.expect(f"did {step.split()[0]}", HANG_TIMEOUT)

        with Running(app("Scripted"), env=POISON_FREED_MEMORY | injector.env) as program:
            program.expect("ready")
            attach_briefly(program, TRACE, work)
            injector.set_mode(fault_injection.PASS_THROUGH)
            assert attach_briefly(program, TRACE, lambda: None), "no second attach"
            assert program.finish(HANG_TIMEOUT) == 0, program.lines[-5:]

    inject("cameo-agent", trial)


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
def test_a_profiler_built_on_the_kit(app, inject, tmp_path, name):
    """What the program prints with and without the profiler, it prints under injected faults."""
    use, injector = USES[name], Injector(name.split("-")[0], tmp_path)
    env = POISON_FREED_MEMORY | use.env | injector.env | profiler_environment(injector.library)

    def output(**changes):
        done = run(app(*use.program), env=env | changes, status=use.status, timeout=HANG_TIMEOUT)
        # An event's TypeName says only that the class was loaded.
        thrown = r"(?<!TypeName)[=|]\S*(InvalidProgram|BadImageFormat|MissingMe)"
        assert not re.search(thrown, done.stdout)
        return results(done.stdout)

    own = use.prints if use.prints is not None else output() & output(CORECLR_ENABLE_PROFILING=0)

    def trial(_):
        assert own - output() == set()

    inject(name, trial, injector)
