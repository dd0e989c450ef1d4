// Makes and reads the weak handles, on the thread that collects. The worker shares only the
// atomics.
#include "agent/awaits/moves.h"

#include "agent/unwind/memory.h"

#include <stdatomic.h>

enum {
    DEAD = 1 // a bit of an address
};

typedef struct {
    _Atomic uintptr_t address, method_table;
    atomic_uint generation;
} followed;

typedef struct {
    followed *object;
    uintptr_t address;
    cameo_object_handle handle;
} held;

// Not in the arena: a pause may outlast the recording.
static followed objects[MOVES_SLOTS];
static held handles[MOVES_SLOTS];
static atomic_uint handle_count;
static _Atomic uint32_t collections, last_older;

void moves_start(void)
{
    for (size_t i = 0; i < MOVES_SLOTS; i++)
        moves_forget(i);
    collections = last_older = handle_count = 0;
}

bool moves_has_handles(void)
{
    return handle_count != 0;
}

void moves_follow(size_t slot, uintptr_t address, uintptr_t method_table)
{
    objects[slot].method_table = method_table;
    objects[slot].generation = 0;
    objects[slot].address = address;
}

void moves_forget(size_t slot)
{
    objects[slot].address = 0;
}

void moves_set_generation(size_t slot, unsigned generation)
{
    objects[slot].generation = generation;
}

uintptr_t moves_address(size_t slot, bool *is_dead)
{
    uintptr_t address = objects[slot].address;
    *is_dead = address & DEAD;
    return address & ~(uintptr_t)DEAD;
}

uint32_t moves_collections(void)
{
    return collections;
}

uint32_t moves_last_older_collection(void)
{
    return last_older;
}

void moves_on_resuming(cameo_scope *s)
{
    for (; handle_count; handle_count--) {
        held h = handles[handle_count - 1];
        uintptr_t moved = cameo_get_object_id_from_handle(s, h.handle).value.value;
        atomic_compare_exchange_strong(&h.object->address, &h.address,
                                       moved ? moved : h.address | DEAD);
        cameo_hr_ignore(cameo_destroy_handle(s, h.handle));
    }
}

void moves_on_collection(cameo_scope *s, unsigned generation)
{
    moves_on_resuming(s); // one pause may hold two collections
    collections++;
    last_older = generation > 0 ? collections : last_older;
    for (followed *object = objects; object < objects + MOVES_SLOTS; object++) {
        uintptr_t address = object->address, word = 0;
        if (!address || address & DEAD || object->generation > generation ||
            !memory_read_by_kernel(address, &word, sizeof word) || word != object->method_table)
            continue;
        cameo_object_handle_result made =
            cameo_create_handle(s, (cameo_object_id){address}, CAMEO_HANDLE_TYPE_WEAK);
        if (cameo_succeeded(made.hr))
            handles[handle_count++] = (held){object, address, made.value};
    }
}
