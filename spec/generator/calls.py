"""Puts each interface's two layers into their headers and source files."""

from . import raw, scoped
from .files import Output, header, source
from .model import Interface

FILES = (
    "info",
    "enumerator",
    "method_malloc",
    "function_control",
    "reference_provider",
    "import",
    "assembly_import",
    "emit",
    "assembly_emit",
)


def outputs(interface: Interface) -> list[Output]:
    name, methods = interface.file, interface.methods
    doc = f"The raw layer, which cameo/raw.h explains. {interface.doc}"
    wrapped = ['"kit/base/generated/wrapped.h"'] * any(method.wrapped for method in methods)
    files = [
        header(
            f"raw_{name}",
            name,
            doc,
            ["<cameo/handles.h>"],
            [raw.prototype(interface, method) for method in methods],
        ),
        source(
            f"kit/base/raw_{name}",
            name,
            "Calls through the runtime's vtable.",
            [*wrapped, '"kit/base/runtime.h"', "<cameo/raw.h>"],
            [raw.definition(interface, method) for method in methods],
        ),
    ]
    if regular := [method for method in methods if method.layer == "scoped"]:
        files += [
            header(
                name,
                name,
                interface.doc,
                ["<cameo/handles.h>", "<cameo/scope.h>"],
                [scoped.prototype(interface, method) for method in regular],
            ),
            source(
                f"kit/calls/{name}",
                name,
                "The scoped layer over the raw calls.",
                ['"kit/base/call.h"', f"<cameo/generated/{name}.h>"],
                [scoped.definition(interface, method) for method in regular],
            ),
        ]
    return files
