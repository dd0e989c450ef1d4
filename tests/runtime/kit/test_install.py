"""The kit is usable from outside the checkout: pkg-config, find_package and FetchContent."""

import shlex
import shutil

import pytest

from harness.paths import BUILD, ROOT
from harness.process import profiler_environment, run

pytestmark = [pytest.mark.linux, pytest.mark.runtimes(10)]
SOURCE = ROOT / "examples/assembly_loads/assembly_loads.c"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installed tree that has been moved since."""
    folder = tmp_path_factory.mktemp("install")
    run(["cmake", "--install", BUILD, "--prefix", folder / "first"])
    return (folder / "first").rename(folder / "moved")


def assert_profiles(library, app):
    done = run(app("hello"), env=profiler_environment(library))
    assert "AssemblyLoadFinished: hello\n" in done.stdout


def build_with_cmake(folder, lines, *options, sources="mine.c"):
    shutil.copy(SOURCE, folder / "mine.c")
    head = ["cmake_minimum_required(VERSION 3.21)", "project(mine C)"]
    text = "\n".join([*head, *lines, f"cameo_add_profiler(mine {sources})", ""])
    (folder / "CMakeLists.txt").write_text(text)
    run(["cmake", "-S", folder, "-B", folder / "build", *options])
    run(["cmake", "--build", folder / "build"])
    return folder / "build/libmine.so"


def pkg_config(prefix):
    env = {"PKG_CONFIG_PATH": prefix / "lib/pkgconfig"}
    return shlex.split(run(["pkg-config", "--cflags", "--libs", "cameo"], env=env).stdout)


def test_pkg_config(prefix, app, tmp_path):
    flags = pkg_config(prefix)
    assert str(ROOT) not in " ".join(flags)
    run(["cc", "-shared", "-fPIC", SOURCE, *flags, "-o", tmp_path / "libmine.so"])
    assert_profiles(tmp_path / "libmine.so", app)


def test_find_package(prefix, app, tmp_path):
    lines = ["find_package(cameo 0.1 REQUIRED)"]
    assert_profiles(build_with_cmake(tmp_path, lines, f"-DCMAKE_PREFIX_PATH={prefix}"), app)


TALLY = """
#include <map>
#include <string>
std::map<std::string, int> counts;
extern "C" int tally(const char *name) { return ++counts[name]; }
extern "C" __attribute__((visibility("default"))) int marked(const char *n) { return tally(n); }
"""


@pytest.mark.slow
@pytest.mark.parametrize("builder", ["cmake", "pkg-config"])
def test_a_profiler_with_cxx_in_it_exports_only_what_is_marked(prefix, tmp_path, builder):
    tally, library = tmp_path / "tally.cpp", tmp_path / "libmine.so"
    tally.write_text(TALLY)
    if builder == "cmake":
        lines = ["enable_language(CXX)", "find_package(cameo REQUIRED)"]
        library = build_with_cmake(
            tmp_path, lines, f"-DCMAKE_PREFIX_PATH={prefix}", sources="mine.c tally.cpp"
        )
    else:
        run(
            [
                "cc",
                "-shared",
                "-fPIC",
                SOURCE,
                tally,
                *pkg_config(prefix),
                "-lstdc++",
                "-o",
                library,
            ]
        )
    exported = run(["nm", "--dynamic", "--defined-only", "--just-symbols", library]).stdout
    assert sorted(exported.split()) == ["DllGetClassObject", "marked"]


def test_the_installed_command_finds_its_agent(prefix, app, tmp_path):
    run([prefix / "bin/cameo", "record", "-o", tmp_path / "a.cameo", "--", *app("hello")])
    assert (tmp_path / "a.cameo").stat().st_size > 0
    assert (prefix / "share/man/man1/cameo.1").is_file()


@pytest.mark.slow
def test_fetch_content_builds_the_kit_alone(app, tmp_path):
    # A repository of the working tree, so that the test holds for changes not yet committed.
    origin = tmp_path / "origin"
    for part in ("cmake", "include", "src"):
        shutil.copytree(ROOT / part, origin / part)
    shutil.copy(ROOT / "CMakeLists.txt", origin)
    git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    run([*git, "init", "--initial-branch=main"])
    run([*git, "add", "."])
    run([*git, "-c", "commit.gpgsign=false", "commit", "--message=test"])

    lines = [
        "include(FetchContent)",
        f"FetchContent_Declare(cameo GIT_REPOSITORY {origin.as_uri()} GIT_TAG main)",
        "FetchContent_MakeAvailable(cameo)",
    ]
    library = build_with_cmake(tmp_path, lines, "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
    assert_profiles(library, app)
