// Keeps the groups in a hash table, which is written out before it fills.
#include "agent/sources/request_thinning.h"

#include "agent/base/os.h"
#include "agent/sources/rate_limit.h"
#include "util/hash_table.h"

#define TIME_PER_RECORD (OS_SECOND / THINNING_RATE)

enum {
    GROUPS = 1 << THINNING_GROUP_BITS,
    LENGTH_BITS = 6,
};

static void write_one(recording_writer *writer, const ended_request *request)
{
    recording_request record = request->record;
    record.trace_id.data = request->trace_id;
    recording_write(writer, &record);
}

static bool is_within_rate(request_thinning *t, const recording_request *request)
{
    bool is_notable = request->failed || request->duration >= THINNING_SLOW_MS * OS_MILLISECOND;
    uint64_t *used_until = &t->used_until[is_notable];
    uint64_t now = request->start + request->duration - request->carried;
    if (*used_until >= now + THINNING_BURST * TIME_PER_RECORD)
        return false;
    *used_until = (*used_until > now ? *used_until : now) + TIME_PER_RECORD;
    return true;
}

// With only its highest bits kept.
static uint64_t rough_length(const recording_request *request)
{
    int dropped = 64 - LENGTH_BITS - __builtin_clzll(request->duration | 1 << LENGTH_BITS);
    return request->duration >> dropped << dropped;
}

static ended_request *group_of(request_thinning *t, const recording_request *request)
{
    uint64_t length = rough_length(request);
    for (size_t i = hash_to_bits(hash_mix(hash_mix(length) + request->route), THINNING_GROUP_BITS);;
         i++) {
        const recording_request *there = &t->groups[i % GROUPS].record;
        if (!there->count || (there->route == request->route && there->status == request->status &&
                              there->failed == request->failed && rough_length(there) == length))
            return &t->groups[i % GROUPS];
    }
}

void request_thinning_add(request_thinning *t, recording_writer *writer,
                          const ended_request *request)
{
    if (is_within_rate(t, &request->record)) {
        write_one(writer, request);
        return;
    }
    ended_request *group = group_of(t, &request->record);
    uint32_t count = group->record.count + 1;
    if (rate_limit_divide(1, count))
        *group = *request;
    group->record.count = count;
    t->group_count += count == 1;
    if (t->group_count == GROUPS / 2)
        request_thinning_flush(t, writer);
}

void request_thinning_flush(request_thinning *t, recording_writer *writer)
{
    for (ended_request *group = t->groups; t->group_count; group++) {
        if (group->record.count) {
            write_one(writer, group);
            group->record.count = 0;
            t->group_count--;
        }
    }
}
