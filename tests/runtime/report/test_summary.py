"""The summary that ends `cameo record`, and the two views, on real async programs."""

import re

import pytest

from harness.paths import ROOT
from harness.process import Running
from harness.record import Profile, attached, eventually, record

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]


def line_of(text, path):
    lines = (ROOT / path).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def paths_to(profile, method):
    """The frames above the innermost `method` of each stack that has it."""
    return {
        tuple(frames[: max(i for i, frame in enumerate(frames) if method in frame)])
        for frames, _ in profile.stacks
        if any(method in frame for frame in frames)
    }


def test_one_recording_has_both_views_of_a_helper_that_is_never_suspended(app, tmp_path):
    logical = record(app("Awaiters", "Synchronous:300"), tmp_path, "--physical", "-F", 500)
    assert not re.search(r"async:|\.cs:\d", logical.stderr)
    (path,) = (it for it in paths_to(logical, "Job.Step") if "Program.First(" in "".join(it))
    assert path[-3:] == (
        "Awaiters.Program.First(...)",
        "Awaiters.Shapes.Synchronous(...)",
        "Awaiters.Shapes.SynchronousHelper(...)",
    )
    physical = Profile(logical.path, "--physical")
    assert physical.total == logical.total
    assert physical.time_in("Job.Step") == logical.time_in("Job.Step")
    for path in paths_to(physical, "Job.Step"):
        assert "Awaiters.Shapes.SynchronousHelper(Awaiters.Job)" in path
        assert "Awaiters.Program.First(...)" not in path


def test_cpu_alone_names_a_services_routes_and_lines(app, tmp_path):
    path = tmp_path / "shop.cameo"
    with Running(app("shop")) as shop:
        shop.expect("The shop is open")
        with attached(shop.pid, path, "-F", 500) as cameo:
            eventually(lambda: Profile(path, "--route", "product").time_in("CountLikes") > 50e6)
    summary = re.sub(r"\s+", " ", " ".join(cameo.lines))
    line = line_of("Regex.Count", "examples/shop/Pages.cs")
    site = rf"Reviews.CountLikes\(...\) at Pages.cs:{line}\b[^;]*; for [^;]*?GET /product/{{item}}"
    assert re.search(site, summary), summary
    assert re.search(r"Total Route .*GET /compare/\{left}/\{right}", summary)
    assert "async samples followed" in summary and "record with -e request" in summary
