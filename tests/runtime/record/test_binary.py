"""What the built agent links, and everything that its signal handler can reach."""

import functools
import platform
import re
from dataclasses import dataclass, field

import pytest

from harness.paths import AGENT
from harness.process import run

# None of these locks, allocates, or makes thread-local storage on first use.
SAFE_IMPORTS = {
    *("memcpy", "memmove", "memset", "memcmp", "strlen", "strnlen"),
    *("strchr", "strcmp", "strstr", "strtoull"),
    *("clock_gettime", "syscall", "__errno_location", "__stack_chk_fail"),
}
SAFE_SYSTEM_CALLS = {
    0: "read",
    3: "close",
    10: "mprotect",
    14: "rt_sigprocmask",
    16: "ioctl",
    17: "pread",
    131: "sigaltstack",
    186: "gettid",
    223: "timer_settime",
    257: "openat",
    310: "process_vm_readv",
}

x64_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="it reads x64 instructions")


@dataclass
class Function:
    name: str
    targets: set[int] = field(default_factory=set)  # the functions that it calls or jumps into
    faults: list[str] = field(default_factory=list)


def note_branch(function, operand, first_argument):
    direct = re.fullmatch(r"([0-9a-f]+) <([^+>]+)(?:\+0x([0-9a-f]+))?>", operand)
    imported = re.search(r"<(\w+)@", operand)
    if imported and imported[1] not in SAFE_IMPORTS:
        function.faults.append(f"calls {imported[1]}")
    elif imported and imported[1] == "syscall" and first_argument not in SAFE_SYSTEM_CALLS:
        function.faults.append(f"makes system call {first_argument}")
    elif direct and not imported:
        function.targets.add(int(direct[1], 16) - int(direct[3] or "0", 16))
    elif not imported:
        function.faults.append(f"branches through a pointer: {operand}")


@functools.cache
def functions():
    found, function, first_argument = {}, None, None
    for line in run(["objdump", "--disassemble", "--no-show-raw-insn", AGENT]).stdout.splitlines():
        if start := re.fullmatch(r"([0-9a-f]+) <(.+)>:", line):
            function = found[int(start[1], 16)] = Function(start[2])
            first_argument = None
        elif branch := re.search(r"\t(?:bnd |notrack )?(?:call|j[a-z]+)\s+(.*)", line):
            note_branch(function, branch[1].strip(), first_argument)
            first_argument = None
        elif line.endswith(("%edi", "%rdi")):
            constant = re.search(r"\tmov\s+\$0x([0-9a-f]+),", line)
            is_zeroed = re.search(r"\txor\s+%edi,%edi", line)
            first_argument = 0 if is_zeroed else constant and int(constant[1], 16)
        elif re.search(r"\tsyscall\b", line):
            function.faults.append("makes a system call of its own")
    return found


def reach(root):
    """Each function that `root` can reach, by the path to it."""
    [start] = [address for address, it in functions().items() if it.name == root]
    paths, waiting = {start: root}, [start]
    while waiting:
        caller = waiting.pop()
        for target in functions()[caller].targets - paths.keys():
            paths[target] = f"{paths[caller]} > {functions()[target].name}"
            waiting.append(target)
    return {path: functions()[address] for address, path in paths.items()}


def faults(root):
    return [f"{path} {fault}" for path, it in reach(root).items() for fault in it.faults]


@x64_only
def test_the_signal_handler_reaches_nothing_that_locks_or_allocates():
    assert {"unwind_context", "queue_reserve"} <= {
        it.name for it in reach("on_sampling_signal").values()
    }
    assert faults("on_sampling_signal") == []


@x64_only
@pytest.mark.parametrize(
    ("root", "fault"),
    [
        ("threads_add_current", "calls pthread_mutex_lock"),
        ("samples_start", "calls mmap"),
        ("queue_drain", "branches through a pointer"),
        ("cpu_clock_try_perf", "makes system call 298"),
    ],
)
def test_the_call_graph_check_finds_known_unsafe_calls(root, fault):
    assert any(fault in it for it in faults(root))


def test_the_agent_links_only_libc_and_binds_it_at_load():
    dynamic = run(["readelf", "--dynamic", "--program-headers", AGENT]).stdout
    assert re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic) == ["libc.so.6"]
    assert re.search(r"Flags:.* NOW.* NODELETE", dynamic)
    assert not re.search(r"^\s+TLS\s", dynamic, re.MULTILINE)


def test_the_agent_exports_only_its_entry_point():
    symbols = run(["nm", "--dynamic", "--defined-only", "--just-symbols", AGENT]).stdout
    assert symbols.split() == ["DllGetClassObject"]
