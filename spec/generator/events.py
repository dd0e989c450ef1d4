"""Reads the layouts of the runtime's own events, and writes the kit's table of them."""

from dataclasses import dataclass

from .files import Output, SpecError, Table, read, source


@dataclass(frozen=True)
class Type:
    kit_name: str
    size: int  # 0 for a string


_TYPES = {
    "u8": Type("BYTE", 1),
    "u16": Type("UINT16", 2),
    "u32": Type("UINT32", 4),
    "u64": Type("UINT64", 8),
    "i32": Type("INT32", 4),
    "i64": Type("INT64", 8),
    "address": Type("UINT64", 8),
    "bool": Type("BOOLEAN", 4),
    "f64": Type("DOUBLE", 8),
    "guid": Type("GUID", 16),
    "string": Type("STRING", 0),
}


@dataclass(frozen=True)
class Field:
    name: str
    type: str

    @property
    def size(self) -> int:
        return _TYPES[self.type].size


@dataclass(frozen=True)
class Event:
    name: str
    id: int
    private: bool
    fields: list[Field]
    items: list[Field]
    versions: dict[int, int]  # how many of the fields each one has


def _fields(event: str, text: str) -> list[Field]:
    fields = []
    for words in (part.split() for part in text.split(",") if part):
        if len(words) != 2 or words[0] not in _TYPES:
            raise SpecError(
                f"spec/events.toml: {event}: '{' '.join(words)}' is not one of {list(_TYPES)} "
                "and a name"
            )
        fields.append(Field(words[1], words[0]))
    return fields


def parse(name: str, table: Table) -> Event:
    fields = _fields(name, table["fields"])
    counts = {field.name: i + 1 for i, field in enumerate(fields)}
    versions = {int(v): counts.get(last, 0) for v, last in table.get("versions", {}).items()}
    sizes = [0, *(versions[version] for version in sorted(versions))]
    if versions and (sizes != sorted(set(sizes)) or sizes[-1] != len(fields)):
        raise SpecError(
            f"spec/events.toml: {name}: each version must end at a later field than the one "
            "before, and the newest at the last"
        )
    items = _fields(name, table.get("items", ""))
    return Event(name, table["id"], table.get("private", False), fields, items, versions)


def load() -> dict[str, Event]:
    return {name: parse(name, table) for name, table in read("events").items()}


def _find(run: list[Field], table: list[Field]) -> int | None:
    starts = range(len(table) - len(run) + 1)
    return next((i for i in starts if table[i : i + len(run)] == run), None)


def outputs() -> list[Output]:
    public = [event for event in load().values() if not event.private]
    table: list[Field] = []
    fields = ""
    for event in sorted(public, key=lambda event: -len(event.fields)):
        if _find(event.fields, table) is None:
            table += event.fields
            fields += f"// {event.name}\n" + "".join(
                f'{{CAMEO_EVENT_TYPE_{_TYPES[f.type].kit_name}, "{f.name}"}},\n'
                for f in event.fields
            )
    events = "".join(
        f'[{e.id}] = {{"{e.name}", {_find(e.fields, table)}, {len(e.fields)}}},\n' for e in public
    )
    parts = [
        f"const cameo__known_field cameo__known_fields[] = {{\n{fields}}};\n",
        f"const cameo__known_event cameo__known_events[] = {{\n{events}}};\n",
        "const size_t cameo__known_event_limit = "
        "sizeof cameo__known_events / sizeof *cameo__known_events;\n",
    ]
    doc = "The fields of the runtime's own events. Events that have the same fields share rows."
    return [source("kit/events/events", "events", doc, ['"kit/events/layout.h"'], parts)]
