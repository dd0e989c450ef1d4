"""What `-e request` says of a real service agrees with what the service measured."""

import pytest

from harness.apps import sources_of
from harness.process import Running
from harness.record import attached
from harness.reports import report
from harness.request_tables import explained_routes, milliseconds, routes, slowest_requests

COUNT = 20
IMPLIED = "wall:", "alloc:", "await:"


def line_of(comment):
    lines = sources_of("TimedRequests")[0].read_text().splitlines()
    return next(n for n, line in enumerate(lines, 1) if line.endswith(f"// {comment}"))


@pytest.mark.slow
@pytest.mark.runtimes(8, 9, 10)
def test_a_routes_figures_are_those_that_the_program_measured(app, tmp_path):
    path = tmp_path / "a.cameo"
    with Running(app("TimedRequests")) as service:
        service.send("1")
        service.expect("done")
        with attached(service.pid, path, "-e", "request,alloc") as cameo:
            service.send(str(COUNT))
            length, cpu, awaited, blocked, size = map(float, service.expect("done").split()[1:])

    assert [line.split(":")[0] for line in cameo.lines if line.startswith(IMPLIED)] == ["alloc"]
    whole = report(path, "-e", "request").stdout
    assert sum(slowest_requests(whole)[0].kinds.values()) == pytest.approx(100, abs=3)
    for text in whole, "\n".join(cameo.lines):
        row, time = routes(text)["GET /steps"], explained_routes(text)["GET /steps"]
        assert (row["count"], row["errors"]) == (str(COUNT), "0")
        assert milliseconds(time.heading.split(": ")[1].removesuffix(" on average")) == (
            pytest.approx(length, rel=0.1)
        )
        assert milliseconds(row["cpu"]) == pytest.approx(cpu, rel=0.2)
        assert float(row["alloc"].removesuffix(" MB")) * 1e6 == pytest.approx(size, rel=0.2)
        steps = "at Program.Steps (Program.cs:{})"
        for start, measured in [
            ("awaiting " + steps.format(line_of("awaits")), awaited),
            ("blocked " + steps.format(line_of("blocks")), blocked),
        ]:
            sampled = sum(ms for place, ms in time.places.items() if place.startswith(start))
            assert sampled == pytest.approx(measured, rel=0.2), text
