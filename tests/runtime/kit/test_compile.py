"""Wrong code does not compile, and the headers are strict ISO C."""

import pytest

from harness.paths import ROOT
from harness.process import run

pytestmark = pytest.mark.linux

COMPILERS = ["gcc", "clang"]

TEMPLATE = """
#include <cameo.h>
static cameo_hr on_module(cameo_scope *s, {parameter}, cameo_hr status)
{{
    {statement}
    return CAMEO_OK;
}}
CAMEO_PROFILER({guid}, .module_load_finished = on_module);
"""
RIGHT = {
    "parameter": "cameo_module_id id",
    "statement": "CAMEO_CHECK(status); CAMEO_TRY(cameo_get_module_info(s, id));",
    "guid": '"6b1f3c52-9d0e-4a77-8c21-5e4d7a90b3f6"',
}
WRONG = {
    "another kind of id": (
        {"statement": "CAMEO_TRY(cameo_get_class_id_info(s, id));"},
        "incompatible type",
    ),
    "a number for an id": (
        {"statement": "CAMEO_TRY(cameo_get_module_info(s, 1));"},
        "incompatible type",
    ),
    "another kind of token": (
        {"statement": "cameo_type_def t = (cameo_method_def){1};"},
        "initializ",
    ),
    "an id for a token": ({"statement": "cameo_token t = CAMEO_TOKEN(id);"}, "association"),
    "a status as a boolean": ({"statement": "if (status) return status;"}, "scalar"),
    "a result as a status": (
        {"statement": "CAMEO_CHECK(cameo_get_module_info(s, id));"},
        "initializ",
    ),
    "a wrong callback": ({"parameter": "cameo_class_id id", "statement": ""}, "pointer"),
    "a short GUID": ({"guid": '"6b1f3c52"'}, "36 characters"),
}


def compile_c(compiler, source, *flags, status=0):
    command = [compiler, "-std=c11", f"-I{ROOT}/include", *flags, "-S", "-o", "-", "-xc", "-"]
    return run(command, stdin=source, status=status, env={"LC_ALL": "C"}).stderr


@pytest.mark.parametrize("compiler", COMPILERS)
def test_right_code_compiles_without_a_warning(compiler):
    assert compile_c(compiler, TEMPLATE.format(**RIGHT), "-Wall", "-Wextra", "-Wpedantic") == ""


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("mistake", WRONG)
def test_wrong_code_does_not_compile_even_with_no_warning_flags(compiler, mistake):
    change, message = WRONG[mistake]
    errors = compile_c(compiler, TEMPLATE.format(**RIGHT | change), status=1)
    assert any("error" in line and message in line for line in errors.splitlines()), errors


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("call", ["cameo_get_module_info(s, id);", "cameo_force_gc(s);"])
def test_a_dropped_result_warns(compiler, call):
    assert "unused-result" in compile_c(compiler, TEMPLATE.format(**RIGHT | {"statement": call}))


def test_the_iso_spelling_needs_no_extension():
    statement = """
        CAMEO_CHECK(status);
        CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, id));
        CAMEO_LET(cameo_type_def_list, types, cameo_md_enum_type_defs(s, md));
        CAMEO_FOR_EACH (cameo_type_def, type, types)
            CAMEO_CHECK(cameo_md_get_type_def_props(s, md, type).hr);
    """
    source = TEMPLATE.format(**RIGHT | {"statement": statement})
    assert compile_c("clang", source, "-fgnuc-version=0", "-Wall", "-pedantic-errors") == ""


def test_each_header_stands_alone():
    headers = sorted((ROOT / "include").rglob("*.h"))
    assert len(headers) > 20
    flags = ["-std=c11", "-Wall", "-Wextra", "-pedantic-errors", "-Werror", "-fsyntax-only"]
    for header in headers:
        source = f'#include "{header}"\ntypedef int not_empty;\n'
        run(["gcc", *flags, f"-I{ROOT}/include", "-xc", "-"], stdin=source)


def test_cpp_is_told_that_the_headers_are_c():
    command = ["clang", "-fsyntax-only", "-xc++", ROOT / "include/cameo.h", f"-I{ROOT}/include"]
    errors = [it for it in run(command, status=1).stderr.splitlines() if "error" in it]
    assert "include them in a .c file" in errors[0]
