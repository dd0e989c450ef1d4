"""Installs what `make package` built, and uses it. Run by `make test-packages`, not `make test`."""

import re
import tarfile
import zipfile

import pytest

from cli.support import assert_explained, need_wrapper
from cli.test_tutorial import follow_tutorial
from harness import apps, dotnet
from harness.paths import BUILD, ROOT, TOOLS
from harness.process import Running, profiler_environment, run
from harness.record import AGENT_ENVIRONMENT, ask

PACKAGES = BUILD / "packages"
VERSION = re.search(r"project\(cameo VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
QEMU = ["qemu-aarch64", "-L", TOOLS / "sysroot/debian-arm64"]
# The programs that start .NET on other platforms, and its version there.
HOSTS = {
    "musl": (BUILD / "linux-musl-x64/hosts/dotnet", 10),
    "glibc 2.17": (BUILD / "linux-x64/hosts/dotnet", 8),
    "arm64": (BUILD / "arm64/hosts/emulated/dotnet", 10),
}


def unpack(platform, folder):
    name = f"cameo-{VERSION}-{platform}"
    run(["tar", "-xf", PACKAGES / f"{name}.tar.gz", "-C", folder])
    return (folder / name).rename(folder / "moved here")


def install_tarball(folder):
    return unpack("linux-x64", folder) / "bin"


def install_deb(folder):
    deb = PACKAGES / f"cameo_{VERSION}_amd64.deb"
    run(["apt-get", "install", "--simulate", deb])  # the scratch root has none of its needs
    options = [f"--root={folder}", f"--log={folder}/log", "--force-not-root,depends,bad-path"]
    run(["dpkg", *options, "--install", deb])
    return folder / "usr/bin"


def install_tool(folder):
    options = ["--tool-path", folder / "tools", "--source", PACKAGES]
    env = {"NUGET_PACKAGES": folder / "cache"}
    run([dotnet.sdk_root() / "dotnet", "tool", "install", "cameo", *options], env=env)
    return folder / "tools"


def on(platform, *scenarios):
    host, major = HOSTS[platform]
    return [host, apps.compile_app("Recorded", dotnet.runtime(major)), *scenarios]


def assert_whole_stacks(cameo, recording, method="Recorded.Work.Spin"):
    stacks = run([*cameo, "report", recording, "-f", "collapsed"]).stdout.splitlines()
    found = [it for it in stacks if method in it]
    assert found and all("Program.Main" in it for it in found), stacks


def assert_heap_and_stacks_work(cameo, pid, snapshot):
    assert "Program.Main" in run([*cameo, "stacks", "-p", pid]).stdout
    run([*cameo, "heap", "-p", pid, "-o", snapshot])
    assert "static System." in run([*cameo, "report", snapshot]).stdout


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return unpack("linux-x64", tmp_path_factory.mktemp("tarball"))


@pytest.mark.parametrize("install", [install_tarball, install_deb, install_tool])
def test_it_runs_the_walk_through_and_records_with_the_build_tree_gone(install, tmp_path):
    hide = 'mount -t tmpfs none "$0" && exec "$@"'
    without_build = need_wrapper(
        "unshare", "--map-root-user", "--mount", "sh", "-c", hide, str(BUILD)
    )
    prefix, work = tmp_path / "prefix", tmp_path / "work"
    prefix.mkdir()
    work.mkdir()
    bin_folder = install(prefix)
    follow_tutorial(work, bin_folder, without_build)

    built = apps.compile_app("Recorded", dotnet.runtime(10))
    run(["cp", "-R", built.parent, work / "recorded"])
    cameo = [*without_build, bin_folder / "cameo"]
    program = [dotnet.runtime(10).dotnet, work / "recorded" / built.name, "Spin:300"]
    run([*cameo, "record", "-o", work / "a.cameo", "--", *program])
    assert_whole_stacks(cameo, work / "a.cameo")
    assert (work / "a.html").stat().st_size > 0

    with Running([*program[:-1], "serve"]) as server:
        server.expect("ready")
        assert_heap_and_stacks_work([bin_folder / "cameo"], server.pid, work / "heap.cameo")


def test_no_file_names_the_checkout():
    def files(package):
        if package.suffix == ".nupkg":
            with zipfile.ZipFile(package) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist())
        else:
            with tarfile.open(package) as archive:
                yield from (
                    (it.name, archive.extractfile(it).read()) for it in archive if it.isreg()
                )

    packages = [*PACKAGES.glob("*.tar.gz"), *PACKAGES.glob("*.nupkg")]
    assert len(packages) == 7
    assert [name for it in packages for name, data in files(it) if bytes(ROOT) in data] == []


