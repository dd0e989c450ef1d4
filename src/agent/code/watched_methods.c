// Knows jitted code by the module and token in its entry, and precompiled code by its addresses.
#include "agent/code/watched_methods.h"

#include "agent/code/modules.h"
#include "agent/code/ready_to_run.h"
#include "agent/code/type_lookup.h"
#include "agent/unwind/code_index.h"

#include <string.h>

#define CORE "System.Private.CoreLib"
#define THREADING "System.Threading."
#define RUNTIME_TASK "System.Runtime.CompilerServices.AsyncHelpers+RuntimeAsyncTask`1"
#define KESTREL "Microsoft.AspNetCore.Server.Kestrel.Core"
#define PROTOCOL KESTREL ".Internal.Http.HttpProtocol"

// Each has an exception handler, which keeps it from being inlined.
static const struct {
    const char *module, *type, *name; // every overload
    watched_method is;
} wanted[] = {
    {CORE, THREADING "ExecutionContext", "RunInternal", WATCHED_RUN_IN_CONTEXT},
    {CORE, THREADING "ExecutionContext", "RunFromThreadPoolDispatchLoop", WATCHED_RUN_IN_CONTEXT},
    {CORE, THREADING "ThreadPoolWorkQueue", "Dispatch", WATCHED_RUN_DIRECTLY},
    {CORE, THREADING "Tasks.AwaitTaskContinuation", "RunOrScheduleAction", WATCHED_RUN_DIRECTLY},
    {CORE, THREADING "Tasks.Task", "ExecuteWithThreadLocal", WATCHED_RUN_TASK},
    {CORE, RUNTIME_TASK, "DispatchContinuations", WATCHED_DISPATCH_CONTINUATIONS},
    {CORE, RUNTIME_TASK, "InstrumentedDispatchContinuations", WATCHED_DISPATCH_CONTINUATIONS},
    {KESTREL, PROTOCOL "+<ProcessRequests>*", "MoveNext", WATCHED_PROCESS_REQUESTS},
    {KESTREL, PROTOCOL, "ProcessRequests", WATCHED_PROCESS_REQUESTS}, // the whole, from .NET 11
};

enum {
    WANTED = sizeof wanted / sizeof *wanted,
    MAX_METHODS = 32,
    MAX_RANGES = 128,
};

typedef struct {
    uintptr_t module;
    uint32_t token;
    watched_method is;
    bool has_range;
} method;

typedef struct {
    uintptr_t start, size;
    watched_method is;
} range;

static type_lookup types[WANTED];
static method methods[MAX_METHODS];
static range ranges[MAX_RANGES];
static atomic_size_t method_count, range_count; // raised once the new element is whole

static _Atomic uintptr_t parallel_module;

static method *find_method(uintptr_t module, uint32_t token)
{
    for (size_t i = 0, count = method_count; i < count; i++) {
        if (methods[i].token == token && methods[i].module == module)
            return &methods[i];
    }
    return NULL;
}

static watched_method find_range(uintptr_t address)
{
    for (size_t i = 0, count = range_count; i < count; i++) {
        if (address - ranges[i].start < ranges[i].size)
            return ranges[i].is;
    }
    return WATCHED_NONE;
}

watched_method watched_methods_find(code_frame frame)
{
    if (frame.bits & CODE_FRAME_IS_ADDRESS)
        return WATCHED_NONE;
    unsigned ticket = code_index_enter();
    const code_entry *entry = code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS);
    const method *jitted =
        entry && entry->kind == CODE_JITTED ? find_method(entry->module, entry->token) : NULL;
    watched_method is = jitted ? jitted->is : WATCHED_NONE;
    if (entry && entry->kind == CODE_IMAGE)
        is = find_range(entry->start + (frame.bits & CODE_FRAME_OFFSET_MASK));
    if (entry && entry->module && entry->module == parallel_module)
        is = WATCHED_PARALLEL_WORKER;
    code_index_leave(ticket);
    return is;
}

