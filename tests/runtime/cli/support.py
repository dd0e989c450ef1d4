"""What the tests of the command share."""

import re
import shutil
import subprocess

import pytest

from harness.paths import BUILD, CAMEO, NATIVE, ROOT, profiler
from harness.process import run

MOCK = profiler("mock")
MOCK_GUID = "0bed1e27-3c41-4f0a-9d55-7a6b8c9d0e1f"
FOREIGN = NATIVE / "libforeign_profiler.so"
FOREIGN_GUID = "01020304-0506-0708-090a-0b0c0d0e0f10"
NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]

newest = pytest.mark.runtimes(10)


def cameo(*arguments, **options):
    return run([CAMEO, *arguments], **options)


def assert_explained(done, cause, fix):
    """One error, whose cause and fix hold these words, and a status that is not zero."""
    assert done.returncode != 0
    errors = re.findall(r"^cameo: error: (.*)\n  fix: (.*)$", done.stderr, re.MULTILINE)
    assert len(errors) == 1, done.stderr
    assert cause in errors[0][0], done.stderr
    assert fix in errors[0][1], done.stderr


def need_wrapper(*wrapper):
    """Skips the test unless a command can be run under `wrapper`, which it returns."""
    found = shutil.which(wrapper[0])
    if not found or subprocess.run([*wrapper, "true"], capture_output=True).returncode != 0:
        pytest.skip(f"this system does not allow: {' '.join(wrapper)}")
    return list(wrapper)


def own_copy(library, folder):
    """cameo notices any process that opens the library, so tests in parallel need one each."""
    return shutil.copy(library, folder)


def for_another_cpu(folder):
    library = folder / "libother.so"
    image = bytearray(MOCK.read_bytes())
    x64, arm64 = 62, 183
    image[18] = arm64 if image[18] == x64 else x64
    library.write_bytes(image)
    return library


def profiler_that_needs(soname, folder):
    """A kit profiler that needs a library which the system lacks."""
    stub, library = folder / "stub.so", folder / "libdependent.so"
    run(["cc", "-shared", "-xc", "-", "-o", stub, f"-Wl,-soname,{soname}"], stdin="int stub;")
    source = ROOT / "tests/profilers/mock.c"
    inputs = [
        f"-I{ROOT}/include",
        source,
        BUILD / "lib/libcameo.a",
        "-lc",
        "-Wl,--no-as-needed",
        stub,
    ]
    run(["cc", "-shared", "-fPIC", "-o", library, *inputs])
    return library


def fake_native_aot(folder):
    """A C program with the section that marks NativeAOT's output. It waits for its input to end."""
    source = """
        #include <stdio.h>
        __attribute__((section("__managedcode"))) int main(void)
        { puts("ready"); fflush(stdout); return getchar() != EOF; }"""
    run(["cc", "-xc", "-", "-o", folder / "aot"], stdin=source)
    return folder / "aot"
