"""The kit with Windows's compilers, headers and older runtime; and the zip, as a user gets it."""

import re
import zipfile

import pytest

from cli.support import cameo, newest
from harness.paths import NATIVE, ROOT, TOOLS, example, profiler
from harness.process import run

INCLUDE = f"-I{ROOT}/include"
PROFILER = """
#include <cameo.h>
static cameo_hr on_module(cameo_scope *s, cameo_module_id id, cameo_hr status)
{
    CAMEO_CHECK(status);
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, id));
    CAMEO_LET(cameo_type_def_list, types, cameo_md_enum_type_defs(s, md));
    CAMEO_FOR_EACH (cameo_type_def, type, types)
        CAMEO_CHECK(cameo_token_name(s, id, CAMEO_TOKEN(type)).hr);
    return CAMEO_OK;
}
CAMEO_PROFILER("6b1f3c52-9d0e-4a77-8c21-5e4d7a90b3f6", .module_load_finished = on_module);
"""


def test_the_headers_compile_as_clang_cl_reads_them(tmp_path):
    """Clang in MSVC's dialect, with its macros and none of GCC's. It is not MSVC itself."""
    headers = "".join(f'#include "{it}"\n' for it in sorted((ROOT / "include").rglob("*.h")))
    check = "#if defined(__GNUC__) || !defined(_MSC_VER)\n#error not MSVC's dialect\n#endif\n"
    (tmp_path / "p.c").write_text(check + headers + PROFILER)
    flags = ["/std:c11", "/W4", "/WX", "/clang:-pedantic", "/clang:-ffreestanding", INCLUDE]
    run(["clang", "--driver-mode=cl", *flags, "/c", "p.c"], cwd=tmp_path)
    assert b"/EXPORT:DllGetClassObject=" in (tmp_path / "p.obj").read_bytes()


@pytest.mark.parametrize("order", [("windows.h", "cameo.h"), ("cameo.h", "windows.h")], ids=str)
def test_the_headers_agree_with_the_whole_of_windows_h(order):
    source = "".join(f"#include <{header}>\n" for header in order) + PROFILER
    flags = ["-Wall", "-Wextra", "-Werror", "-fsyntax-only", INCLUDE, "-xc", "-"]
    run(["x86_64-w64-mingw32-gcc", *flags], stdin=source)


@pytest.mark.parametrize("version", [3, 4, 5, 7])
def test_a_mock_of_dotnet_framework_loads_a_profiler(version, tmp_path):
    def under(library):
        variables = cameo("env", library, "--framework", "--shell", "cmd").stdout
        host = f"Z:{NATIVE}/framework.exe".replace("/", "\\")
        (tmp_path / "go.cmd").write_text(f'@echo off\n{variables}"{host}" {version}\n')
        return run(["cmd.exe", "/c", "go.cmd"], cwd=tmp_path).stdout.splitlines()

    first, status, *rest = under(example("assembly_loads"))
    assert first == f"Initialize: ICorProfilerInfo{version}"
    if version >= 5:
        assert (status, rest) == ("status 0 mask 8", ["Shutdown"])
    else:  # the example itself asks for 5
        assert re.fullmatch("status [89a-f][0-9a-f]{7} mask 0", status)
    assert under(example("class_loads")) == ["status 0 mask 2"]  # derived from its callback
    assert under(profiler("stacks")) == ["status 0 mask 10000000"]  # added in its initialize


def imports_and_exports(binary):
    text = run(["x86_64-w64-mingw32-objdump", "-p", binary]).stdout
    exports = re.findall(r"^\t\[ *\d+\] (\w+)$", text, re.MULTILINE)
    return {name.lower() for name in re.findall(r"DLL Name: (\S+)", text)}, exports


@newest
def test_the_zip_runs_the_walk_through(app, tmp_path):
    hello = [TOOLS / "windows/10/dotnet/dotnet.exe", *app("hello")[1:]]
    archive = run([ROOT / "scripts/package-windows", tmp_path], timeout=900).stdout.splitlines()[-1]
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(tmp_path / "Program Fïles")
    (home,) = (tmp_path / "Program Fïles").iterdir()
    command, project = home / "bin/cameo.exe", tmp_path / "hello"
    for file in home.rglob("*"):
        assert file.is_dir() or str(ROOT / "build").encode() not in file.read_bytes(), file

    assert "build/libhello.dll" in run([command, "new", "hello"], cwd=tmp_path).stderr
    # A compiler that runs on Linux builds it, so the hint that `new` wrote, on drive Z, is no use.
    toolchain = ["--toolchain", ROOT / "cmake/windows-x64.cmake", f"-DCMAKE_PREFIX_PATH={home}"]
    run(["cmake", "-B", "build", "-G", "Ninja", *toolchain], cwd=project)
    run(["cmake", "--build", "build"], cwd=project)
    done = run([command, "run", "build/libhello.dll", "--", *hello], cwd=project)
    assert done.stdout.startswith("Initialize: ICorProfilerInfo15\n")
    assert "AssemblyLoadFinished: hello\n" in done.stdout
    assert (done.stdout.splitlines()[-2:], done.stderr) == (["Hello, World!", "Shutdown"], "")
    assert "System.Console" in run([command, "trace", "--", *hello]).stderr

    system, entry = {"kernel32.dll", "msvcrt.dll"}, ["DllGetClassObject"]
    assert imports_and_exports(project / "build/libhello.dll") == (system, entry)
    assert imports_and_exports(home / "lib/libcameo-agent.dll") == (
        system | {"advapi32.dll"},
        entry,
    )
