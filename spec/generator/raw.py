"""Writes the raw layer: each method with the runtime's own parameters."""

from .files import comment
from .model import Interface, Method, Param, c_type

Declaration = tuple[str, str]  # a C type and a name


def is_buffer(param: Param) -> bool:
    """Whether the runtime writes it into the caller's buffer: data, capacity and length."""
    return param.out and (param.shape == "[]" or param.type in ("text", "blob"))


def item_type(param: Param) -> str:
    return {"text": "cameo_char16", "blob": "uint8_t"}.get(param.type, c_type(param.type))


def _parts(param: Param) -> list[Declaration]:
    name = param.name
    data, size = ("const uint8_t *", name), ("uint32_t", f"{name}_size")
    if param.shape == "enumerator":
        return [("cameo_enumerator", name)]
    if param.shape:
        return [(f"const {c_type(param.type)} *", name)]
    return {
        "bool": [("cameo_bool32", name)],
        "flag": [("cameo_bool32 *", name)],
        "string": [("const cameo_char16 *", name)],
        "counted_string": [("uint32_t", f"{name}_length"), ("const cameo_char16 *", name)],
        "bytes": [data, size],
        "counted_bytes": [size, data],
        "constant": [
            ("cameo_element_type", f"{name}_type"),
            ("const void *", name),
            ("uint32_t", f"{name}_length"),
        ],
        "metadata": [("void *", name)],
        "cursor": [("void **", name)],
    }.get(param.type, [(c_type(param.type), name)])


def abi(method: Method) -> list[Declaration]:
    """The parameters after `this`, as the runtime has them."""
    declarations = []
    for param in method.params:
        if is_buffer(param):
            parts = {
                "data": (f"{item_type(param)} *", param.name),
                "capacity": ("uint32_t", f"{param.name}_capacity"),
                "length": ("uint32_t *", f"{param.name}_length"),
            }
            declarations += [parts[part] for part in method.order]
        else:
            declarations += [(kind + " *" * param.out, name) for kind, name in _parts(param)]
    return declarations


def declare(declarations: list[Declaration]) -> str:
    return ", ".join(f"{kind} {name}" for kind, name in declarations) or "void"


def receiver(interface: Interface) -> list[Declaration]:
    it = interface.receiver
    return [(c_type(it.type), it.name)] if it else []


def contract(interface: Interface, method: Method) -> str:
    rules = list(method.rules)
    if interface.versions and method.version > 2:
        rules.insert(0, f"Since {interface.versions[method.version - 1]['since']}.")
    return comment(f"{method.runtime_name}. {method.doc}", " ".join(rules))


def _signature(interface: Interface, method: Method, prefix: str = "cameo_raw_") -> str:
    parameters = declare(receiver(interface) + abi(method))
    return f"{c_type(method.returns)} {prefix}{method.name}({parameters})"


def defined_signature(interface: Interface, method: Method) -> str:
    """A wrapped method's raw call is written by hand, around the generated one."""
    return _signature(interface, method, "cameo__direct_" if method.wrapped else "cameo_raw_")


def prototype(interface: Interface, method: Method) -> str:
    doc = comment(f"{method.runtime_name}: see cameo_{method.name}.")
    if method.layer != "scoped":
        doc = contract(interface, method)
    must_use = "" if method.returns == "void" else "CAMEO_MUST_USE "
    return f"{doc}{must_use}{_signature(interface, method)};\n"


def definition(interface: Interface, method: Method) -> str:
    types = ", ".join(["void *", *(kind for kind, _ in abi(method))])
    lines = [f"typedef {c_type(method.returns)} CAMEO_CALL vtable_entry({types});"]
    if interface.receiver:
        this = f"{interface.receiver.name}.{interface.receiver_field}"
        nothing = {"hr": "CAMEO_E_POINTER", "void": "", "pointer": "NULL"}.get(method.returns, "0")
        lines.append(f"if (!{this}) return {nothing};")
    else:
        this = "cameo__runtime.info"
        lines.append(f"CAMEO_CHECK(cameo__need_version({method.version}));")
    arguments = ", ".join([this, *(name for _, name in abi(method))])
    call = f"CAMEO__SLOT({this}, {method.slot}, vtable_entry)({arguments})"
    lines.append(f"{call};" if method.returns == "void" else f"return {call};")
    return defined_signature(interface, method) + "\n{\n" + "\n".join(lines) + "\n}\n"
