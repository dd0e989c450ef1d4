"""Drives tests/fault_injection/inject.c, and says which of the product's requests it has refused."""

import itertools
import re
import struct

from harness.paths import BUILD
from harness.process import run

CAMEO = BUILD / "starve/bin/cameo"
FEED, ONCE, FROM_THEN_ON, LIST, STALL = range(5)

HEADER, PLACE, MOST_PLACES = struct.Struct("3I"), struct.Struct("4I"), 8192


def library(name):
    return BUILD / f"starve/lib/lib{name}.so"


class Starver:
    """The file that a starved library shares with the test."""

    def __init__(self, name, folder):
        self.library = library(name)
        self.path = folder / "places"
        self.path.write_bytes(bytes(HEADER.size + MOST_PLACES * PLACE.size))
        self.env = {"STARVE": self.path}

    def set_mode(self, mode):
        with open(self.path, "r+b") as file:
            file.write(struct.pack("2I", mode, False))

    @property
    def has_chosen(self):
        return HEADER.unpack_from(self.path.read_bytes())[1]

    @property
    def places(self):
        """The callers of each request that was refused, in order."""
        data = self.path.read_bytes()
        count = HEADER.unpack_from(data)[2]
        return list(itertools.islice(PLACE.iter_unpack(data[HEADER.size :]), count))

    def set_places(self, places):
        with open(self.path, "r+b") as file:
            file.write(HEADER.pack(FEED, False, len(places)))
            file.writelines(PLACE.pack(*it) for it in places)

    def refuse_each(self, mode, trial):
        """Repeats `trial` until it has nothing new to refuse. Returns what went wrong."""
        self.set_mode(FEED)
        trial()
        problems = []
        while True:
            before = len(self.places)
            self.set_mode(mode)
            try:
                trial()
            except Exception as error:
                where = [it for place in self.places[before:] for it in place if it]
                problems.append(f"{' < '.join(lines_of(self.library, where))}: {error!s:.1500}")
                print(problems[-1], flush=True)
            if len(self.places) == before:
                return problems


def lines_of(path, return_addresses):
    addresses = "".join(f"{it - 1:x}\n" for it in return_addresses)
    lines = run(["addr2line", "-e", path], stdin=addresses).stdout.splitlines()
    return [re.sub(r".*/(?=(src|tests|examples)/)", "", line.split()[0]) for line in lines]


def sites(path, places):
    """The lines of src/ that make a request, and those of them that are in `places`."""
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
    reached = [tail_requests.get(callees.get(it[0]), it[0]) for it in places]
    every = [*requests, *tail_requests.values(), *reached]
    return [
        {it for it in lines_of(path, some) if it.startswith("src/")} for some in (every, reached)
    ]
