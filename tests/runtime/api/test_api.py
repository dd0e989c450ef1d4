"""Every callback and method of the spec, against a real runtime: asserted, or excused.

tests/profilers/api makes the calls and tests/apps/Api gives it something to look at. Each topic is
one process, whose output is kept in build/api/.
"""

from collections import defaultdict

import pytest

from api import coverage, generated_types, sequences
from api.exemptions import excuses_on
from harness.paths import BUILD, CAMEO, profiler
from harness.process import Running, profiler_environment, run
from spec.generator import model
from spec.generator.files import read

LIBRARY = profiler("api")
SETTINGS = {
    # Object ids are told by the program, so no collection may come unasked.
    "DOTNET_GCgen0size": "4000000",
    "DOTNET_gcConcurrent": "0",
    "DOTNET_GCLOHThreshold": "18000",
}


def output_of(topic, command, folder, **variables):
    env = SETTINGS | variables | {"API_TOPIC": topic, "API_LIBRARY": LIBRARY}
    load = profiler_environment(LIBRARY)
    if topic == "attach":
        with Running(command, env=env) as program:
            program.expect("ready")
            run([CAMEO, "attach", LIBRARY, program.pid, "--data", "grüß"])
            program.expect("profiler_detach_succeeded")
            return program.finish(), program.lines
    if topic == "notification":
        load = {
            "CORECLR_ENABLE_PROFILING": "1",
            "CORECLR_ENABLE_NOTIFICATION_PROFILERS": "1",
            "CORECLR_NOTIFICATION_PROFILERS": f"{LIBRARY}={load['CORECLR_PROFILER']};",
        }
    done = run(command, env=env | load, cwd=folder, status=None)
    return done.returncode, (done.stdout + done.stderr).splitlines()


def enter(book, topic, lines):
    """Enters a topic's output in the ledger, and returns what was wrong with it."""
    problems, events = [], []
    for line in lines:
        what, _, rest = line.partition(" ")
        if what == "event":
            events.append(rest.split())
            book.note("raised", events[-1][0])
        elif what in ("asserted", "not_implemented", "not_supported", "too_old"):
            book.note(what, rest)
        elif line != "ready":
            problems.append(line)

    names = {entry.name for entry in coverage.entries()}
    for text in sequences.STORIES[topic]:
        story = sequences.lines_of(text, book.major)
        told = sequences.progress(story, events)
        if told < len(story):
            problems.append(f"a story stops before: {' '.join(story[told])}")
        for name in {line[0] for line in story[:told]} & names:
            book.note("asserted", name)
    return problems


def test_each_callback_and_method_is_asserted_or_excused(runtime, tmp_path):
    program = generated_types.build(runtime)
    book, problems = coverage.Ledger(runtime.major), []
    for topic in sequences.STORIES:
        status, lines = output_of(topic, [runtime.dotnet, program, topic], tmp_path)
        (BUILD / "api" / f"net{runtime.major}" / f"{topic}.log").write_text("\n".join(lines))
        found = enter(book, topic, lines) + [f"exit status {status}"] * (status != 0)
        problems += [f"{topic}: {problem}" for problem in dict.fromkeys(found)]

    column, gaps = book.close()
    coverage.publish(runtime.major, column)
    if problems or gaps:
        pytest.fail("\n".join(problems + gaps), pytrace=False)


def mask_of(flags):
    values = {
        name: value
        for group in read("constants").values()
        for name, value in group["values"].items()
    }
    return sum(values[flag] << 32 * flag.startswith("HIGH_") for flag in flags.split())


def check_the_flags(runtime, folder):
    """Runs a callback's topic with only the flags of each way that the spec gives for it."""
    excused = excuses_on(runtime.major)
    topics = {
        line[0]: topic
        for topic, texts in sequences.STORIES.items()
        for text in texts
        for line in sequences.lines_of(text, runtime.major)
    }
    wanted = defaultdict(set)
    for callback in model.load("callbacks").methods:
        for flags in callback.flags * (callback.name not in excused):
            wanted[topics[callback.name], flags].add(callback.name)

    program, silent = generated_types.build(runtime), {}
    for (topic, flags), names in wanted.items():
        _, lines = output_of(
            topic, [runtime.dotnet, program, topic], folder, API_MASK=mask_of(flags)
        )
        silent[topic, flags] = names - {
            line.split()[1] for line in lines if line.startswith("event ")
        }
    assert {way: names for way, names in silent.items() if names} == {}


@pytest.mark.runtimes(10)
def test_the_flags_in_the_spec_raise_their_callbacks(runtime, tmp_path):
    check_the_flags(runtime, tmp_path)


@pytest.mark.soak
@pytest.mark.runtimes(6, 8, 9)
def test_the_flags_in_the_spec_raise_their_callbacks_on_older_runtimes(runtime, tmp_path):
    check_the_flags(runtime, tmp_path)


@pytest.mark.parametrize(
    ("what", "name", "complaint"),
    [
        (None, "get_module_info", "should be asserted, but the run showed nothing"),
        ("raised", "thread_created", "should be asserted"),
        ("not_implemented", "get_module_info", "should be asserted"),
        ("raised", "jit_function_pitched", "should be never raised"),
        ("asserted", "set_function_rejit", "should be not implemented"),
        (None, "set_function_rejit", "should be not implemented"),
        ("asserted", "create_handle", "should be too old"),
        ("asserted", "get_modul_info", "is not in the spec"),
    ],
)
def test_a_gap_or_an_untrue_excuse_is_a_problem(what, name, complaint):
    book = coverage.Ledger(6)
    if what:
        book.note(what, name)
    assert any(problem.startswith(f"{name} {complaint}") for problem in book.close()[1])


def test_a_story_needs_its_order_and_its_values():
    story = sequences.lines_of("start $x\n8: skipped\nend $x", 6)
    assert sequences.progress(story, [["start", "1"], ["start", "2"], ["end", "2"]]) == 2
    assert sequences.progress(story, [["start", "1"], ["end", "2"]]) == 1
    assert sequences.progress(story, [["end", "1"], ["start", "1"]]) == 1