static void append_range(range added)
{
    if (range_count == MAX_RANGES)
        return;
    ranges[range_count] = added;
    range_count++;
}

static void add_range(cameo_scope *s, method *watched, uintptr_t start)
{
    const code_entry *image = code_index_find(start);
    if (!image || image->kind != CODE_IMAGE || find_range(start))
        return;
    // Before .NET 10 an event's callback is refused this, and makes do without the funclets.
    cameo_code_range_list code = cameo_get_code_info4(s, start).value;
    pdata_function body;
    if (!code.count && !pdata_find(&image->functions, start, &body))
        return;
    append_range((range){start, code.count ? code.items[0].size : body.end - start, watched->is});
    watched->has_range = true;
}

static void add_overloads(cameo_scope *s, size_t row)
{
    cameo_metadata_result md = cameo_get_module_metadata(s, types[row].module);
    if (cameo_failed(md.hr))
        return;
    cameo_method_def_list found =
        cameo_md_enum_methods_with_name(s, md.value, types[row].token, wanted[row].name).value;
    for (size_t i = 0; i < found.count && method_count < MAX_METHODS; i++) {
        methods[method_count] =
            (method){types[row].module.value, found.items[i].value, wanted[row].is, false};
        method_count++;
    }
}

// The runtime knows a precompiled body only once it has been called.
static void find_precompiled(cameo_scope *s, method *watched)
{
    cameo_module_id module = {watched->module};
    cameo_function_id function =
        cameo_get_function_from_token(s, module, (cameo_token){watched->token}).value;
    if (!function.value)
        return;
    cameo_address_list starts =
        cameo_get_native_code_start_addresses(s, function, (cameo_rejit_id){0}).value;
    for (size_t i = 0; i < starts.count; i++)
        add_range(s, watched, starts.items[i]);
}

size_t watched_methods_count(void)
{
    return method_count + range_count;
}

static void find_parallel_module(cameo_scope *s)
{
    cameo_module_id module = modules_find("System.Threading.Tasks.Parallel");
    if (!module.value)
        return;
    parallel_module = module.value;
    cameo_module_info2 info = cameo_get_module_info2(s, module).value;
    ready_to_run_code code;
    if (ready_to_run_read(info.base, info.flags & CAMEO_MODULE_FLAT_LAYOUT, &code))
        append_range((range){code.start, code.end - code.start, WATCHED_PARALLEL_WORKER});
}

void watched_methods_tick(cameo_scope *s)
{
    cameo_mark mark = cameo_scope_mark(s);
    for (size_t i = 0; i < WANTED; i++) {
        if (!types[i].token.value &&
            type_lookup_resolve(s, &types[i], wanted[i].module, wanted[i].type))
            add_overloads(s, i);
    }
    if (!parallel_module)
        find_parallel_module(s);
    for (size_t i = 0; i < method_count; i++) {
        if (!methods[i].has_range)
            find_precompiled(s, &methods[i]);
    }
    cameo_scope_reset(s, mark);
}

void watched_methods_on_precompiled(cameo_scope *s, cameo_function_id function, uintptr_t start)
{
    cameo_function_info info = cameo_get_function_info(s, function).value;
    method *watched = find_method(info.module.value, info.token.value);
    if (watched)
        add_range(s, watched, start);
}

void watched_methods_on_own_frame(cameo_scope *s, code_frame frame)
{
    const code_entry *image = frame.bits & CODE_FRAME_IS_ADDRESS
                                  ? NULL
                                  : code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS);
    pdata_function code;
    if (!image || image->kind != CODE_IMAGE ||
        !pdata_find(&image->functions, image->start + (frame.bits & CODE_FRAME_OFFSET_MASK), &code))
        return;
    cameo_function_id function = cameo_get_function_from_ip(s, code.start).value;
    if (function.value)
        watched_methods_on_precompiled(s, function, code.start);
}

void watched_methods_reset(void)
{
    method_count = range_count = 0;
    parallel_module = 0;
    memset(types, 0, sizeof types);
}
