// The framework's classes that the agent reads, and their private fields, by name.
#ifndef CAMEO_AGENT_HEAP_CLASS_RULES_H
#define CAMEO_AGENT_HEAP_CLASS_RULES_H

#include <stdbool.h>
#include <stddef.h>

enum {
    HEAP_MAX_FIELDS = 9,
    HEAP_MAX_RULES = 64
};

typedef enum {
    HEAP_OTHER,
    HEAP_TASK,
    HEAP_BOX,           ///< The task that holds a suspended async method's state machine.
    HEAP_POOLED_BOX,    ///< The same for a pooled ValueTask, which is no task.
    HEAP_STATE_MACHINE, ///< One that is an object: in a Debug build, or an iterator's. Has no rule.
    HEAP_FORWARDER,     ///< Stands between a task and what continues it, as a delegate does.
    HEAP_CONTINUE_WITH,
    HEAP_LIST,
    HEAP_BLOCKED_WAITER,
    HEAP_PARALLEL_LOOP, ///< Of Parallel.ForEachAsync.
    HEAP_CONTINUATION,  ///< From .NET 11, a suspended method that the runtime itself resumes.
    HEAP_RUNTIME_TASK,  ///< The task of a list of those.

    // What leads to a request's route and trace.
    HEAP_STRING,
    HEAP_DICTIONARY,
    HEAP_THREAD,
    HEAP_EXECUTION_CONTEXT,
    HEAP_LOCALS,       ///< Of up to four AsyncLocals: its fields are their values.
    HEAP_LOCALS_ARRAY, ///< Of more.
    HEAP_ACTIVITY,
    HEAP_EVENT_SOURCE,
    HEAP_HTTP_PROTOCOL,
    HEAP_HEADERS,
    HEAP_TRAILERS,
    HEAP_HOSTING, ///< The host's context of a request.
    HEAP_ACTIVITY_FEATURE,
    HEAP_HTTP_CONTEXT,
    HEAP_ITEMS, ///< Either of the two objects between a request and its HttpContext.Items.
    HEAP_ENDPOINT,
    HEAP_ROUTE_PATTERN,
    HEAP_ROUTE_VALUES,
} heap_kind;

// Each kind's fields, in the order of its rule. What leads to the awaiter is always first.
enum {
    HEAP_NEXT,
    TASK_FLAGS,
    BOX_STATE_MACHINE,
    RUNTIME_TASK_SUSPENDED = BOX_STATE_MACHINE,
    CONTINUATION_CALLER = 1,
    CONTINUATION_RESUME_INFO,
};

// clang-format off
enum { BOX_CONTEXT = BOX_STATE_MACHINE + 1 };
enum { THREAD_CONTEXT, THREAD_RECORD };
enum { ACTIVITY_TRACE, ACTIVITY_SPAN, ACTIVITY_DURATION };
enum { PROTOCOL_ENDPOINT, PROTOCOL_METHOD, PROTOCOL_STATUS, PROTOCOL_EXCEPTION, PROTOCOL_ITEMS,
       PROTOCOL_HEADERS, PROTOCOL_TRAILERS, PROTOCOL_SELF, PROTOCOL_HOSTING };
enum { HOSTING_START, HOSTING_HAS_EVENTS, HOSTING_HTTP_CONTEXT, HOSTING_ACTIVITY };
enum { ENDPOINT_NAME, ENDPOINT_PATTERN };
enum { PATTERN_TEXT, PATTERN_REQUIRED };
// clang-format on

#define HEAP_ACTIVITY_MODULE "System.Diagnostics.DiagnosticSource"
#define HEAP_HOSTING_MODULE "Microsoft.AspNetCore.Hosting"
#define HEAP_KESTREL_MODULE "Microsoft.AspNetCore.Server.Kestrel.Core"

typedef struct {
    const char *module;
    const char *type; ///< As in metadata, with a + before a nested one. It covers derived classes.
    heap_kind kind;
    /// Of the class or its bases. "a|b" is the first that exists, and "?a" may be absent. A
    /// struct's offset is that of its start; "a/b" is b in the struct a, whose fields are all
    /// references. "*a" counts only if its type is a reference's, since it is followed in place.
    const char *fields[HEAP_MAX_FIELDS];
    const char *feature; ///< What is lost if a field is missing: a plural, for the note.
    bool is_essential;   ///< Without it, the heap is not read at all.
} heap_rule;

/// A class takes the rule of its nearest base that has one.
extern const heap_rule heap_rules[];
extern const size_t heap_rule_count;

#endif
