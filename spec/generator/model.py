"""Parses an interface's file into methods and parameters, and checks it."""

import functools
import re
from dataclasses import dataclass
from typing import Any

from .files import SpecError, Table, read

# What a parameter can be besides a type: each of these needs work on its way to or from the
# runtime. docs/internals/generator.md describes them.
ROLES = {"bool", "string", "bytes", "counted_bytes", "constant", "metadata", "cursor"}
ROLES |= {"text", "blob", "flag", "counted_string"}

PLAIN_TYPES = {
    "u8": "uint8_t",
    "u16": "uint16_t",
    "u32": "uint32_t",
    "u64": "uint64_t",
    "i32": "int32_t",
    "size": "size_t",
    "address": "uintptr_t",
    "pointer": "void *",
    "const_pointer": "const void *",
    "c_string": "const char *",
    "void": "void",
}

# Types that the hand-written headers declare.
KIT_TYPES = {"hr", "guid", "bool32", "char16", "event", "enumerator", "emitter", "method_malloc"}
KIT_TYPES |= {"function_control", "reference_provider", "naked_hook", "elt_hook", "id_mapper"}
KIT_TYPES |= {"id_mapper2", "snapshot_callback", "reference_callback", "provider_callback"}
KIT_TYPES |= {"object_callback"}

RULES = {
    "in_callback": "On a managed thread, only inside a callback.",
    "not_in_gc": "Not inside a GC callback.",
    "not_after_attach": "Not for an attached profiler.",
    "in_initialize": "Only during initialize.",
    "not_implemented": "CoreCLR answers CAMEO_E_NOTIMPL.",
}

_PARAM = re.compile(
    r"(?P<out>out )?(?:enumerator<(?P<item>\w+)>|(?P<type>\w+)(?P<shape>\*|\[\])?)"
    r" (?P<name>\w+)(?: = (?P<fixed>[\w.]+))?",
    re.ASCII,
)


@dataclass(frozen=True)
class Param:
    name: str
    type: str
    out: bool = False
    shape: str = ""  # "", "*", "[]" or "enumerator"
    fixed: str = ""  # what the scoped layer always passes

    def __str__(self) -> str:
        kind = f"enumerator<{self.type}>" if self.shape == "enumerator" else self.type + self.shape
        return "out " * self.out + f"{kind} {self.name}" + (self.fixed and f" = {self.fixed}")


@dataclass(frozen=True)
class Method:
    runtime_name: str  # ICorProfilerInfo2::GetClassIDInfo2
    name: str  # get_class_id_info2
    slot: int
    version: int
    doc: str
    params: tuple[Param, ...]
    layer: str
    order: tuple[str, ...]
    result: str
    returns: str
    wrapped: bool
    rules: tuple[str, ...]
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Interface:
    file: str
    doc: str
    receiver: Param | None
    receiver_field: str
    close: str
    versions: tuple[Table, ...]
    methods: tuple[Method, ...]


@functools.cache
def known_types() -> frozenset[str]:
    declared = [name for table in read("types").values() for name in table]
    enums = [group["enum"] for group in read("constants").values() if "enum" in group]
    return frozenset([*ROLES, *PLAIN_TYPES, *KIT_TYPES, *declared, *enums])


def c_type(name: str) -> str:
    return PLAIN_TYPES.get(name, f"cameo_{name}")


def snake_case(name: str) -> str:
    for word, plain in {"MetaData": "Metadata", "ReJIT": "Rejit", "JITed": "Jitted"}.items():
        name = name.replace(word, plain)
    name = name.replace("VTable", "Vtable").replace("IDs", "Ids")
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def parse_params(text: str) -> tuple[Param, ...]:
    params = []
    for part in text.split(",") if text.strip() else ():
        match = _PARAM.fullmatch(" ".join(part.split()))
        if not match:
            raise SpecError(f"'{part.strip()}' is not of the form [out] TYPE NAME [= VALUE]")
        kind = match["item"] or match["type"]
        if kind not in known_types():
            raise SpecError(f"'{kind}' is no role or type; declare it in spec/types.toml")
        shape = "enumerator" if match["item"] else match["shape"] or ""
        params.append(Param(match["name"], kind, bool(match["out"]), shape, match["fixed"] or ""))
    return tuple(params)


def _method(spec: Table, name: str, entry: dict[str, Any]) -> Method:
    entry = dict(entry)
    version = entry.pop("version", 1)
    try:
        method = Method(
            runtime_name=f"{spec['interface']}{version if version > 1 else ''}::{name}",
            name=spec.get("prefix", "") + entry.pop("name", snake_case(name)),
            slot=entry.pop("slot"),
            version=version,
            doc=entry.pop("doc"),
            params=parse_params(entry.pop("params", "")),
            layer=entry.pop("layer", "scoped"),
            order=tuple(entry.pop("order", spec.get("order", "")).split()),
            result=entry.pop("result", ""),
            returns=entry.pop("returns", "hr"),
            wrapped=entry.pop("wrapped", False),
            rules=tuple(RULES[rule] for rule in entry.pop("rules", ())),
            flags=tuple(entry.pop("flags", ())),
        )
    except KeyError as error:
        raise SpecError(f"{error} is a key that is missing, or a rule that is unknown") from None
    if entry:
        raise SpecError(f"unknown keys: {', '.join(entry)}")
    return method


def load(file: str) -> Interface:
    spec = read(file)
    methods = []
    for slot, (name, entry) in enumerate(spec["methods"].items(), start=3):
        try:
            methods.append(_method(spec, name, entry))
            if methods[-1].slot != slot:
                raise SpecError(f"expected slot {slot}: list every method, in the vtable's order")
        except SpecError as error:
            raise SpecError(f"spec/{file}.toml: {name}: {error}") from None
    receiver, _, field = spec.get("receiver", "").partition(".")
    return Interface(
        file=file,
        doc=spec["doc"],
        receiver=parse_params(receiver)[0] if receiver else None,
        receiver_field=field,
        close=spec.get("close", ""),
        versions=tuple(spec.get("versions", ())),
        methods=tuple(methods),
    )
