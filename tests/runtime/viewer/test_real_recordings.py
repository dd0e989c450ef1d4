"""The diff gate and the exports, on recordings of a real program."""

import re

import pytest

from harness.paths import CAMEO
from harness.process import Running, run
from harness.readers import cameo_top, pprof, pprof_top
from harness.record import attached, record_command

pytestmark = pytest.mark.runtimes(10)


@pytest.mark.slow
def test_the_gate_passes_a_second_run_and_fails_a_regression(app, tmp_path):
    first, second, slower = (tmp_path / name for name in ("first", "second", "slower"))
    for path, extra in [(first, 0), (second, 0), (slower, 10)]:
        run([*record_command(path, "-F", 1000), "--", *app("Regression", extra)])
    gate = ["--fail-above", 5, "--include", "Program.Main"]  # the runtime's start takes no set time
    run([CAMEO, "diff", first, second, *gate])
    done = run([CAMEO, "diff", first, slower, *gate], status=1)
    assert "failed: Program.Save() grew" in done.stderr
    share, name = re.search(r"Grew\n *\+(\S+)%.* (\S+)\n", done.stdout).groups()
    assert name == "Program.Save()" and 7 < float(share) < 13


@pytest.mark.slow
def test_the_page_and_pprof_agree_with_the_report(app, page, export, tmp_path):
    recording = tmp_path / "app.cameo"
    run([CAMEO, "record", "-F", 1000, "-o", recording, "--", *app("Regression", 0)])
    ours = cameo_top(recording)
    assert ours[:3] == ["Program.Parse()", "Program.Draw()", "Program.Save()"]

    path = export(recording, "app.pb.gz")
    theirs = pprof_top(path, "ns")
    self_of = {name: flat for name, flat, _ in theirs}
    # The two order equal rows differently.
    assert [self_of[name] for name in ours[:10]] == [flat for _, flat, _ in theirs[:10]]
    assert re.search(r"Program.Parse\(\) \S+/Program.cs:2[89]\n", pprof(path, "-top", "-lines"))

    page.load(tmp_path / "app.html")
    share = float(re.search(r"\((.*)%", page.search("Program.Parse("))[1])
    total = next(cum for name, _, cum in theirs if name == ours[0])
    assert share == pytest.approx(100 * total / sum(self_of.values()), abs=0.06)


@pytest.mark.slow
def test_a_real_requests_own_profile_is_as_long_as_the_request(app, page, export, tmp_path):
    recording = tmp_path / "service.cameo"
    with Running(app("TimedRequests")) as service:
        service.send("1")
        service.expect("done")
        with attached(service.pid, recording, "-e", "request"):
            service.send("8")
            service.expect("done")
    page.load(export(recording, "requests.html", "--route", "GET /steps"))
    assert page.rows("#route-table")[0][:3] == ["GET /steps", "100.0%", "8"]
    length = page.rows("#request-table")[4][0]
    page.click("#request-table tbody tr:nth-child(5)")
    assert page.text("#total") == length
    assert "at Program.Steps (Program.cs:" in page.text("#open-request .places")
    for frame in ("Program.Steps", "[await]", "[waiting]"):
        assert page.search(frame).startswith("Matched")