@pytest.mark.parametrize("platform", ["musl", "glibc 2.17"])
def test_a_launch_picks_the_agent_that_fits(tree, platform, tmp_path):
    cameo = [tree / "bin/cameo"]
    run([*cameo, "record", "-o", tmp_path / "a.cameo", "--", *on(platform, "Spin:300")])
    assert_whole_stacks(cameo, tmp_path / "a.cameo")


@pytest.mark.parametrize("platform", HOSTS)
def test_an_attach_picks_the_agent_that_fits(tree, platform, tmp_path):
    cameo = [tree / "bin/cameo"]
    with Running(on(platform, "serve")) as program:
        program.expect("ready")
        with Running([*cameo, "record", "-o", tmp_path / "a.cameo", "-p", program.pid]) as recorder:
            recorder.expect("recording process")
            ask(program, "Spin:300")
            assert program.finish() == 0
            assert recorder.finish() == 0
    assert_whole_stacks(cameo, tmp_path / "a.cameo")


@pytest.mark.parametrize("platform", ["musl", "glibc 2.17"])
def test_heap_and_stacks_pick_the_library_that_fits(tree, platform, tmp_path):
    with Running(on(platform, "serve")) as program:
        program.expect("ready")
        assert_heap_and_stacks_work([tree / "bin/cameo"], program.pid, tmp_path / "heap.cameo")


def test_a_missing_agent_is_explained(tmp_path):
    tree = unpack("linux-x64", tmp_path)
    (tree / "lib/cameo/linux-musl-x64/libcameo-agent.so").unlink()
    done = run([tree / "bin/cameo", "trace", "--", *on("musl", "Spin:1")], status=1)
    assert_explained(done, "the program uses musl", "an agent for musl")


def test_the_musl_tarball_records_alone_and_builds_a_profiler(tree, tmp_path):
    musl = unpack("linux-musl-x64", tmp_path)
    env = {"CORECLR_PROFILER_PATH": musl / "lib/libcameo-agent.so", "CAMEO_OUTPUT": "a.cameo"}
    run(on("musl", "Spin:300"), env=AGENT_ENVIRONMENT | env, cwd=tmp_path)
    assert_whole_stacks([tree / "bin/cameo"], tmp_path / "a.cameo")

    source, library = ROOT / "examples/assembly_loads/assembly_loads.c", tmp_path / "libmine.so"
    kit = ["-I", musl / "include", musl / "lib/libcameo.a"]
    run(["musl-gcc", "-shared", "-fPIC", source, *kit, "-o", library])
    done = run(on("musl", "Spin:1"), env=profiler_environment(library))
    assert "AssemblyLoadFinished: Recorded\n" in done.stdout


@pytest.mark.parametrize("kind", ["tarball", "deb", "nupkg"])
def test_the_arm64_packages_under_qemu(kind, tmp_path):
    if kind == "tarball":
        tree = unpack("linux-arm64", tmp_path)
    elif kind == "deb":
        run(["dpkg-deb", "--extract", PACKAGES / f"cameo_{VERSION}_arm64.deb", tmp_path])
        tree = tmp_path / "usr"
    else:
        with zipfile.ZipFile(PACKAGES / f"cameo.linux-arm64.{VERSION}.nupkg") as archive:
            archive.extractall(tmp_path)
        tree = tmp_path / "tools/any/linux-arm64"
        (tree / "bin/cameo").chmod(0o755)
    cameo = [*QEMU, tree / "bin/cameo"]
    run([*cameo, "new", "hello"], cwd=tmp_path)
    compiler = "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc"
    run(["cmake", "-B", "build", compiler], cwd=tmp_path / "hello")
    run(["cmake", "--build", "build"], cwd=tmp_path / "hello")
    done = run([*cameo, "run", tmp_path / "hello/build/libhello.so", "--", *on("arm64", "Spin:1")])
    assert "AssemblyLoadFinished: Recorded\n" in done.stdout

    run([*cameo, "record", "-o", tmp_path / "a.cameo", "--", *on("arm64", "Spin:300")])
    assert_whole_stacks(cameo, tmp_path / "a.cameo")
