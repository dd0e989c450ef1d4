"""The parser of the spec's parameter lists."""

import random

import pytest

from spec.generator import model
from spec.generator.files import SpecError


def random_params(draw):
    types = sorted(model.known_types())
    return tuple(
        model.Param(
            name=f"p{i}",
            type=draw.choice(types),
            out=draw.random() < 0.5,
            shape=draw.choice(["", "*", "[]", "enumerator"]),
            fixed=draw.choice(["", "", "NULL", "md.import"]),
        )
        for i in range(draw.randrange(6))
    )


def test_what_is_written_is_read_back():
    draw = random.Random(1)
    for _ in range(500):
        params = random_params(draw)
        assert model.parse_params(" ,\n ".join(map(str, params))) == params


def test_damaged_text_is_refused_or_means_what_it_says():
    draw = random.Random(2)
    refused = 0
    for _ in range(2000):
        text = list(", ".join(map(str, random_params(draw))) or "u32 a")
        text[draw.randrange(len(text))] = draw.choice(" ,=*[]<>é\0x")
        try:
            params = model.parse_params("".join(text))
        except SpecError:
            refused += 1
        else:
            assert "".join(",".join(map(str, params)).split()) == "".join("".join(text).split())
    assert 500 < refused < 2000


def test_an_unknown_type_names_the_fix():
    with pytest.raises(SpecError, match="'modul_id' is no role or type; declare it in"):
        model.parse_params("modul_id module")


@pytest.mark.parametrize(
    ("runtime", "ours"),
    [
        ("GetClassIDInfo2", "get_class_id_info2"),
        ("GetModuleMetaData", "get_module_metadata"),
        ("EnumJITedFunctions", "enum_jitted_functions"),
        ("GetReJITIDs", "get_rejit_ids"),
        ("GetFunctionEnter3Info", "get_function_enter3_info"),
    ],
)
def test_names(runtime, ours):
    assert model.snake_case(runtime) == ours
