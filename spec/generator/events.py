"""Writes the layouts of the runtime's own events."""

from .files import Output, SpecError, read, source

_TYPES = {
    "u8": "BYTE",
    "u16": "UINT16",
    "u32": "UINT32",
    "u64": "UINT64",
    "i32": "INT32",
    "i64": "INT64",
    "address": "UINT64",
    "bool": "BOOLEAN",
    "f64": "DOUBLE",
    "guid": "GUID",
    "string": "STRING",
}


def _field(event: str, text: str) -> str:
    words = text.split()
    if len(words) != 2 or words[0] not in _TYPES:
        raise SpecError(
            f"spec/events.toml: {event}: '{text}' is not one of {list(_TYPES)} and a name"
        )
    return f'{{CAMEO_EVENT_TYPE_{_TYPES[words[0]]}, "{words[1]}"}},\n'


def outputs() -> list[Output]:
    fields, events, count = "", "", 0
    for name, event in read("events").items():
        rows = [_field(name, text) for text in event["fields"].split(",") if text]
        events += f'[{event["id"]}] = {{"{name}", {count}, {len(rows)}}},\n'
        fields += f"// {name}\n" * bool(rows) + "".join(rows)
        count += len(rows)
    parts = [
        f"const cameo__known_field cameo__known_fields[] = {{\n{fields}}};\n",
        f"const cameo__known_event cameo__known_events[] = {{\n{events}}};\n",
        "const size_t cameo__known_event_limit = "
        "sizeof cameo__known_events / sizeof *cameo__known_events;\n",
    ]
    doc = "The fields of the runtime's own events."
    return [source("events", "events", doc, ['"kit/events/layout.h"'], parts)]
