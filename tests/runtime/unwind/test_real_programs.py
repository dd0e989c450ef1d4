"""Whole, named stacks that add up, on the C# compiler and on an ASP.NET Core server."""

import contextlib
import http.client

import pytest

from harness import apps, dotnet
from harness.process import Running
from harness.record import Profile, attached, record, record_command
from harness.stacks import UNKNOWN, reaches_root, share, worst


def check(path, *expected):
    profile = Profile(path, "--physical")
    rooted = share(profile, reaches_root)
    unknown = share(profile, lambda frames: UNKNOWN in frames)
    print(
        f"root {rooted:.2f}%, unknown {unknown:.2f}%, {profile.total / profile.os_time:.3f} of OS"
    )
    assert rooted >= 99.5, worst(profile, lambda frames: not reaches_root(frames))
    assert unknown <= 0.5, worst(profile, lambda frames: UNKNOWN in frames)
    assert profile.total == pytest.approx(profile.os_time, rel=0.05)
    for name in expected:
        assert profile.time_in(name) > 0


@pytest.mark.slow
def test_the_compiler(clock, tmp_path):
    source = tmp_path / "Records.cs"
    source.write_text(
        "".join(f"public record R{i}(int A, string B, double C);\n" for i in range(1000))
    )
    options = apps.compiler_options([source], dotnet.runtime(10))
    command = [*dotnet.csc(), "-noconfig", "-t:library", f"-out:{tmp_path}/Records.dll", *options]
    profile = record(command, tmp_path, *clock, "-F", 1000)
    check(profile.path, "CSharp.MethodCompiler", "libclrjit.so")


def load(port, rounds):
    with contextlib.ExitStack() as stack:
        clients = [
            http.client.HTTPConnection("127.0.0.1", int(port), timeout=120) for _ in range(8)
        ]
        for client in clients:
            stack.callback(client.close)
        for _ in range(rounds):
            for client in clients:
                client.request("GET", "/orders/200")
            for client in clients:
                assert b"order 199" in client.getresponse().read()


@pytest.mark.slow
@pytest.mark.every_clock
@pytest.mark.runtimes(10)
def test_a_server_from_its_start(app, clock, tmp_path):
    path = tmp_path / "server.cameo"
    with Running([*record_command(path, *clock, "-F", 1000), "--", *app("Service")]) as server:
        load(server.expect("listening").split()[1], 300)
        assert server.finish() == 0
    check(path, "Kestrel", "System.Text.Json")


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_a_server_that_is_already_running(app, tmp_path):
    path = tmp_path / "server.cameo"
    with Running(app("Service")) as server:
        port = server.expect("listening").split()[1]
        load(port, 30)
        with attached(server.pid, path, "-F", 1000):
            load(port, 300)
        assert server.finish() == 0
    check(path, "Kestrel", "System.Text.Json")
