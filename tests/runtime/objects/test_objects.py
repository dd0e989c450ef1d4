"""Strings, arrays, boxes and fields, read from live objects."""

import pytest

from harness.paths import profiler

pytestmark = pytest.mark.every_runtime

PROFILER = profiler("objects")

# A path into the program's Subject, and what the profiler prints for it.
EXPECTED = {
    "Flag": "1",
    "Letter": "233",
    "I1": "-128",
    "U1": "255",
    "I2": "-32768",
    "U2": "65535",
    "I4": "-2147483648",
    "U4": "4294967295",
    "I8": "-9223372036854775808",
    "U8": "18446744073709551615",
    "Native": "-7",
    "R4": "1.5",
    "R8": "-2.25",
    "Pointer": "4096",
    "Volatile": "3",
    "Größe": "9",
    "Property": '"auto"/4',
    # Bases
    "inherited": "42",
    "Hidden": "2",
    "Item.From.X": "7",
    # Enums: of this assembly, of the core library, nested, forwarded, and as a generic argument
    "Colour": "-2",
    "Day": "5",
    "Folder": "20",
    "Node": "3",
    "OfEnum.Item": "5",
    # Structs
    "Segment.To": "Point(X=3)",
    "Segment.To.Y": "4.5",
    "Segment.To.Label": '"end"/3',
    "Span._ticks": "1234",
    "Big._sign": "-12",
    "Maybe.value": "8",
    "Tuple.Item2.Item1": "2",
    "Tuple.Item2.Item2": '"three"/5',
    "Cursor._list._size": "2",
    "Shared.Item": '"item"/4',
    "Shared.Pair.key": '"key"/3',
    "Shared.Pair.value.X": "6",
    "Nest.Pair.key.value": "11",
    "Map._count": "1",
    # Strings, with their lengths in UTF-16
    "Text": '"naïve 😀"/8',
    "Empty": '""/0',
    "Broken": '"a\ufffdb"/3',
    "WithNul": '"a"/3',
    "Long": f'"{"x" * 100_000}"/100000',
    "Nothing": "null",
    # Boxes
    "BoxedInt": "box 17",
    "BoxedEnum": "box 5",
    "BoxedPoint": "box Point(X=1)",
    "BoxedPoint.Label": '"boxed"/5',
    # Arrays, with each dimension's lower bound and length
    "Numbers": "0+3 [1 -2 3]",
    "None": "0+0 []",
    "Words": '0+2 ["a"/1 null]',
    "Colours": "0+2 [5 -2]",
    "Points": "0+2 [Point(X=1) Point(X=2)]",
    "Jagged": "0+2 [0+1 [1] 0+2 [2 3]]",
    "Matrix": "0+2 0+3 [1 2 3 4 5 6]",
    "FromFive": "5+2 [0 0]",
    "Pointers": "0+2 [8 16]",
    # Mistakes
    "Missing": "COR_E_MISSINGFIELD",
    "OfTwoAssemblies.x": "META_E_CANNOTRESOLVETYPEREF",
    "Static": "COR_E_MISSINGFIELD",
    "Segment.": "COR_E_MISSINGFIELD",
    "Nothing.Length": "E_POINTER",
    "I4.Digits": "CAMEO_E_WRONG_TYPE",
    "Numbers.Length": "CAMEO_E_WRONG_TYPE",
    "Text._stringLength": "E_INVALIDARG",
}


def test_values_match_and_reading_loads_no_class(profiled):
    lines = profiled(PROFILER, "objects", *EXPECTED).stdout.splitlines()
    found = dict(line.split(" = ", 1) for line in lines)
    # Loading a class could start a collection, which would move the object being read.
    assert found.pop("classes loaded while reading") == "0"
    assert found.pop("during a collection") == "naïve 😀 3"
    assert found == EXPECTED


def test_fields_found_beforehand_are_read_where_no_class_can_be_looked_up(runtime, profiled):
    done = profiled(profiler("early_fields"), "objects", "any")
    assert done.stderr == ""
    refusal = "refuses: Span Maybe Node"
    assert set(done.stdout.splitlines()) == {
        "choose refuses:",
        "thrown refuses:",
        f"hook {refusal}" if runtime.major >= 10 else "hook refuses:",
        *(f"{it} {refusal}" for it in ["unwinding", "catcher", "collection"]),
        *(f"{it} reads: 1234 8 3" for it in ["hook", "catcher", "collection"]),
    }
