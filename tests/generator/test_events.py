"""The spec's versions of an event, and the readers that are generated from them."""

import pytest

from spec.generator import agent_events, events
from spec.generator.files import SpecError

FIELDS = "u32 A, string B, u64 C"


@pytest.mark.parametrize(
    "versions", [{"0": "A"}, {"0": "Z", "1": "C"}, {"0": "C", "1": "A"}, {"0": "C", "1": "C"}]
)
def test_versions_that_do_not_grow_to_the_last_field_are_refused(versions):
    with pytest.raises(SpecError, match="each version must end"):
        events.parse("E", {"id": 1, "fields": FIELDS, "versions": versions})


@pytest.mark.parametrize(
    ("versions", "wanted", "message"),
    [({}, "A", "give its versions"), ({"0": "C"}, "Z", "no field Z")],
)
def test_a_reader_needs_versions_and_known_fields(versions, wanted, message):
    known = {"E": events.parse("E", {"id": 1, "fields": FIELDS, "versions": versions})}
    with pytest.raises(SpecError, match=message):
        agent_events.reader("e", {"events": ["E"], "fields": [wanted]}, known)
