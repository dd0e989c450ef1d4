"""The least that sampling by a signal can cost: the kernel's clock, and a handler that only
returns. The programs of workloads.py have such a handler for SIGPROF."""

import contextlib
import ctypes
import fcntl
import os
import platform
import resource
import signal
import struct
from collections.abc import Iterator

PERF_EVENT_OPEN = {"x86_64": 298, "aarch64": 241}[platform.machine()]
SOFTWARE, CPU_CLOCK, EXCLUDE_KERNEL = 1, 0, 1 << 5
F_SETOWN_EX, F_OWNER_TID = 15, 0


def open_clock(tid: int, hertz: int) -> int:
    layout = struct.Struct("=IIQQ16xQ16x")  # the first version of perf_event_attr
    request = layout.pack(SOFTWARE, layout.size, CPU_CLOCK, 10**9 // hertz, EXCLUDE_KERNEL)
    fd: int = ctypes.CDLL(None, use_errno=True).syscall(PERF_EVENT_OPEN, request, tid, -1, -1, 0)
    if fd < 0:
        raise OSError(ctypes.get_errno(), "perf_event_open")
    return fd


@contextlib.contextmanager
def ticking(pid: int, hertz: int) -> Iterator[None]:
    """Signals each thread that the process has now, as it uses the CPU."""
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    with contextlib.ExitStack() as stack:
        for tid in map(int, os.listdir(f"/proc/{pid}/task")):
            with contextlib.suppress(ProcessLookupError):
                fd = open_clock(tid, hertz)
                stack.callback(os.close, fd)
                fcntl.fcntl(fd, F_SETOWN_EX, struct.pack("ii", F_OWNER_TID, tid))
                fcntl.fcntl(fd, fcntl.F_SETSIG, signal.SIGPROF)
                fcntl.fcntl(fd, fcntl.F_SETFL, os.O_ASYNC)
        yield
