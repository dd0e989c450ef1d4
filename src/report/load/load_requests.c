// Makes a request, its labels and its sample of the `request` event from one record.
#include "report/load/load_requests.h"

#include "util/command/memory.h"
#include "util/command/text_pool.h"

enum {
    TRACE_ID_SIZE = 16
};

static const char *read_trace_id(profile *p, byte_range id)
{
    if (id.size != TRACE_ID_SIZE)
        return "";
    char text[2 * TRACE_ID_SIZE + 1] = "";
    for (size_t i = 0; i < 2 * id.size; i++)
        text[i] = "0123456789abcdef"[id.data[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return text_intern(p->text, text);
}

static uint32_t add_labels(profile *p, const profile_request *request, uint32_t thread)
{
    profile_label_set set = {thread, (uint32_t)p->other_label_count, 2, request->id};
    APPEND(p->other_labels, p->other_label_count,
           (profile_label){RECORDING_LABEL_ROUTE, .text = request->route});
    if (*request->trace_id) {
        APPEND(p->other_labels, p->other_label_count,
               (profile_label){RECORDING_LABEL_TRACE_ID, .text = request->trace_id});
        set.count++;
    }
    APPEND(p->label_sets, p->label_set_count, set);
    return (uint32_t)p->label_set_count - 1;
}

void load_request(profile *p, const recording_request *recorded, const char *route, uint32_t stack,
                  uint32_t thread)
{
    profile_request request = {
        .id = recorded->id,
        .start = recorded->start,
        .duration = recorded->duration,
        .end = recorded->start + recorded->duration - recorded->carried,
        .route = route,
        .trace_id = read_trace_id(p, recorded->trace_id),
        .number = (uint32_t)p->requests.count + 1,
        .count = recorded->count ? recorded->count : 1,
        .sampled = PROFILE_NONE,
        .others = PROFILE_NONE,
        .status = recorded->status,
        .failed = recorded->failed,
        .partial = (uint8_t)recorded->partial,
    };
    profile_sample sample = {
        .time = request.end,
        .value = request.duration * request.count,
        .count = request.count,
        .stack = stack,
        .labels = add_labels(p, &request, thread),
        .holder = PROFILE_NONE,
    };
    profile_event *event = &p->events[RECORDING_EVENT_REQUEST];
    event->recorded = true;
    APPEND(event->samples, event->sample_count, sample);
    APPEND(p->requests.items, p->requests.count, request);
}
