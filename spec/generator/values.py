"""Writes the constants, statuses, ids, tokens and structures."""

import json
import re

from .files import Output, Table, comment, header, read, source


def _constant_group(runtime: str, group: Table) -> str:
    values: dict[str, int] = group["values"]
    doc = comment(f"{runtime}. {group['doc']}")
    if "enum" not in group:
        digits = 8 if max(values.values()) > 0xFF else 2
        return doc + "".join(f"#define CAMEO_{n} 0x{v:0{digits}X}u\n" for n, v in values.items())
    name = f"cameo_{group['enum']}"
    members = "".join(f"CAMEO_{n} = 0x{v:02X},\n" for n, v in values.items())
    return f"{doc}typedef enum {name} {{\n{members}}} {name};\n"


def constants() -> list[Output]:
    parts = [_constant_group(name, group) for name, group in read("constants").items()]
    doc = "The runtime's flags and enums. COR_PRF_MONITOR_GC is CAMEO_MONITOR_GC, and so on."
    return [header("constants", "constants", doc, [], parts)]


def status_macro(runtime: str) -> str:
    if runtime == "S_OK":
        return "CAMEO_OK"
    return "CAMEO_" + re.sub(r"^[A-Z]+_(?=[ES]_)", "", runtime.replace("ERROR_", "E_"))


def statuses() -> list[Output]:
    table = read("statuses")
    macros = "".join(
        comment(f"{name}: {it['message']}.")
        + f"#define {status_macro(name)} CAMEO_HR(0x{it['code']:08X})\n"
        for name, it in table.items()
    )
    codes = "".join(f"0x{it['code']:08X}, // {name}\n" for name, it in table.items())
    strings = (json.dumps(text) for name, it in table.items() for text in (name, it["message"]))
    texts = "".join(f'\n{string[:-1]}\\0"' for string in strings)
    arrays = [
        f"const uint32_t cameo__status_codes[] = {{\n{codes}}};\n",
        f"const char cameo__status_texts[] ={texts};\n",
    ]
    return [
        header("statuses", "statuses", "The statuses that have names.", [], [macros]),
        source(
            "kit/base/statuses",
            "statuses",
            "Each status's name and message.",
            ['"kit/base/status.h"'],
            arrays,
        ),
    ]


def _value_type(name: str, entry: Table, body: str) -> str:
    carriers = f"CAMEO_RESULT(cameo_{name});\nCAMEO_LIST(cameo_{name});\n"
    return (
        comment(f"{entry['runtime']}. {entry['doc']}")
        + f"typedef struct cameo_{name} {{\n{body}}} cameo_{name};\n"
        + (carriers if entry.get("returned", True) else "")
    )


def _narrowing(name: str, table: str) -> str:
    return (
        comment(f"The token as a cameo_{name}; the nil one, if it points into another table.")
        + f"static inline cameo_{name} cameo_as_{name}(cameo_token token)\n{{\n"
        + f"bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_{table};\n"
        + f"return (cameo_{name}){{fits ? token.value : CAMEO_TOKEN_{table}}};\n}}\n"
    )


def types() -> list[Output]:
    spec = read("types")
    includes = ["<cameo/generated/constants.h>", "<cameo/values.h>"]
    ids = [
        _value_type(name, it, f"{it.get('repr', 'uintptr_t')} value;\n")
        for name, it in spec["ids"].items()
    ]
    for name, it in spec["tokens"].items():
        ids.append(_value_type(name, it, "uint32_t value;\n"))
        if "table" in it:
            ids.append(_narrowing(name, it["table"]))
    structs = [
        _value_type(name, it, "".join(f"{field};\n" for field in it["fields"]))
        for name, it in spec["structs"].items()
    ]
    sizes = "".join(f"SIZE_IS(cameo_{n}, {it['size']});\n" for n, it in spec["structs"].items())
    size_is = (
        "#define SIZE_IS(type, size) "
        '_Static_assert(sizeof(void *) != 8 || sizeof(type) == (size), "the size of " #type)\n'
    )
    return [
        header("ids", "types", "Ids and tokens.", includes, ids),
        header(
            "structs",
            "types",
            "Structures that the runtime reads and writes.",
            ["<cameo/generated/ids.h>"],
            structs,
        ),
        source(
            "kit/base/layouts",
            "types",
            "Checks that each structure has the runtime's size.",
            ["<cameo/types.h>"],
            [size_is, sizes],
        ),
    ]
