// The table of rules, for .NET 6 to 11.
#include "agent/heap/class_rules.h"

#define CORE "System.Private.CoreLib"
#define TASKS "System.Threading.Tasks."
#define COMPILER "System.Runtime.CompilerServices."
#define ASYNC "async stacks"
#define TRACES "trace ids"
#define ROUTES "routes"
#define REQUESTS "requests"
#define WEB "Microsoft.AspNetCore."
#define HTTP HEAP_KESTREL_MODULE ".Internal.Http."
#define LOCALS "System.Threading.AsyncLocalValueMap+"
#define LOCAL(index) "?_item" #index "/value"
#define PROPERTY(name) "<" name ">k__BackingField"
#define REFERENCE(name) "*" PROPERTY(name)

// clang-format off
const heap_rule heap_rules[] = {
    {CORE, TASKS "Task", HEAP_TASK, {"m_continuationObject", "m_stateFlags"}, ASYNC, true},
    {CORE, COMPILER "AsyncTaskMethodBuilder`1+AsyncStateMachineBox`1", HEAP_BOX,
     {"m_continuationObject", "m_stateFlags", "StateMachine", "?Context|m_stateObject"}, ASYNC, true},
    {CORE, COMPILER "PoolingAsyncValueTaskMethodBuilder`1+StateMachineBox`1", HEAP_POOLED_BOX,
     {"_valueTaskSource", "", "StateMachine", "?Context"}, ASYNC, false},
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

    {CORE, "System.String", HEAP_STRING, {0}, ROUTES, false},
    {CORE, "System.Collections.Generic.Dictionary`2", HEAP_DICTIONARY, {"_entries"}, ROUTES, false},
    {CORE, "System.Threading.Thread", HEAP_THREAD,
     {"*_executionContext", "_DONT_USE_InternalThread"}, TRACES, false},
    {CORE, "System.Threading.ExecutionContext", HEAP_EXECUTION_CONTEXT, {"*m_localValues"}, TRACES,
     false},
    {CORE, LOCALS "OneElementAsyncLocalValueMap", HEAP_LOCALS, {LOCAL(0)}, TRACES, false},
    {CORE, LOCALS "TwoElementAsyncLocalValueMap", HEAP_LOCALS, {LOCAL(0), LOCAL(1)}, TRACES,
     false},
    {CORE, LOCALS "ThreeElementAsyncLocalValueMap", HEAP_LOCALS,
     {LOCAL(0), LOCAL(1), LOCAL(2)}, TRACES, false},
    {CORE, LOCALS "FourElementAsyncLocalValueMap", HEAP_LOCALS,
     {LOCAL(0), LOCAL(1), LOCAL(2), LOCAL(3)}, TRACES, false},
    {CORE, LOCALS "MultiElementAsyncLocalValueMap", HEAP_LOCALS_ARRAY, {"*_keyValues"}, TRACES, false},
    {HEAP_ACTIVITY_MODULE, "System.Diagnostics.Activity", HEAP_ACTIVITY,
     {"*_traceId", "*_spanId", PROPERTY("Duration")}, TRACES, false},

    {HEAP_KESTREL_MODULE, HTTP "HttpProtocol", HEAP_HTTP_PROTOCOL,
     {"*_endpoint", PROPERTY("Method"), "_statusCode", "_applicationException",
      "*_currentIItemsFeature", REFERENCE("HttpResponseHeaders"), REFERENCE("ResponseTrailers"),
      PROPERTY("HttpResponseControl"),
      "?" PROPERTY(WEB "Hosting.Server.Abstractions.IHostContextContainer<TContext>.HostContext")},
     ROUTES, false},
    {HEAP_KESTREL_MODULE, HTTP "HttpResponseHeaders", HEAP_HEADERS, {"*MaybeUnknown"}, REQUESTS, false},
    {HEAP_KESTREL_MODULE, HTTP "HttpResponseTrailers", HEAP_TRAILERS, {"_headers/_GrpcStatus"},
     REQUESTS, false},
    {HEAP_HOSTING_MODULE, WEB "Hosting.HostingApplication+Context", HEAP_HOSTING,
     {PROPERTY("StartTimestamp"), PROPERTY("EventLogEnabled"), PROPERTY("HttpContext"),
      "?*HttpActivityFeature"}, REQUESTS, false},
    {HEAP_HOSTING_MODULE, WEB "Hosting.HttpActivityFeature", HEAP_ACTIVITY_FEATURE,
     {REFERENCE("Activity")}, REQUESTS, false},
    {HEAP_HOSTING_MODULE, WEB "Hosting.HostingEventSource", HEAP_EVENT_SOURCE,
     {"m_eventSourceEnabled"}, REQUESTS, false},
    {WEB "Http", WEB "Http.DefaultHttpContext", HEAP_HTTP_CONTEXT, {"?_active"}, REQUESTS, false},
    {WEB "Http", WEB "Http.Features.ItemsFeature", HEAP_ITEMS, {REFERENCE("Items")}, ROUTES, false},
    {WEB "Http", WEB "Http.ItemsDictionary", HEAP_ITEMS, {"*_items"}, ROUTES, false},
    {WEB "Http.Abstractions", WEB "Http.Endpoint", HEAP_ENDPOINT, {REFERENCE("DisplayName")}, ROUTES,
     false},
    {WEB "Routing", WEB "Routing.RouteEndpoint", HEAP_ENDPOINT,
     {REFERENCE("DisplayName"), REFERENCE("RoutePattern")}, ROUTES, false},
    {WEB "Routing", WEB "Routing.Patterns.RoutePattern", HEAP_ROUTE_PATTERN,
     {REFERENCE("RawText"), REFERENCE("RequiredValues")}, ROUTES, false},
    {WEB "Http.Abstractions", WEB "Routing.RouteValueDictionary", HEAP_ROUTE_VALUES,
     {"*_arrayStorage"}, ROUTES, false},
};
// clang-format on

const size_t heap_rule_count = sizeof heap_rules / sizeof *heap_rules;
_Static_assert(sizeof heap_rules / sizeof *heap_rules <= HEAP_MAX_RULES, "raise the limit");
