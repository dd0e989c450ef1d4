"""Runs `cameo report` on a recording whose contents are known, and reads what it prints."""

import re

from harness.paths import CAMEO
from harness.process import run
from harness.recording import MS


def report(path, *options, status=0):
    return run([CAMEO, "report", path, *options], status=status)


def collapsed(path, *options):
    lines = report(path, "-f", "collapsed", *options).stdout.splitlines()
    return {stack: int(value) // MS for stack, value in (line.rsplit(" ", 1) for line in lines)}


def rows(text):
    """Each row's two shares, and its name with its indentation."""
    row = r"^ *([\d.]+)% +[\d.]+ \w+ +([\d.]+)%(?: +[\d.]+ \w+)?  (.*)$"
    return [(float(a), float(b), name) for a, b, name in re.findall(row, text, re.M)]
