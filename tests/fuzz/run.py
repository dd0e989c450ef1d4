"""`make fuzz`: builds the fuzz targets, and runs one at a time for a measured CPU time."""

import argparse
import hashlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import seeds

from harness.paths import ROOT
from harness.process import cpu_seconds

WORK = ROOT / "build/fuzz"
LIMITS = ["-rss_limit_mb=1024", "-malloc_limit_mb=64", "-timeout=10"]
QUIET = "-close_fd_mask=2"  # what a target says of bad input; findings are still printed


@dataclass(frozen=True)
class Target:
    longest: int  # input, in bytes
    sources: str  # what it is meant to cover: patterns under src/


TARGETS = {
    "recording": Target(4096, "recording/reader.c report/[elmt]*/*.c"),
    "heap": Target(4096, "report/heap/*.c report/*/*heap*.c report/export/gcdump.c"),
    "eh_frame": Target(512, "agent/unwind/eh_frame.c agent/unwind/cfi*.c"),
    "pe": Target(
        1 << 19, "util/pe.c agent/code/ready_to_run.c agent/unwind/pdata.c agent/unwind/pdata_x64.c"
    ),
    "pdb": Target(16384, "report/symbols/[amp]*.c util/pe.c"),
    "signature": Target(1024, "kit/signature/*.c"),
    "il": Target(2048, "kit/il/*code.c kit/il/check*.c kit/il/wrap.c agent/code/il_outline.c"),
    "event": Target(1024, "kit/events/[dfl]*.c agent/code/inline_tree.c agent/base/payload.h"),
    "reply": Target(2200, "cli/process/diagnostics_linux.c cli/load/attach_message.c"),
    "segment_merge": Target(8192, "report/load/segment_merge.c"),
    "frame": Target(256, "agent/unwind/[ip]*_x64.c"),
    "frame_arm64": Target(33, "agent/unwind/pdata_arm64.c"),
    "il_text": Target(1024, "kit/il/syntax.c kit/il/lexer.c"),
    "text": Target(
        256, "report/symbols/csharp_demangle.c agent/sources/options.c util/*.c kit/base/text.c"
    ),
    "binary": Target(4096, "cli/base/binary.c util/pe.c"),
    "trace": Target(512, "ipc/trace_ring.c cli/trace/log.c"),
}


def build(preset: str, name: str) -> Path:
    folder = ROOT / "build" / preset
    if not (folder / "build.ninja").exists():
        subprocess.run(["cmake", "--preset", preset], cwd=ROOT, check=True)
    done = subprocess.run(
        ["cmake", "--build", folder, "--target", f"{name}_fuzz"], capture_output=True, text=True
    )
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    return folder / "targets" / f"{name}_fuzz"


def corpus(name: str) -> Path:
    """The seeds, and what earlier runs have added to them."""
    folder = WORK / "corpus" / name
    folder.mkdir(parents=True, exist_ok=True)
    for seed in getattr(seeds, name)():
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    return folder


def fuzz(name: str, seconds: float) -> bool:
    """libFuzzer's own limit is on the clock, which would cut a busy machine's run short."""
    program, log = build("fuzz", name), WORK / f"{name}.log"
    options = [f"-max_len={TARGETS[name].longest}", f"-artifact_prefix={WORK}/{name}-"]
    command = [str(program), *LIMITS, QUIET, *options, "-print_final_stats=1", str(corpus(name))]
    with (
        log.open("w") as output,
        tempfile.TemporaryDirectory() as scratch,  # libFuzzer ends with no clean-up
        subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | {"TMPDIR": scratch}
        ) as fuzzer,
    ):
        spent = 0.0
        while fuzzer.poll() is None:
            spent = cpu_seconds(fuzzer.pid)
            if spent >= seconds:
                fuzzer.send_signal(signal.SIGUSR1)  # stop after this input
            time.sleep(0.2)
    text = log.read_text(errors="replace")
    if fuzzer.returncode != 0:
        story = [
            line
            for line in text.splitlines()
            if not re.match(r"#\d+\t|INFO|stat::|\tNEW_FUNC", line)
        ]
        print(*(line[:200] for line in story[:20]), sep="\n")
        found = "".join(re.findall(r"Test unit written to (.*)", text))
        print(f"{name}: FAILED after {spent:.0f} s; see {log}. To repeat it: {program} {found}")
        return False
    stats = dict(re.findall(r"stat::(\w+): *(\d+)", text))
    inputs, memory = int(stats["number_of_executed_units"]), stats["peak_rss_mb"]
    print(f"{name}: {inputs:,} inputs in {spent:.0f} s of CPU, in at most {memory} MB")
    return True


def show_coverage(name: str) -> None:
    program = build("fuzz-coverage", name)
    raw, profile = program.with_suffix(".profraw"), program.with_suffix(".profdata")
    environment = os.environ | {"LLVM_PROFILE_FILE": str(raw)}
    replay = [str(program), "-runs=0", str(corpus(name))]
    subprocess.run(replay, env=environment, capture_output=True, check=True)
    subprocess.run(["llvm-profdata", "merge", "-o", profile, raw], check=True)
    show = ["llvm-cov", "show", "-show-instantiations=false", f"-instr-profile={profile}", program]
    listing = program.with_suffix(".txt")
    listing.write_bytes(subprocess.check_output(show))
    wanted = {file for it in TARGETS[name].sources.split() for file in (ROOT / "src").glob(it)}
    counts = [
        count
        for path, lines in re.findall(r"^(/.*):\n((?: .*\n)*)", listing.read_text(), re.M)
        if Path(path).resolve() in wanted
        for count in re.findall(r"^ *\d+\| *([^ |]+)\|", lines, re.M)
    ]
    print(
        f"{name}: {1 - counts.count('0') / len(counts):.0%} of {len(counts)} lines; see {listing}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of: {' '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=float, default=300, help="of CPU for each (default: 300)")
    parser.add_argument(
        "--coverage", action="store_true", help="only show what the inputs found so far cover"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"no target {' '.join(unknown)}; choose from: {' '.join(TARGETS)}")
    passed = True
    for name in arguments.targets or TARGETS:
        if arguments.coverage:
            show_coverage(name)
        else:
            passed &= fuzz(name, arguments.seconds)
        sys.stdout.flush()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
