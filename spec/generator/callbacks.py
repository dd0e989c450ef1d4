"""Writes the table that users fill in, the vtable that calls it, and what each callback needs."""

from collections import Counter

from . import raw, scoped
from .files import Output, comment, header, source
from .model import Interface, Method

_SETTINGS = """\
/// The profiler's CLSID. CAMEO_PROFILER sets it; by hand, write CAMEO_GUID("...").
const char *guid;

/// Takes each line that the kit would write to standard error, on any thread. May be null.
void (*log)(const char *line);
"""

# The flags that the kit may set for its own use, which must not fire the user's callbacks.
_KIT_FLAGS = {"MONITOR_SUSPENDS", "MONITOR_MODULE_LOADS"}
_KIT_FLAGS |= {"MONITOR_JIT_COMPILATION", "MONITOR_CACHE_SEARCHES"}


def _field(method: Method) -> str:
    ways = [" with ".join(f"CAMEO_{flag}" for flag in way.split()) for way in method.flags]
    needs = f"Needs {', or '.join(ways)}." if ways else ""
    parameters = [("cameo_scope *", "s"), *map(scoped.user_parameter, method.params)]
    doc = comment(f"{method.runtime_name}. {method.doc}", needs, indent=4)
    return f"{doc}cameo_hr (*{method.name})({raw.declare(parameters)});\n"


def _body(method: Method, callback: str, number: str) -> str:
    """Calls the user's function in a scope, with the arguments as users have them."""
    before, arguments, after = [], ["&s"], []
    for param in method.params:
        name = param.name
        if param.type == "flag":
            before.append(f"bool flag = *{name} != 0;")
            arguments.append("&flag")
            after.append(f"*{name} = flag;")
        elif param.type.endswith("string"):
            length = f"{name}_length" if param.type == "counted_string" else "UINT32_MAX"
            arguments.append(f"cameo__callback_text(&s, {name}, {length})")
        elif param.type == "bytes":
            arguments.append(f"(cameo_bytes){{{name}, {name}_size}}")
        else:
            arguments.append(f"{name} != 0" if param.type == "bool" else name)
    lines = [
        f"if (!{callback}) return CAMEO_OK;",
        "cameo_scope s;",
        "cameo_scope_open(&s);",
        *before,
        f"cameo_hr hr = {callback}({', '.join(arguments)});",
        *after,
        f"return cameo__leave(self, {number}, &s, hr);",
    ]
    return "\n".join(lines)


def _signature(head: str, parameters: list[raw.Declaration]) -> str:
    return f"cameo_hr {head}({raw.declare([('cameo__instance *', 'self'), *parameters])})"


def _function(head: str, parameters: list[raw.Declaration], body: str, shared: bool = False) -> str:
    return f"{'' if shared else 'static '}{_signature(head, parameters)}\n{{\n{body}\n}}\n"


def _shape(method: Method) -> str:
    """A name for its parameters' types."""
    suffixes = {"": "", "*": "_pointer", "[]": "_array"}
    return "_and_".join(it.type + suffixes[it.shape] for it in method.params) or "nothing"


def _shared_body(method: Method) -> str:
    types = ["cameo_scope *", *(scoped.user_parameter(param)[0] for param in method.params)]
    extra = [("cameo__callback", "number"), ("cameo_hr", f"(*callback)({', '.join(types)})")]
    body = _body(method, "callback", "number")
    return _function(f"with_{_shape(method)}", [*raw.abi(method), *extra], body)


def _thunks(methods: list[Method]) -> list[str]:
    """Callbacks of one shape share a body, for every profiler holds all of them."""
    uses = Counter(map(_shape, methods))
    shared: dict[str, str] = {}
    thunks = []
    for method in methods:
        shape, parameters = _shape(method), raw.abi(method)
        callback, number = f"self->profiler.{method.name}", f"CAMEO__{method.name.upper()}"
        if uses[shape] > 1:
            shared.setdefault(shape, _shared_body(method))
            arguments = ["self", *(name for _, name in parameters), number, callback]
            body = f"return with_{shape}({', '.join(arguments)});"
        else:
            body = _body(method, callback, number)
        for flag in _KIT_FLAGS.intersection(" ".join(method.flags).split()):
            body = f"if (!cameo__user_wants(CAMEO_{flag})) return CAMEO_OK;\n{body}"
        head = f"cameo__deliver_{method.name}" if method.wrapped else f"CAMEO_CALL {method.name}"
        thunks.append(_function(head, parameters, body, shared=method.wrapped))
    return [*shared.values(), *thunks]


def _vtable(methods: tuple[Method, ...]) -> str:
    names = ["cameo__query_interface", "cameo__add_ref", "cameo__release"]
    names += [
        f"cameo__{it.name}" if it.layer == "custom" or it.wrapped else it.name for it in methods
    ]
    rows = "".join(f"[{slot}] = (cameo__method){name},\n" for slot, name in enumerate(names))
    return f"const cameo__method cameo__callback_vtable[] = {{\n{rows}}};\n"


