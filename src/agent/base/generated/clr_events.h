// Reads the payloads of the runtime's events, with no allocation. A reader is false for another
// event, for an old version of another layout, and for a payload that ends before the last field
// that is wanted of its version. A field that the version lacks is zero or empty, and those that a
// newer one adds are ignored. A string is UTF-16, and points into the payload.
// Generated from spec/agent_events.toml by `make generate`; edit that instead.
#ifndef AGENT_BASE_GENERATED_CLR_EVENTS_H
#define AGENT_BASE_GENERATED_CLR_EVENTS_H

#include "util/byte_reader.h"

#include <cameo.h>

enum {
    CLR_GC_START = 1,
    CLR_GC_END = 2,
    CLR_GC_RESTART_EE_BEGIN = 7,
    CLR_GC_SUSPEND_EE_END = 8,
    CLR_GC_SUSPEND_EE_BEGIN = 9,
    CLR_GC_ALLOCATION_TICK = 10,
    CLR_PIN_OBJECT_AT_GC_TIME = 33,
    CLR_EXCEPTION_THROWN = 80,
    CLR_CONTENTION_START = 81,
    CLR_CONTENTION_STOP = 91,
    CLR_METHOD_LOAD = 141,
    CLR_METHOD_UNLOAD = 142,
    CLR_METHOD_LOAD_VERBOSE = 143,
    CLR_METHOD_UNLOAD_VERBOSE = 144,
    CLR_METHOD_JITTING_STARTED = 145,
    CLR_GC_PER_HEAP_HISTORY = 204,
    CLR_GC_GLOBAL_HEAP_HISTORY = 205,
    CLR_WAIT_HANDLE_WAIT_START = 301,
    CLR_WAIT_HANDLE_WAIT_STOP = 302,
    CLR_ALLOCATION_SAMPLED = 303,
    CLR_PRIVATE_RICH_DEBUG_INFO = 189,
};

typedef struct {
    uint32_t count, depth, reason, type;
} clr_gc_start;

