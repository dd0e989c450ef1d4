"""What each topic's callbacks must report, and in which order.

A sequence is lines that must appear in this order among the profiler's events, with any others in
between. A word `$name` stands for the same value wherever it appears, and `*` for any. `publish` is
a value that the program reports itself. A line that starts with versions, as `8,9:`, is for those
only.
"""

from collections.abc import Sequence

from api.generated_types import LONG
from harness.dotnet import NEWEST

SEQUENCES = {
    "loader": [
        """
        6: initialize 12
        8: initialize 14
        9,10: initialize 15
        publish end 0
        6: shutdown 12
        8: shutdown 14
        9,10: shutdown 15
        """,
        """
        app_domain_creation_started $domain
        app_domain_creation_finished $domain S_OK
        domain $domain
        """,
        """
        assembly_load_started $assembly
        assembly_load_finished $assembly S_OK
        in_memory * $assembly
        8,9,10: assembly_unload_started $assembly
        assembly_unload_finished $assembly S_OK
        """,
        """
        module_load_started $module
        module_load_finished $module S_OK
        module_attached_to_assembly $module $assembly
        module_in_memory_symbols_updated $module
        in_memory $module $assembly
        module_unload_started $module
        module_unload_finished $module S_OK
        """,
        """
        class_load_started $class Sample
        class_load_finished $class S_OK
        publish &Copy $class
        class_unload_started $class
        class_unload_finished $class S_OK
        """,
    ],
    "threads": [
        """
        thread_created $thread
        thread_assigned_to_os_thread $thread $os
        publish os_thread $os
        worker $thread
        runtime_suspend_started 9
        thread_destroyed $thread
        """,
        f"""
        thread_name_changed $thread Worker{LONG}
        worker $thread
        """,
    ],
    "objects": [],
    "gc": [
        """
        collecting_thread $thread
        runtime_suspend_started 1
        runtime_thread_suspended $thread
        runtime_suspend_finished
        6,8: garbage_collection_started 5 111 0
        9,10: garbage_collection_started 5 111 1
        garbage_collection_finished
        runtime_resume_started
        runtime_thread_resumed $thread
        runtime_resume_finished
        publish moved *
        """,
        """
        object_allocated $node
        publish node $node
        handle_created $handle $node
        publish handle $handle
        objects_allocated_by_class 2
        moved_references2 $node $moved
        moved_references $node $moved
        root_references2 $moved 3 2 $handle
        root_references $moved
        conditional_weak_table_element_references $moved $next *
        object_references $moved $next
        publish moved $moved
        publish next $next
        handle_destroyed $handle
        """,
        """
        publish large $large
        surviving_references2 $large 100024
        surviving_references $large 100024
        """,
        """
        publish finalizable $finalizable
        finalizeable_object_queued 1 $finalizable
        """,
    ],
    "code": [
        """
        jit_compilation_started Allowed 1
        jit_inlining Allowed Small 1
        jit_compilation_finished Allowed S_OK 1
        """,
        """
        jit_cached_function_search_started GetWeeksInYear 1
        jit_compilation_started GetWeeksInYear 1
        jit_cached_function_search_started GetYearEnd 1
        jit_cached_function_search_finished GetYearEnd 0
        """,
        """
        dynamic_method_jit_compilation_started $function 1
        dynamic_method_jit_compilation_finished $function S_OK 1
        dynamic_method_unloaded $function
        """,
    ],
    "rewrite": [
        """
        get_rejit_parameters Replaced
        rejit_compilation_started Replaced $version 1
        rejit_compilation_finished Replaced $version S_OK 1
        get_rejit_parameters Refused
        rejit_error Refused * E_ABORT
        version $version
        """,
    ],
    "exceptions": [
        """
        publish exception $exception
        exception_thrown $exception
        exception_search_function_enter Thrower
        exception_search_function_leave
        exception_search_function_enter Middle
        exception_search_function_enter Run
        exception_search_filter_enter Run 1
        publish filter 0
        exception_search_filter_leave
        exception_search_catcher_found Run
        exception_unwind_function_enter Thrower
        exception_unwind_function_leave
        exception_unwind_function_enter Middle
        exception_unwind_finally_enter Middle 3
        publish finally 0
        exception_unwind_finally_leave
        exception_catcher_enter Run $exception 2
        publish catch 0
        exception_catcher_leave
        """,
    ],
    "interop": [
        """
        managed_to_unmanaged_transition qsort 0
        unmanaged_to_managed_transition Compare 0
        managed_to_unmanaged_transition Compare 1
        unmanaged_to_managed_transition qsort 1
        """,
    ],
    "events": [
        """
        event_pipe_provider_created $provider Api-Program
        event_pipe_event_delivered $provider
        """,
    ],
    "metadata": [],
    "hooks1": ["publish jumped 2a"],
    "hooks2": ["publish jumped 2a"],
    "hooks3": ["publish jumped 2a"],
    "hooks_with_info": ["publish jumped 2a"],
    "notification": [
        """
        load_as_notification_only 0
        initialize *
        """
    ],
    "attach": [
        """
        initialize_for_attach grüß
        profiler_attach_complete
        profiler_detach_succeeded
        """
    ],
}

Line = list[str]


def lines_of(sequence: str, major: int) -> list[Line]:
    lines = [line.split() for line in sequence.strip().splitlines()]
    return [
        line[1:] if line[0].endswith(":") else line
        for line in lines
        if not line[0].endswith(":") or str(min(major, NEWEST)) in line[0][:-1].split(",")
    ]


def _bind(line: Line, event: Line, values: dict[str, str]) -> bool:
    """Whether the event is this line; if so, `values` gains the line's new names."""
    if line[0] != event[0] or len(line) != len(event):
        return False
    known = dict(values)
    for wanted, word in zip(line, event, strict=True):
        if wanted != "*" and word != (
            known.setdefault(wanted, word) if wanted[0] == "$" else wanted
        ):
            return False
    values.update(known)
    return True


def progress(sequence: Sequence[Line], events: Sequence[Line]) -> int:
    """How many of the sequence's lines match, from the best of the events that could start it."""
    best = 0
    for start in (n for n, event in enumerate(events) if _bind(sequence[0], event, {})):
        matched, values = 0, dict[str, str]()
        for event in events[start:]:
            matched += _bind(sequence[matched], event, values)
            if matched == len(sequence):
                return matched
        best = max(best, matched)
    return best
