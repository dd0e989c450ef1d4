// `throw` clears the exception's stack trace, and a rethrow keeps it. The event comes before the
// first frame is added, so an exception that has a trace by then has been thrown before.
//
// The event does not give the exception. But the function that raises it protects three references
// from the collector, the exception first, by a record that the runtime's Thread points to. The
// thread stays in cooperative mode throughout, so the exception cannot move while it is read.
#include "agent/sources/rethrow.h"

#include "agent/base/os.h"
#include "agent/heap/objects.h"
#include "agent/sampling/threads.h"
#include "agent/unwind/code_index.h"
#include "agent/unwind/memory.h"
#include "util/hash_table.h"
#include "util/prefix.h"

#include <stdatomic.h>
#include <string.h>

enum {
    FLAG_RETHROWN = 4, // of the event, for `throw;`
    METHOD_ASYNC = 0x2000,
    THREAD_SIZE = 2048, // the part that is searched for the pointer to the record
    MAX_RECORD_DISTANCE = 64 * 1024,
    MAX_SEARCHES = 16,
    MAX_THROWER_DEPTH = 48, // frames, with those of the agent and the runtime
    RECENT_BITS = 6,
};

// The runtime's GCFrame.
typedef struct {
    uintptr_t next, thread, references;
    uint32_t count;
} protection;

typedef struct {
    uintptr_t exception, inner, message;
} protected_references;

// These hold for the life of the process. `protection_offset` is stored last; it is 0 until then.
static _Atomic uint32_t protection_offset, trace_offset;
static atomic_uint failed_searches;

// The addresses of exceptions lately thrown with no trace, and of those seen so twice.
static struct {
    _Atomic uintptr_t thrown, reused;
} recent[1 << RECENT_BITS];

static uintptr_t word_at(uintptr_t address)
{
    uintptr_t word;
    memcpy(&word, memory_at(address), sizeof word);
    return word;
}

static bool is_in_a_caller(uintptr_t address)
{
    return address - (uintptr_t)__builtin_frame_address(0) < MAX_RECORD_DISTANCE;
}

static bool is_of_the_event(const protection *record, uintptr_t thread)
{
    return record->thread == thread && record->count == 3 && is_in_a_caller(record->references);
}

// A derived class may have fields of the same names, so they are looked for in System.Exception.
static cameo_class_id find_exception_class(cameo_scope *s, uintptr_t exception)
{
    cameo_class_id id = cameo_get_class_from_object(s, (cameo_object_id){exception}).value;
    while (id.value && strcmp(cameo_class_name(s, id).value, "System.Exception") != 0)
        id = cameo_get_class_id_info2(s, id).value.parent;
    return id;
}

// Checks the references against the event and the exception's own fields.
static bool learn_fields(cameo_scope *s, const protected_references *found, uint32_t hresult)
{
    cameo_class_id base = find_exception_class(s, found->exception);
    if (!base.value)
        return false;
    cameo_field result = cameo_class_find_field(s, base, "_HResult").value;
    cameo_field message = cameo_class_find_field(s, base, "_message").value;
    cameo_field trace = cameo_class_find_field(s, base, "_stackTrace").value;
    heap_object exception; // those calls may have let a collection move it
    if (!result.offset || !message.offset || !trace.offset ||
        !heap_object_read(found->exception, &exception) ||
        (uint32_t)heap_object_int32(&exception, result.offset) != hresult ||
        heap_object_reference(&exception, message.offset) != found->message)
        return false;
    trace_offset = trace.offset;
    return true;
}

// Nothing is trusted here, so each read is guarded. Returns the offset in the Thread, or 0.
static uint32_t search_thread(cameo_scope *s, uintptr_t thread, uint32_t hresult)
{
    for (uint32_t offset = sizeof thread; offset < THREAD_SIZE; offset += sizeof thread) {
        uintptr_t word;
        protection record;
        protected_references found;
        if (memory_read(thread + offset, &word, sizeof word) && is_in_a_caller(word) &&
            memory_read(word, &record, sizeof record) && is_of_the_event(&record, thread) &&
            memory_read(record.references, &found, sizeof found) &&
            learn_fields(s, &found, hresult))
            return offset;
    }
    return 0;
}

// 0 if it cannot be found.
static uintptr_t find_exception(cameo_scope *s, uint32_t hresult)
{
    uintptr_t thread = cameo_get_current_thread_id(s).value.value;
    uint32_t offset = protection_offset;
    if (thread && !offset && failed_searches < MAX_SEARCHES) {
        if ((offset = search_thread(s, thread, hresult)))
            protection_offset = offset;
        else
            failed_searches++;
    }
    uintptr_t newest = thread && offset ? word_at(thread + offset) : 0;
    const protection *record = (const protection *)memory_at(newest);
    return is_in_a_caller(newest) && is_of_the_event(record, thread) ? word_at(record->references)
                                                                     : 0;
}

// 0 if it is in no code that the agent knows.
static uintptr_t address_of(code_frame frame)
{
    unsigned ticket = code_index_enter();
    const code_entry *entry = frame.bits & CODE_FRAME_IS_ADDRESS
                                  ? NULL
                                  : code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS);
    uintptr_t address = entry ? entry->start + (frame.bits & CODE_FRAME_OFFSET_MASK) : 0;
    code_index_leave(ticket);
    return address;
}

// From .NET 11 the JIT may make an async method rethrow by itself.
static bool is_runtime_async(cameo_scope *s, cameo_function_id function)
{
    cameo_function_info_result info = cameo_get_function_info(s, function);
    if (cameo_failed(info.hr))
        return false;
    cameo_metadata_result md = cameo_get_module_metadata(s, info.value.module);
    cameo_method_def method = {info.value.token.value};
    return !cameo_failed(md.hr) &&
           cameo_md_get_method_props(s, md.value, method).value.impl_flags & METHOD_ASYNC;
}

// The thrower is the newest managed frame, but for those that dispatch exceptions.
static bool may_thrower_rethrow(cameo_scope *s)
{
    static const char rethrower[] =
        "System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw()";
    code_frame frames[MAX_THROWER_DEPTH];
    agent_thread *thread = threads_find(os_thread_id());
    unwind_result walk = unwind_here(UNWIND_FROM_MANAGED, thread ? &thread->bounds : NULL,
                                     (unwind_output){frames, MAX_THROWER_DEPTH, NULL});
    for (size_t i = 0; i < walk.count; i++) {
        cameo_function_id function = cameo_get_function_from_ip(s, address_of(frames[i])).value;
        if (!function.value)
            continue;
        const char *name = cameo_function_name(s, function).value;
        if (!str_starts_with(name, "System.Runtime.EH."))
            return strcmp(name, rethrower) == 0 || is_runtime_async(s, function);
    }
    return true;
}

rethrow_answer rethrow_check(cameo_scope *s, const clr_exception *thrown)
{
    if (thrown->exception_flags & FLAG_RETHROWN)
        return RETHROW_YES;
    uintptr_t exception = find_exception(s, thrown->exception_hresult);
    if (!exception)
        return RETHROW_UNKNOWN;
    size_t slot = hash_to_bits(exception, RECENT_BITS);
    if (!word_at(exception + trace_offset)) {
        if (atomic_exchange(&recent[slot].thrown, exception) == exception)
            recent[slot].reused = exception;
        return RETHROW_NO;
    }
    // The trace of an object that the program reuses may be that of another thread's throw.
    return recent[slot].reused != exception || may_thrower_rethrow(s) ? RETHROW_YES : RETHROW_NO;
}
