"""Drives tests/fault_injection/inject.c, and lists the product's requests that it refused."""

import itertools
import re
import struct

from harness.paths import BUILD
from harness.process import run

CAMEO = BUILD / "fault_injection/bin/cameo"
PASS_THROUGH, ONCE, FROM_THEN_ON, LIST, STALL = range(5)

HEADER, SITE, MAX_SITES = struct.Struct("3I"), struct.Struct("4I"), 8192


def library(name):
    return BUILD / f"fault_injection/lib/lib{name}.so"


class Injector:
    """The file that a library with injected faults shares with the test."""

    def __init__(self, name, folder):
        self.library = library(name)
        self.path = folder / "sites"
        self.path.write_bytes(bytes(HEADER.size + MAX_SITES * SITE.size))
        self.env = {"FAULT_INJECTION_FILE": self.path}

    def set_mode(self, mode):
        with open(self.path, "r+b") as file:
            file.write(struct.pack("2I", mode, False))

    @property
    def has_chosen(self):
        return HEADER.unpack_from(self.path.read_bytes())[1]

    @property
    def sites(self):
        """The callers of each request that was refused, in order."""
        data = self.path.read_bytes()
        count = HEADER.unpack_from(data)[2]
        return list(itertools.islice(SITE.iter_unpack(data[HEADER.size :]), count))

    def set_sites(self, sites):
        with open(self.path, "r+b") as file:
            file.write(HEADER.pack(PASS_THROUGH, False, len(sites)))
            file.writelines(SITE.pack(*it) for it in sites)

    def refuse_each(self, mode, trial):
        """Repeats `trial` until it has nothing new to refuse. Returns what went wrong."""
        self.set_mode(PASS_THROUGH)
        trial()
        problems = []
        while True:
            before = len(self.sites)
            self.set_mode(mode)
            try:
                trial()
            except Exception as error:
                where = [it for site in self.sites[before:] for it in site if it]
                problems.append(f"{' < '.join(lines_of(self.library, where))}: {error!s:.1500}")
                print(problems[-1], flush=True)
            if len(self.sites) == before:
                return problems


def lines_of(path, return_addresses):
    addresses = "".join(f"{it - 1:x}\n" for it in return_addresses)
    lines = run(["addr2line", "-e", path], stdin=addresses).stdout.splitlines()
    return [re.sub(r".*/(?=(src|tests|examples)/)", "", line.split()[0]) for line in lines]


def request_lines(path, sites):
    """The lines of src/ that make a request, and those of them that are in `sites`."""
    callees, requests, tail_requests = {}, [], {}
    function = None
    code = run(["objdump", "-d", "--no-show-raw-insn", path]).stdout
    rows = re.findall(r"^(?:\w+ <(.*)>:| *(\w+):\t(\w+)(?: +\w+ <([\w.]+)>$)?)", code, re.MULTILINE)
    for (name, address, kind, callee), following in itertools.pairwise(rows):
        function = name or function
        # The handler's system calls are not requests, and are never refused.
        is_request = callee.startswith("__wrap_") and callee != "__wrap_syscall"
        if kind == "call" and following[1]:
            callees[int(following[1], 16)] = callee
            requests += [int(following[1], 16)] * is_request
        elif is_request:
            tail_requests[function] = int(address, 16) + 1
    reached = [tail_requests.get(callees.get(it[0]), it[0]) for it in sites]
    every = [*requests, *tail_requests.values(), *reached]
    return [
        {it for it in lines_of(path, some) if it.startswith("src/")} for some in (every, reached)
    ]
