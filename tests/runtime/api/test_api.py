"""Every callback and method of the spec, against a real runtime: asserted, or exempt.

tests/profilers/api makes the calls and tests/apps/Api gives it something to look at. Each topic is
one process, whose output is kept in build/api/.
"""

from collections import defaultdict

import pytest

from api import coverage, generated_types, sequences
from api.exemptions import exemptions_on
from harness.paths import BUILD, CAMEO, profiler
from harness.process import Running, profiler_environment, run
from spec.generator import model
from spec.generator.files import read

LIBRARY = profiler("api")
SETTINGS = {
    # The program publishes object ids, so no collection may run unless it asks for one.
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


def check_topic(covered, topic, lines):
    """Adds a topic's output to the coverage, and returns what was wrong with it."""
    problems, events = [], []
    for line in lines:
        what, _, rest = line.partition(" ")
        if what == "event":
            events.append(rest.split())
            covered.note("raised", events[-1][0])
        elif what in ("asserted", "not_implemented", "not_supported", "too_old"):
            covered.note(what, rest)
        elif line != "ready":
            problems.append(line)

    names = {entry.name for entry in coverage.entries()}
    for text in sequences.SEQUENCES[topic]:
        sequence = sequences.lines_of(text, covered.major)
        matched = sequences.progress(sequence, events)
        if matched < len(sequence):
            problems.append(f"a sequence stops before: {' '.join(sequence[matched])}")
        for name in {line[0] for line in sequence[:matched]} & names:
            covered.note("asserted", name)
    return problems


# It takes a few seconds, but is not marked slow: most of the kit's calls have no other test.
@pytest.mark.every_runtime
def test_each_callback_and_method_is_asserted_or_exempt(runtime, tmp_path):
    program = generated_types.build(runtime)
    covered, problems = coverage.Coverage(runtime.major), []
    for topic in sequences.SEQUENCES:
        status, lines = output_of(topic, [runtime.dotnet, program, topic], tmp_path)
        (BUILD / "api" / f"net{runtime.major}" / f"{topic}.log").write_text("\n".join(lines))
        found = check_topic(covered, topic, lines) + [f"exit status {status}"] * (status != 0)
        problems += [f"{topic}: {problem}" for problem in dict.fromkeys(found)]

    column, gaps = covered.summarise()
    coverage.write_table(runtime.major, column)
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
    """Runs a callback's topic with only the flags of each alternative that the spec gives."""
    exempt = exemptions_on(runtime.major)
    topics = {
        line[0]: topic
        for topic, texts in sequences.SEQUENCES.items()
        for text in texts
        for line in sequences.lines_of(text, runtime.major)
    }
    wanted = defaultdict(set)
    for callback in model.load("callbacks").methods:
        for flags in callback.flags * (callback.name not in exempt):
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


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_the_flags_in_the_spec_raise_their_callbacks(runtime, tmp_path):
    check_the_flags(runtime, tmp_path)


@pytest.mark.soak
@pytest.mark.runtimes(6, 8, 9)
def test_the_flags_in_the_spec_raise_their_callbacks_on_older_runtimes(runtime, tmp_path):
    check_the_flags(runtime, tmp_path)


@pytest.mark.parametrize(
    ("what", "name", "message"),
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
def test_a_gap_or_a_false_exemption_is_a_problem(what, name, message):
    covered = coverage.Coverage(6)
    if what:
        covered.note(what, name)
    assert any(problem.startswith(f"{name} {message}") for problem in covered.summarise()[1])


def test_a_sequence_needs_its_order_and_its_values():
    sequence = sequences.lines_of("start $x\n8: skipped\nend $x", 6)
    assert sequences.progress(sequence, [["start", "1"], ["start", "2"], ["end", "2"]]) == 2
    assert sequences.progress(sequence, [["start", "1"], ["end", "2"]]) == 1
    assert sequences.progress(sequence, [["end", "1"], ["start", "1"]]) == 1