static inline bool clr_read_gc_start(const cameo_event *event, clr_gc_start *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_gc_start){0};
    if (event->id == CLR_GC_START && event->version >= 1) {
        to->count = cursor_u32(&c);
        to->depth = cursor_u32(&c);
        to->reason = cursor_u32(&c);
        to->type = cursor_u32(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint32_t count;
} clr_gc_end;

static inline bool clr_read_gc_end(const cameo_event *event, clr_gc_end *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_gc_end){0};
    if (event->id == CLR_GC_END && event->version >= 1) {
        to->count = cursor_u32(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint32_t reason;
} clr_suspend_begin;

static inline bool clr_read_suspend_begin(const cameo_event *event, clr_suspend_begin *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_suspend_begin){0};
    if (event->id == CLR_GC_SUSPEND_EE_BEGIN && event->version >= 1) {
        to->reason = cursor_u32(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint32_t num_heaps;
} clr_global_history;

static inline bool clr_read_global_history(const cameo_event *event, clr_global_history *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_global_history){0};
    if (event->id == CLR_GC_GLOBAL_HEAP_HISTORY && event->version >= 2) {
        cursor_skip(&c, 8);
        to->num_heaps = cursor_u32(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint32_t count;
    cursor rest;
} clr_heap_history;

static inline bool clr_read_heap_history(const cameo_event *event, clr_heap_history *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_heap_history){0};
    if (event->id == CLR_GC_PER_HEAP_HISTORY && event->version >= 3) {
        cursor_skip(&c, 82);
        to->count = cursor_u32(&c);
        to->rest = c;
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint64_t size_before, free_list_before, free_obj_before, size_after, free_list_after,
        free_obj_after;
} clr_heap_history_item;

static inline bool clr_read_heap_history_item(cursor *rest, clr_heap_history_item *to)
{
    to->size_before = cursor_u64(rest);
    to->free_list_before = cursor_u64(rest);
    to->free_obj_before = cursor_u64(rest);
    to->size_after = cursor_u64(rest);
    to->free_list_after = cursor_u64(rest);
    to->free_obj_after = cursor_u64(rest);
    cursor_skip(rest, 32);
    return !rest->failed;
}

typedef struct {
    uint32_t allocation_kind;
    uint64_t allocation_amount64, type_id, address, object_size;
    byte_range type_name;
} clr_allocation;

static inline bool clr_read_allocation(const cameo_event *event, clr_allocation *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_allocation){0};
    if (event->id == CLR_GC_ALLOCATION_TICK) {
        cursor_skip(&c, 4);
        to->allocation_kind = cursor_u32(&c);
        if (event->version < 2)
            return !c.failed;
        cursor_skip(&c, 2);
        to->allocation_amount64 = cursor_u64(&c);
        to->type_id = cursor_u64(&c);
        to->type_name = cursor_utf16(&c);
        if (event->version < 3)
            return !c.failed;
        cursor_skip(&c, 4);
        to->address = cursor_u64(&c);
        if (event->version < 4)
            return !c.failed;
        to->object_size = cursor_u64(&c);
        return !c.failed;
    }
    if (event->id == CLR_ALLOCATION_SAMPLED) {
        to->allocation_kind = cursor_u32(&c);
        cursor_skip(&c, 2);
        to->type_id = cursor_u64(&c);
        to->type_name = cursor_utf16(&c);
        to->address = cursor_u64(&c);
        to->object_size = cursor_u64(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    byte_range exception_type;
    uint64_t exception_eip;
    uint32_t exception_hresult;
    uint16_t exception_flags;
} clr_exception;

static inline bool clr_read_exception(const cameo_event *event, clr_exception *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_exception){0};
    if (event->id == CLR_EXCEPTION_THROWN && event->version >= 1) {
        to->exception_type = cursor_utf16(&c);
        cursor_utf16(&c);
        to->exception_eip = cursor_u64(&c);
        to->exception_hresult = cursor_u32(&c);
        to->exception_flags = cursor_u16(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint64_t lock_owner_thread_id;
} clr_contention_start;

static inline bool clr_read_contention_start(const cameo_event *event, clr_contention_start *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_contention_start){0};
    if (event->id == CLR_CONTENTION_START && event->version >= 1) {
        if (event->version < 2)
            return !c.failed;
        cursor_skip(&c, 19);
        to->lock_owner_thread_id = cursor_u64(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint8_t wait_source;
} clr_wait_start;

static inline bool clr_read_wait_start(const cameo_event *event, clr_wait_start *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_wait_start){0};
    if (event->id == CLR_WAIT_HANDLE_WAIT_START) {
        to->wait_source = cursor_u8(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint64_t method_id;
} clr_jitting_started;

static inline bool clr_read_jitting_started(const cameo_event *event, clr_jitting_started *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_jitting_started){0};
    if (event->id == CLR_METHOD_JITTING_STARTED && event->version >= 1) {
        to->method_id = cursor_u64(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint64_t method_id, module_id, method_start_address;
    uint32_t method_size, method_token, method_flags;
    byte_range method_namespace, method_name;
} clr_method;

static inline bool clr_read_method(const cameo_event *event, clr_method *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_method){0};
    if ((event->id == CLR_METHOD_LOAD && event->version >= 1) ||
        (event->id == CLR_METHOD_UNLOAD && event->version >= 1)) {
        to->method_id = cursor_u64(&c);
        to->module_id = cursor_u64(&c);
        to->method_start_address = cursor_u64(&c);
        to->method_size = cursor_u32(&c);
        to->method_token = cursor_u32(&c);
        to->method_flags = cursor_u32(&c);
        return !c.failed;
    }
    if ((event->id == CLR_METHOD_LOAD_VERBOSE && event->version >= 1) ||
        (event->id == CLR_METHOD_UNLOAD_VERBOSE && event->version >= 1)) {
        to->method_id = cursor_u64(&c);
        to->module_id = cursor_u64(&c);
        to->method_start_address = cursor_u64(&c);
        to->method_size = cursor_u32(&c);
        to->method_token = cursor_u32(&c);
        to->method_flags = cursor_u32(&c);
        to->method_namespace = cursor_utf16(&c);
        to->method_name = cursor_utf16(&c);
        return !c.failed;
    }
    return false;
}

typedef struct {
    uint64_t method_id;
    uint32_t chunk_index, data_size;
    cursor rest;
} clr_debug_info;

static inline bool clr_read_debug_info(const cameo_event *event, clr_debug_info *to)
{
    cursor c = cursor_over(event->payload.data, event->payload.size);
    *to = (clr_debug_info){0};
    if (event->id == CLR_PRIVATE_RICH_DEBUG_INFO) {
        cursor_skip(&c, 2);
        to->method_id = cursor_u64(&c);
        cursor_skip(&c, 16);
        to->chunk_index = cursor_u32(&c);
        to->data_size = cursor_u32(&c);
        to->rest = c;
        return !c.failed;
    }
    return false;
}

#endif
