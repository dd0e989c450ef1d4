"""`live` says how large its samples are, which is what `cameo diff` takes its noise from."""

import re

import pytest

from harness.paths import CAMEO
from harness.process import run
from harness.readers import pprof


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_the_period_of_live_grows_when_allocations_are_downsampled(launch, tmp_path):
    recorded = launch("alloc,live", "AllocateSmall:2000", "Keep:100")
    path, exported = recorded["live"].path, tmp_path / "live.pb.gz"
    drawn = run([CAMEO, "report", path, "-e", "alloc", "--include", "KeepObjects"]).stdout
    samples = int(re.search(r" in ([\d,]+) samples", drawn)[1].replace(",", ""))
    mean = recorded["alloc"].time_in("KeepObjects") / samples

    run([CAMEO, "report", path, "-e", "live", "-o", exported])
    period = int(re.search(r"Period: (\d+)", pprof(exported, "-raw"))[1])
    assert period > 0.8 * mean
