// Finds the request and the Activity, and writes what they give as labels.
#include "agent/requests/request_labels.h"

#include "agent/code/modules.h"
#include "agent/code/watched_methods.h"
#include "agent/heap/epoch.h"
#include "agent/requests/protocol_search.h"
#include "agent/requests/request_ids.h"

#include <stdatomic.h>

static atomic_bool has_kestrel, has_activities;

static atomic_size_t improvements;

size_t request_labels_version(void)
{
    return watched_methods_count() + improvements + has_kestrel + has_activities;
}

void request_labels_improve(void)
{
    improvements++;
}

void request_labels_tick(unsigned runtime_major)
{
    reader_allow_direct(runtime_major);
    has_kestrel = modules_find(HEAP_KESTREL_MODULE).value != 0;
    has_activities = modules_find(HEAP_ACTIVITY_MODULE).value != 0;
}

static void add_number(char *labels, const char *key, uint64_t number)
{
    char digits[sizeof "18446744073709551615"], *first = digits + sizeof digits - 1;
    for (*first = '\0'; number; number /= 10)
        *--first = (char)('0' + number % 10);
    if (*first)
        recording_labels_add(labels, key, first);
}

static void add_request(uint32_t epoch, uintptr_t protocol, char *labels)
{
    object_reader r = {0};
    kestrel_request request;
    if (!kestrel_read(&r, protocol, &request) || !kestrel_is_route_certain(&r, &request))
        return;
    recording_labels_add(labels, RECORDING_LABEL_ROUTE, request.route);
    add_number(labels, RECORDING_LABEL_REQUEST, request_ids_of(epoch, protocol, &request));
}

static void add_trace(const trace_ids *ids, char *labels)
{
    if (!*ids->trace_id)
        return;
    recording_labels_add(labels, RECORDING_LABEL_TRACE_ID, ids->trace_id);
    recording_labels_add(labels, RECORDING_LABEL_SPAN_ID, ids->span_id);
}

void request_labels_of_stack(uint32_t epoch, const stack_view *view, const async_chain *chain,
                             managed_thread *thread, char labels[RECORDING_LABELS_SIZE])
{
    object_reader r = {0};
    *labels = '\0';
    if (has_kestrel) {
        uintptr_t protocol = protocol_search_chain(&r, chain);
        add_request(epoch, protocol ? protocol : protocol_search_stack(&r, view, epoch), labels);
    }
    if (has_activities) {
        trace_ids ids;
        r.is_direct = view->bounds && reader_may_be_direct() && heap_hold_begin();
        traces_of_thread(&r, thread, &ids);
        if (r.is_direct)
            heap_hold_end();
        add_trace(&ids, labels);
    }
}

// The one in which the method will be resumed.
static uintptr_t context_of(object_reader *r, const async_link *link)
{
    if (!link->method_table)
        return protocol_search_continuation(r, link->object, HEAP_EXECUTION_CONTEXT);
    object_fields box = reader_object(r, link->object);
    return box.kind == HEAP_BOX || box.kind == HEAP_POOLED_BOX ? box.at[BOX_CONTEXT] : 0;
}

void request_labels_of_chain(uint32_t epoch, const async_chain *chain,
                             char labels[RECORDING_LABELS_SIZE])
{
    object_reader r = {0};
    *labels = '\0';
    if (has_kestrel)
        add_request(epoch, protocol_search_chain(&r, chain), labels);
    if (has_activities && chain->link_count) {
        trace_ids ids;
        traces_of_context(&r, context_of(&r, chain->links), &ids);
        add_trace(&ids, labels);
    }
}
