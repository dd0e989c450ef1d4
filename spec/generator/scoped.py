"""Writes the scoped layer: results instead of out-parameters, UTF-8, and whole lists."""

from dataclasses import dataclass, field

from . import raw
from .files import SpecError, comment
from .model import Interface, Method, Param, c_type, known_types
from .raw import Declaration


def value_type(param: Param) -> str:
    """The kit's one-word name, less cameo_, for what an out-parameter gives."""
    if param.shape:
        return f"{param.type}_list"
    return {"text": "string", "c_string": "string", "blob": "bytes"}.get(param.type, param.type)


def _c_value_type(param: Param) -> str:
    name = value_type(param)
    return {"string": "const char *", "bool": "bool"}.get(name, c_type(name))


def user_parameter(param: Param) -> Declaration:
    """An in-parameter as users write it, in a call or in a callback."""
    if param.shape:
        return f"const {c_type(param.type)} *", param.name
    kind = param.type.removeprefix("counted_")
    plain = {"string": "const char *", "bool": "bool", "flag": "bool *"}
    return plain.get(kind, c_type(kind)), param.name


def _outs(method: Method) -> list[Param]:
    return [param for param in method.params if param.out]


def _result_name(method: Method) -> str:
    """The type of the result's value; "" for a bare status."""
    outs = _outs(method)
    if len(outs) > 1 and not method.result:
        raise SpecError(f"{method.runtime_name} has several out-parameters: name its `result`")
    return method.result or (value_type(outs[0]) if outs else "")


def _signature(interface: Interface, method: Method) -> str:
    inputs = [p for p in method.params if not (p.out or p.fixed or p.type == "cursor")]
    parameters = [("cameo_scope *", "s"), *raw.receiver(interface), *map(user_parameter, inputs)]
    returns = f"cameo_{_result_name(method)}_result" if _outs(method) else "cameo_hr"
    return f"{returns} cameo_{method.name}({raw.declare(parameters)})"


def prototype(interface: Interface, method: Method) -> str:
    text = f"{raw.contract(interface, method)}CAMEO_MUST_USE {_signature(interface, method)};\n"
    if not method.result or method.result in known_types():
        return text
    name = f"cameo_{method.result}"
    fields = "".join(f"{_c_value_type(param)} {param.name};\n" for param in _outs(method))
    doc = comment(f"What cameo_{method.name} gives.")
    return f"{doc}typedef struct {name} {{\n{fields}}} {name};\nCAMEO_RESULT({name});\n\n{text}"


