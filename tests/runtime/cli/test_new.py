"""`cameo new`. The tutorial's test builds and runs what it writes."""

import re
import uuid

import pytest

from cli.support import assert_explained, cameo, newest
from harness.paths import BUILD, ROOT
from harness.process import run

GUID = re.compile(r'(?<=CAMEO_PROFILER\(")[^"]+')


def test_it_writes_the_walk_through_with_a_fresh_guid(tmp_path):
    example = (ROOT / "examples/assembly_loads/assembly_loads.c").read_text()
    guids = {GUID.search(example)[0]}
    for name in ("one", "two"):
        assert not cameo("new", f"{tmp_path}/{name}/").stdout
        source = (tmp_path / name / f"{name}.c").read_text()
        assert GUID.sub("", source) == GUID.sub("", example)
        assert uuid.UUID(GUID.search(source)[0]).version == 4
        guids.add(GUID.search(source)[0])
    assert len(guids) == 3


@pytest.mark.parametrize("existing", ["hello.c", "CMakeLists.txt"])
def test_it_never_overwrites_and_leaves_no_partial_project(tmp_path, existing):
    (tmp_path / "hello").mkdir()
    (tmp_path / "hello" / existing).write_text("mine")
    assert_explained(cameo("new", "hello", cwd=tmp_path, status=1), "never overwrites", "name")
    assert {it.name: it.read_text() for it in (tmp_path / "hello").iterdir()} == {existing: "mine"}


@pytest.mark.parametrize("name", ["", ".", "..", "a;b", "$x", "a\nb", "x" * 101])
def test_names_that_cannot_work(tmp_path, name):
    assert_explained(cameo("new", name, cwd=tmp_path, status=2), "cannot be the name", "letters")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@newest
@pytest.mark.parametrize("name", ["test", "мой профайлер"])
def test_an_installed_cameo_that_has_been_moved(app, tmp_path, name):
    run(["cmake", "--install", BUILD, "--prefix", tmp_path / "prefix"])
    installed = (tmp_path / "prefix").rename(tmp_path / "moved here") / "bin/cameo"
    (tmp_path / "link").symlink_to(installed)
    run([tmp_path / "link", "new", name], cwd=tmp_path)
    project = tmp_path / name
    assert "moved here/lib/cmake/cameo" in (project / "CMakeLists.txt").read_text()
    run(["sh", "-c", "cmake -B build && cmake --build build"], cwd=project)
    done = run([installed, "run", f"build/lib{name}.so", "--", *app("hello")], cwd=project)
    assert "AssemblyLoadFinished: hello\n" in done.stdout
