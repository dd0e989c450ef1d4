// Reads a request's id, and adds the connections of those whose first event was missed.
#include "agent/requests/request_ids.h"

#include "agent/heap/epoch.h"
#include "agent/requests/connections.h"
#include "util/hash_table.h"

#include <stdatomic.h>

enum {
    WAITING_BITS = 8,
    TO_PIN = 1,
    ADDRESS_BITS = 48, // above them, as much of the epoch as fits
};

static _Atomic uint64_t events_on;
static _Atomic uint64_t waiting[1 << WAITING_BITS];

void request_ids_set_events_on(uint64_t time)
{
    events_on = time;
    for (size_t i = 0; i < 1 << WAITING_BITS; i++)
        waiting[i] = 0;
}

uint64_t request_ids_of(uint32_t epoch, uintptr_t protocol, kestrel_request *request)
{
    object_reader r = {0};
    if (!connections_are_kept() || !kestrel_read_hosting(&r, request))
        return 0;
    bool is_early = request->has_events ? request->start && request->start < events_on : events_on;
    if (!is_early || !kestrel_is_active(&r, request))
        return request->start;
    uint32_t number = connections_find(&r, protocol);
    if (!number && heap_epoch_holds(epoch))
        waiting[hash_to_bits(hash_mix(protocol), WAITING_BITS)] =
            protocol | (request->has_events ? 0 : TO_PIN) | (uint64_t)epoch << ADDRESS_BITS;
    return request->has_events ? request->start : connections_is_pinned(number) ? number : 0;
}

// It may be known already, and have moved.
static bool add(cameo_scope *s, uint64_t entry)
{
    uintptr_t protocol = entry & ((UINT64_C(1) << ADDRESS_BITS) - 1) & ~(uint64_t)TO_PIN;
    if (!heap_hold_begin())
        return false;
    bool is_new = entry >> ADDRESS_BITS == (uint16_t)heap_epoch();
    for (uint32_t i = connections_last(); i > 0 && is_new; i--)
        is_new = connections_address(i) != protocol;
    is_new = is_new && connections_add(s, protocol, entry & TO_PIN);
    heap_hold_end();
    return is_new;
}

bool request_ids_add_waiting(cameo_scope *s)
{
    bool has_new = false;
    for (size_t i = 0; connections_are_kept() && i < 1 << WAITING_BITS; i++)
        has_new |= waiting[i] && add(s, atomic_exchange(&waiting[i], 0));
    return has_new;
}