@dataclass
class _Body:
    """The pieces of a scoped function, gathered one parameter at a time."""

    fail: str  # returns the failure in the status that is formatted into it
    before: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    buffers: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # fallible, run while all is well
    after: list[str] = field(default_factory=list)
    value: str = "value"  # the result's: that variable, or an expression that needs none

    def add_input(self, param: Param) -> None:
        name = param.name
        if param.fixed or param.shape:
            self.arguments.append(param.fixed or name)
        elif param.type == "string":
            self.before.append(f"cameo_utf16_result {name}16 = cameo_to_utf16(s, {name});")
            self.before.append(f"if (cameo_failed({name}16.hr)) " + self.fail % f"{name}16.hr")
            self.arguments.append(f"{name}16.value.data")
        else:
            self.arguments += {
                "bytes": [f"{name}.data", f"cameo__size32({name})"],
                "counted_bytes": [f"cameo__size32({name})", f"{name}.data"],
                "constant": [f"{name}.type", f"{name}.data", f"{name}.length"],
                "metadata": [f"{name}.import"],
                "cursor": ["&cursor"],
            }.get(param.type, [name])

    def add_buffer(self, param: Param, target: str, order: tuple[str, ...]) -> None:
        name = param.name
        self.before.append(f"cameo__buffer {name};")
        self.before.append(f"cameo__buffer_open(&{name}, sizeof({raw.item_type(param)}));")
        parts = {
            "data": f"{name}.data",
            "capacity": f"{name}.capacity",
            "length": f"&{name}.length",
        }
        self.arguments += [parts[part] for part in order]
        self.buffers.append(name)
        if param.type == "text":
            self.steps.append(f"cameo__buffer_text(s, &{name}, &{target})")
            return
        self.steps.append(f"cameo__buffer_keep(s, &{name})")
        self._give_items(param, target)

    def _give(self, target: str, expression: str, cast: str = "") -> None:
        if target == "value":
            self.value = expression
        else:
            self.after.append(f"{target} = {cast}{expression};")

    def _give_items(self, param: Param, target: str) -> None:
        items = f"{{{param.name}.data, {param.name}.length}}"
        self._give(target, items, cast=f"(cameo_{value_type(param)})")

    def add_output(self, param: Param, target: str) -> None:
        name = param.name
        if param.shape == "enumerator":
            self.before += ["cameo_enumerator enumerator = {0};", f"cameo__buffer {name};"]
            self.before.append(f"cameo__buffer_open(&{name}, sizeof({c_type(param.type)}));")
            self.arguments.append("&enumerator")
            self.steps.append(f"cameo__buffer_drain(s, &{name}, enumerator)")
            self._give_items(param, target)
        elif param.type == "bool":
            self.before.append(f"cameo_bool32 {name} = 0;")
            self.arguments.append(f"&{name}")
            self._give(target, f"{name} != 0")
        elif param.type == "bytes":
            self.before.append(f"uint32_t {name}_size = 0;")
            self.arguments += [f"&{target}.data", f"&{name}_size"]
            self.after.append(f"{target}.size = {name}_size;")
        elif param.type == "constant":
            self.arguments += [f"&{target}.type", f"&{target}.data", f"&{target}.length"]
        else:
            self.arguments.append(f"&{target}")
            if param.type == "method_malloc":
                self.steps.append(f"cameo_scope_own(s, {target}.object)")

    def add_cursor(self, param: Param) -> None:
        """An enumeration of metadata: each call adds a batch to the end of the buffer."""
        name = param.name
        self.before += ["void *cursor = NULL;", "uint32_t fetched = 0;", f"cameo__buffer {name};"]
        self.before.append(f"cameo__buffer_open(&{name}, sizeof({c_type(param.type)}));")
        self.arguments += [f"cameo__buffer_end(&{name})", f"{name}.capacity - {name}.length"]
        self.arguments.append("&fetched")
        self.steps.append(f"cameo__buffer_keep(s, &{name})")
        self._give_items(param, "value")


def _failure(method: Method) -> str:
    status = "cameo__track(s, __func__, %s)"
    if not _outs(method):
        return f"return {status};"
    strings = [param.name for param in _outs(method) if value_type(param) == "string"]
    empty = "".join(
        f', .value.{name} = ""' if method.result else ', .value = ""' for name in strings
    )
    return f"return (cameo_{_result_name(method)}_result){{.hr = {status}{empty}}};"


def definition(interface: Interface, method: Method) -> str:
    body = _Body(_failure(method), arguments=[name for _, name in raw.receiver(interface)])
    enumerates = any(param.type == "cursor" for param in method.params)
    for param in method.params:
        target = f"value.{param.name}" if method.result else "value"
        if not param.out:
            body.add_input(param)
        elif enumerates:
            body.add_cursor(param)
        elif raw.is_buffer(param):
            body.add_buffer(param, target, method.order)
        else:
            body.add_output(param, target)

    call = f"cameo_raw_{method.name}({', '.join(body.arguments)})"
    lines = body.before
    if not _outs(method):
        lines.append(body.fail % call)
        return _signature(interface, method) + "\n{\n" + "\n".join(lines) + "\n}\n"

    result = _result_name(method)
    if body.value == "value":
        lines.append(f"cameo_{result} value = {{0}};")
    if enumerates:
        more = f"cameo__buffer_more(s, &{_outs(method)[0].name}, &fetched, &hr)"
        lines += ["cameo_hr hr;", f"do hr = {call}; while ({more});"]
        lines.append(f"cameo_raw_{interface.close}({body.arguments[0]}, cursor);")
    elif body.buffers:
        again = " || ".join(f"cameo__buffer_grow(s, &{name}, &hr)" for name in body.buffers)
        lines += ["cameo_hr hr;", f"do hr = {call}; while ({again});"]
    else:
        lines.append(f"cameo_hr hr = {call};")
    lines += [f"if (cameo_succeeded(hr)) hr = {step};" for step in body.steps]
    lines += ["if (cameo_failed(hr)) " + body.fail % "hr", *body.after]
    lines.append(f"return (cameo_{result}_result){{hr, {body.value}}};")
    return _signature(interface, method) + "\n{\n" + "\n".join(lines) + "\n}\n"
