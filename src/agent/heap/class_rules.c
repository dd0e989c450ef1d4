// The table of rules, for .NET 6 to 11.
#include "agent/heap/class_rules.h"

#define CORE "System.Private.CoreLib"
#define TASKS "System.Threading.Tasks."
#define COMPILER "System.Runtime.CompilerServices."
#define ASYNC "async stacks"

// clang-format off
const heap_rule heap_rules[] = {
    {CORE, TASKS "Task", HEAP_TASK, {"m_continuationObject", "m_stateFlags"}, ASYNC, true},
    {CORE, COMPILER "AsyncTaskMethodBuilder`1+AsyncStateMachineBox`1", HEAP_BOX,
     {"m_continuationObject", "m_stateFlags", "StateMachine"}, ASYNC, true},
    {CORE, COMPILER "PoolingAsyncValueTaskMethodBuilder`1+StateMachineBox`1", HEAP_POOLED_BOX,
     {"_valueTaskSource", "", "StateMachine"}, ASYNC, false},
    {CORE, "System.Delegate", HEAP_FORWARDER, {"_target"}, ASYNC, false},
    {CORE, TASKS "AwaitTaskContinuation", HEAP_FORWARDER, {"m_action"}, ASYNC, false},
    {CORE, COMPILER "AsyncMethodBuilderCore+ContinuationWrapper", HEAP_FORWARDER,
     {"_continuation"}, ASYNC, false},
    {CORE, TASKS "ContinueWithTaskContinuation", HEAP_CONTINUE_WITH, {"m_task"}, ASYNC, false},
    {CORE, "System.Collections.Generic.List`1", HEAP_LIST, {"_items"}, ASYNC, false},
    {CORE, "System.Threading.ManualResetEventSlim", HEAP_BLOCKED_WAITER, {0}, ASYNC, false},
    {"System.Threading.Tasks.Parallel", TASKS "Parallel+ForEachAsyncState`1", HEAP_PARALLEL_LOOP,
     {"_task"}, ASYNC, false},
    {CORE, COMPILER "Continuation", HEAP_CONTINUATION, {"", "Next", "?ResumeInfo"}, ASYNC, false},
    {CORE, COMPILER "RuntimeAsyncTaskContinuation", HEAP_CONTINUATION,
     {"RuntimeAsyncTask", "Next", "ResumeInfo"}, ASYNC, false},
    {CORE, COMPILER "AsyncHelpers+RuntimeAsyncTask`1", HEAP_RUNTIME_TASK,
     {"m_continuationObject", "m_stateFlags", "m_stateObject"}, ASYNC, false},
};
// clang-format on

const size_t heap_rule_count = sizeof heap_rules / sizeof *heap_rules;
_Static_assert(sizeof heap_rules / sizeof *heap_rules <= HEAP_MAX_RULES, "raise the limit");
