"""The callbacks and methods that cannot be asserted, and why.

An exemption is itself tested. A method that is NOT_IMPLEMENTED must answer E_NOTIMPL, and one that
is NOT_SUPPORTED, COR_E_NOTSUPPORTED. A callback is logged in every topic, and must never be
raised. Nothing that is exempt may be asserted.

Calls that a runtime is too old for need no entry: the spec says which they are.
"""

from dataclasses import dataclass

from harness.target import NATIVE, TARGET, WINDOWS

NOT_IMPLEMENTED = "not implemented"
NOT_SUPPORTED = "not supported"
NEVER_RAISED = "never raised"
WINDOWS_ONLY = "Windows only"
UNREACHABLE = "unreachable"

# What a run must show of an exempt name; of the other kinds, nothing.
EVIDENCE = {NOT_IMPLEMENTED: {"not_implemented"}, NOT_SUPPORTED: {"not_supported"}}
if TARGET == WINDOWS:
    EVIDENCE[WINDOWS_ONLY] = {"raised"}


@dataclass(frozen=True)
class Exemption:
    kind: str
    names: str
    reason: str
    majors: tuple[int, ...] = (*NATIVE.majors, 11)


EXEMPTIONS = [
    Exemption(
        NEVER_RAISED,
        "app_domain_shutdown_started app_domain_shutdown_finished",
        "The one domain is never unloaded, not even at exit.",
    ),
    Exemption(
        NEVER_RAISED,
        "function_unload_started jit_function_pitched",
        "Unloading a collectible assembly or a dynamic method raises neither.",
    ),
    Exemption(
        NEVER_RAISED,
        "assembly_unload_started",
        "Unloading a collectible assembly raises only assembly_unload_finished.",
        (6,),
    ),
    Exemption(
        NEVER_RAISED,
        "remoting_client_invocation_started remoting_client_sending_message"
        " remoting_client_receiving_reply remoting_client_invocation_finished"
        " remoting_server_receiving_message remoting_server_invocation_started"
        " remoting_server_invocation_returned remoting_server_sending_reply",
        "CoreCLR has no remoting.",
    ),
    Exemption(
        NEVER_RAISED,
        "exception_os_handler_enter exception_os_handler_leave"
        " exception_clr_catcher_found exception_clr_catcher_execute",
        "Obsolete. Neither a hardware fault nor an exception that the runtime catches raises it.",
    ),
    Exemption(
        NEVER_RAISED,
        "runtime_suspend_aborted",
        "CoreCLR never gives up a suspension: threads that race for one wait their turn.",
    ),
    Exemption(
        NEVER_RAISED,
        "get_assembly_references",
        "It serves .NET Framework's sharing of assemblies between domains.",
    ),
    Exemption(
        WINDOWS_ONLY,
        "com_classic_vtable_created",
        "Only Windows has the runtime's own COM interop.",
    ),
    Exemption(NEVER_RAISED, "com_classic_vtable_destroyed", "CoreCLR has no code that raises it."),
    Exemption(
        UNREACHABLE,
        "reference_provider_add_assembly_reference",
        "Its object comes only with get_assembly_references, which is never raised.",
    ),
    Exemption(
        UNREACHABLE,
        "enumerator_skip/Object enumerator_reset/Object enumerator_clone/Object"
        " enumerator_get_count/Object enumerator_next/Object",
        "The only such enumerator, that of EnumModuleFrozenObjects, is always empty.",
        (6,),
    ),
    Exemption(
        NOT_IMPLEMENTED,
        "set_function_rejit get_inproc_inspection_interface get_inproc_inspection_this_thread"
        " begin_inproc_debugging end_inproc_debugging",
        "Obsolete.",
    ),
    Exemption(NOT_IMPLEMENTED, "get_context_static_address", "CoreCLR has no remoting contexts."),
    Exemption(
        NOT_IMPLEMENTED,
        "emit_define_security_attribute_set emit_merge emit_merge_end",
        "It serves .NET Framework's compilers and linkers.",
    ),
    Exemption(NOT_SUPPORTED, "md_find_assemblies_by_name", "CoreCLR does not probe.", (6, 8, 9)),
    Exemption(NOT_IMPLEMENTED, "md_find_assemblies_by_name", "CoreCLR does not probe.", (10, 11)),
]


def exemptions_on(major: int) -> dict[str, Exemption]:
    return {name: it for it in EXEMPTIONS if major in it.majors for name in it.names.split()}
