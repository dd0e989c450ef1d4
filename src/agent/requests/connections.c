// A handle is the address of a word in which the runtime keeps its object's address. A table by
// that address gives the number to try first; it may be wrong, so the handle has the last word.
#include "agent/requests/connections.h"

#include "agent/heap/epoch.h"
#include "agent/unwind/memory.h"
#include "util/hash_table.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    HINT_BITS = 17
};

typedef struct {
    uintptr_t address;
    uint32_t number;
    bool is_pinned;
} listed_connection;

typedef struct {
    _Atomic uint32_t last, first_free;
    atomic_bool has_new;
    uint32_t swept_epoch;
    _Atomic uintptr_t handles[CONNECTIONS_MAX + 1];
    atomic_bool is_pinned[CONNECTIONS_MAX + 1];
    _Atomic uint16_t hints[1 << HINT_BITS];
    listed_connection listed[CONNECTIONS_MAX];
} connections_state;

const size_t connections_size = sizeof(connections_state);

static connections_state *_Atomic state;

void connections_start(void *memory)
{
    state = memory;
}

bool connections_are_kept(void)
{
    return state != NULL;
}

static _Atomic uint16_t *hint_of(connections_state *c, uintptr_t protocol)
{
    return &c->hints[hash_to_bits(hash_mix(protocol), HINT_BITS)];
}

static uintptr_t target_of(uintptr_t handle)
{
    return handle ? *(const volatile uintptr_t *)memory_at(handle) : 0;
}

uint32_t connections_find(const object_reader *r, uintptr_t protocol)
{
    connections_state *c = state;
    uint32_t number = c ? *hint_of(c, protocol) : 0;
    uintptr_t handle = number ? c->handles[number] : 0, target = 0;
    if (r->is_direct)
        target = target_of(handle);
    else if (handle && !memory_read_by_kernel(handle, &target, sizeof target))
        return 0;
    return protocol && target == protocol ? number : 0;
}

bool connections_is_pinned(uint32_t number)
{
    connections_state *c = state;
    return c && c->is_pinned[number];
}

uintptr_t connections_address(uint32_t number)
{
    return target_of(state->handles[number]);
}

uint32_t connections_last(void)
{
    return state->last;
}

static void destroy(cameo_scope *s, uintptr_t handle)
{
    if (handle) // a weak one holds nothing
        cameo_hr_ignore(cameo_destroy_handle(s, (cameo_object_handle){handle}));
}

static uint32_t take_number(connections_state *c, uintptr_t handle)
{
    while (c->first_free < CONNECTIONS_MAX) {
        uint32_t number = ++c->first_free;
        if (number > CONNECTIONS_MAX || c->handles[number] ||
            !atomic_compare_exchange_strong(&c->handles[number], &(uintptr_t){0}, handle))
            continue;
        for (uint32_t last = c->last; last < number;)
            atomic_compare_exchange_weak(&c->last, &last, number);
        return number;
    }
    return 0;
}

uint32_t connections_add(cameo_scope *s, uintptr_t protocol, bool is_pinned)
{
    connections_state *c = state;
    if (!c) // the recording has stopped without waiting for this thread
        return 0;
    if (c->first_free >= CONNECTIONS_MAX) // until a sweep
        return 0;
    uintptr_t target = 0;
    uintptr_t handle =
        cameo_create_handle(s, (cameo_object_id){protocol}, CAMEO_HANDLE_TYPE_WEAK).value.value;
    bool is_as_expected =
        handle && memory_read_by_kernel(handle, &target, sizeof target) && target == protocol;
    uint32_t number = is_as_expected ? take_number(c, handle) : 0;
    c->has_new = true;
    if (!number) {
        destroy(s, handle);
        return 0;
    }
    c->is_pinned[number] = is_pinned;
    *hint_of(c, protocol) = (uint16_t)number;
    return number;
}

static int by_address(const void *left, const void *right)
{
    const listed_connection *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return b->is_pinned - a->is_pinned;
}

bool connections_sweep(cameo_scope *s)
{
    connections_state *c = state;
    if (!c->has_new && c->swept_epoch == heap_epoch())
        return true;
    if (!heap_hold_begin())
        return false;
    c->has_new = false;
    c->swept_epoch = heap_epoch();
    size_t count = 0;
    for (uint32_t number = 1, last = c->last; number <= last; number++) {
        if (c->handles[number])
            c->listed[count++] =
                (listed_connection){connections_address(number), number, c->is_pinned[number]};
    }
    heap_hold_end();

    qsort(c->listed, count, sizeof *c->listed, by_address);
    for (const listed_connection *it = c->listed; it < c->listed + count; it++) {
        if (it->address && (it == c->listed || it[-1].address != it->address))
            *hint_of(c, it->address) = (uint16_t)it->number;
        else if (!it->is_pinned)
            destroy(s, atomic_exchange(&c->handles[it->number], 0));
    }
    c->first_free = 0;
    return true;
}

void connections_stop(cameo_scope *s)
{
    connections_state *c = atomic_exchange(&state, NULL);
    for (uint32_t number = 1; c && number <= c->last; number++)
        destroy(s, atomic_exchange(&c->handles[number], 0));
}
