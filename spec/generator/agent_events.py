"""Writes the ids of the events that the agent takes, and its readers of their payloads."""

from collections import defaultdict

from . import events
from .events import Event, Field
from .files import Output, SpecError, Table, header, read
from .model import snake_case

# A field's C type, and the call that reads it. Counts are never negative.
_READS = {
    "u8": ("uint8_t", "cursor_u8"),
    "u16": ("uint16_t", "cursor_u16"),
    "u32": ("uint32_t", "cursor_u32"),
    "i32": ("uint32_t", "cursor_u32"),
    "u64": ("uint64_t", "cursor_u64"),
    "address": ("uint64_t", "cursor_u64"),
    "string": ("byte_range", "cursor_utf16"),
}
_DOC = (
    "Reads the payloads of the runtime's events, with no allocation. A reader is false for another "
    "event, for an old version of another layout, and for a payload that ends before the last "
    "field that is wanted of its version. A field that the version lacks is zero or empty, "
    "and those that a newer one adds are ignored. A string is UTF-16, and points into the payload."
)


def _id(event: Event) -> str:
    return f"CLR_{'PRIVATE_' * event.private}{snake_case(event.name).upper()}"


def _struct(name: str, wanted: list[str], fields: list[Field], more: str = "") -> str:
    types = {field.name: field.type for field in fields}
    by_type = defaultdict(list)
    for field in wanted:
        if types.get(field) not in _READS:
            raise SpecError(f"spec/agent_events.toml: {name}: no field {field} of {list(_READS)}")
        by_type[_READS[types[field]][0]].append(snake_case(field))
    members = "".join(f"{type} {', '.join(names)};\n" for type, names in by_type.items())
    return f"typedef struct {{\n{members}{more}}} clr_{name};\n"


def _statements(fields: list[Field], wanted: list[str], cursor: str) -> str:
    """Reads the wanted ones, and skips each run of the others at once."""
    text, skipped = "", 0
    for field in fields:
        if field.name not in wanted and field.size:
            skipped += field.size
            continue
        text += f"cursor_skip({cursor}, {skipped});\n" * bool(skipped)
        text += f"to->{snake_case(field.name)} = " * (field.name in wanted)
        text += f"{_READS[field.type][1]}({cursor});\n"
        skipped = 0
    return text + f"cursor_skip({cursor}, {skipped});\n" * bool(skipped)


def _body(event: Event, wanted: list[str], rest: bool) -> str:
    if not event.versions or (rest and len(event.versions) > 1):
        raise SpecError(f"spec/events.toml: {event.name}: give its versions; with `rest`, only one")
    text, done = "", 0
    for version, count in sorted(event.versions.items()):
        ends = [i + 1 for i, f in enumerate(event.fields[:count]) if rest or f.name in wanted]
        end = max(ends, default=0)
        if end > done and version > min(event.versions):
            text += f"if (event->version < {version})\nreturn !c.failed;\n"
        text += _statements(event.fields[done:end], wanted, "&c")
        done = end
    return text + "to->rest = c;\n" * rest + "return !c.failed;\n"


def reader(name: str, table: Table, known: dict[str, Event]) -> str:
    taken = [known[event] for event in table["events"]]
    wanted, rest = table["fields"], table.get("rest", False)
    text = _struct(name, wanted, [f for e in taken for f in e.fields], "cursor rest;\n" * rest)
    text += f"\nstatic inline bool clr_read_{name}(const cameo_event *event, clr_{name} *to)\n{{\n"
    text += "cursor c = cursor_over(event->payload.data, event->payload.size);\n"
    text += f"*to = (clr_{name}){{0}};\n"
    cases = defaultdict(list)
    for event in taken:
        body = _body(event, wanted, rest)
        oldest = min(event.versions)
        cases[body].append(
            f"event->id == {_id(event)}" + f" && event->version >= {oldest}" * bool(oldest)
        )
    for body, tests in cases.items():
        test = " || ".join(f"({t})" if "&&" in t and len(tests) > 1 else t for t in tests)
        text += f"if ({test}) {{\n{body}}}\n"
    text += "return false;\n}\n"
    if item_fields := table.get("item_fields"):
        items = taken[0].items
        text += "\n" + _struct(f"{name}_item", item_fields, items)
        text += f"\nstatic inline bool clr_read_{name}_item(cursor *rest, clr_{name}_item *to)\n"
        text += f"{{\n{_statements(items, item_fields, 'rest')}return !rest->failed;\n}}\n"
    return text


def output() -> Output:
    known, spec = events.load(), read("agent_events")
    names = {
        *spec["ids"],
        *(name for table in spec["readers"].values() for name in table["events"]),
    }
    if unknown := names - set(known):
        raise SpecError(f"spec/agent_events.toml: {sorted(unknown)} are not in spec/events.toml")
    ids = "".join(
        f"{_id(event)} = {event.id},\n" for event in known.values() if event.name in names
    )
    parts = [
        f"enum {{\n{ids}}};\n",
        *(reader(name, table, known) for name, table in spec["readers"].items()),
    ]
    includes = ['"util/byte_reader.h"\n', "<cameo.h>"]
    return header("agent/base/clr_events", "agent_events", _DOC, includes, parts)
