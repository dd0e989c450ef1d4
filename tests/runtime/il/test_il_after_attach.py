"""After an attach, too, an edit takes effect or its call fails; and a listing never crashes."""

import pytest

from harness.paths import CAMEO, profiler
from harness.process import Running, run

pytestmark = [pytest.mark.linux, pytest.mark.every_runtime]


def lines_after_attach(app, *options):
    with Running(app("AfterAttach")) as program:
        program.expect("ready")
        run([CAMEO, "attach", profiler("after_attach"), program.pid, *options])
        program.send("go")
        program.expect("done")
        assert program.finish() == 0
        return [line.strip() for line in program.lines]


def test_an_edit_takes_effect_or_fails(app):
    _, precompiled, *rest = lines_after_attach(app)
    assert "its module is precompiled" in precompiled
    assert rest == ["listed: some", "Subject: accepted", "the edit ran", "listed: some", "done"]


@pytest.mark.runtimes(8)
def test_rejit_ids_are_refused_once_a_module_has_unloaded(app):
    before, after = (it for it in lines_after_attach(app, "--data", "rejit") if "listed" in it)
    assert before == "listed: some" and "RUNTIME_TOO_OLD" in after