def _trigger(ways: tuple[str, ...]) -> str:
    def mask(way: str) -> str:
        flags = way.split()
        return " | ".join(
            f"HIGH(CAMEO_{f})" if f.startswith("HIGH") else f"CAMEO_{f}" for f in flags
        )

    masks = ", ".join(map(mask, ways)) or "0"
    needs = " and ".join(f"CAMEO_{flag}" for way in ways[:1] for flag in way.split())
    return f'{{"{needs}", {{{masks}}}}}'


def _descriptions(methods: tuple[Method, ...]) -> list[str]:
    triggers = list(dict.fromkeys(method.flags for method in methods))
    needs = "".join(f"[{n}] = {_trigger(ways)},\n" for n, ways in enumerate(triggers))
    rows = "".join(f"{{CALLBACK({it.name}), {triggers.index(it.flags)}}},\n" for it in methods)
    return [
        "#define CALLBACK(name) #name, offsetof(cameo_profiler, name)\n"
        "#define HIGH(flag) ((uint64_t)(flag) << 32)\n",
        f"const cameo__trigger cameo__triggers[] = {{\n{needs}}};\n",
        f"const cameo__callback_info cameo__callback_infos[] = {{\n{rows}}};\n",
    ]


def _iids(name: str, interface: Interface) -> str:
    def initializer(iid: str) -> str:
        first, second, third, *rest = iid.split("-")
        tail = ", ".join(f"0x{byte:02x}" for byte in bytes.fromhex("".join(rest)))
        return f"{{0x{first}, 0x{second}, 0x{third}, {{{tail}}}}},\n"

    rows = "".join(initializer(version["iid"]) for version in interface.versions)
    return f"const cameo_guid cameo__{name}_iids[] = {{\n{rows}}};\n"


def _wrapped(callbacks: Interface, info: Interface) -> Output:
    parts = ["typedef struct cameo__instance cameo__instance;\n"]
    parts += [f"{raw.defined_signature(info, it)};\n" for it in info.methods if it.wrapped]
    parts += [
        f"{_signature(f'CAMEO_CALL cameo__{it.name}', raw.abi(it))};\n"
        f"{_signature(f'cameo__deliver_{it.name}', raw.abi(it))};\n"
        for it in callbacks.methods
        if it.wrapped
    ]
    doc = (
        "The methods that the kit wraps by hand. cameo__direct_NAME calls the runtime, for"
        " cameo_raw_NAME. cameo__deliver_NAME calls the user's callback, for cameo__NAME."
    )
    return header("kit/base/wrapped", "callbacks", doc, ["<cameo/handles.h>"], parts)


def outputs(callbacks: Interface, info: Interface) -> list[Output]:
    methods = callbacks.methods
    fields = "\n".join([_SETTINGS, *map(_field, methods)])
    table = comment(
        "A profiler: its GUID, and the callbacks that it wants. One that is left out changes"
        " nothing in the program. Callbacks come on any thread, many at once; `s` and every"
        " pointer given live until the callback returns. A failure is logged, unless it is"
        " CAMEO_E_ABORT, and is passed on to the runtime, which ignores it unless noted."
    )
    table += f"typedef struct cameo_profiler {{\n{fields}}} cameo_profiler;\n"

    numbers = "".join(f"CAMEO__{method.name.upper()},\n" for method in methods)
    counts = (
        f"typedef enum cameo__callback {{\n{numbers}CAMEO__CALLBACK_COUNT,\n}} cameo__callback;\n\n"
        f"#define CAMEO__CALLBACK_NAME_SIZE {max(len(method.name) for method in methods) + 1}\n"
        f"#define CAMEO__CALLBACK_VERSIONS {len(callbacks.versions)}\n"
        f"#define CAMEO__INFO_VERSIONS {len(info.versions)}\n"
    )
    thunks = _thunks([method for method in methods if method.layer != "custom"])
    includes = ['"kit/host/instance.h"']
    return [
        header(
            "callbacks",
            "callbacks",
            callbacks.doc,
            ["<cameo/handles.h>", "<cameo/scope.h>"],
            [table],
        ),
        _wrapped(callbacks, info),
        header("kit/base/numbers", "callbacks", "A number for each callback.", [], [counts]),
        source(
            "kit/host/callbacks",
            "callbacks",
            "The vtable that the runtime calls.",
            [*includes, '"kit/host/event_mask.h"'],
            [*thunks, _vtable(methods)],
        ),
        source(
            "kit/host/descriptions",
            "callbacks",
            "Each callback's name and flags, and each version's IID.",
            includes,
            [*_descriptions(methods), _iids("callback", callbacks), _iids("info", info)],
        ),
    ]
