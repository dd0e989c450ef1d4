// Keeps the changes in a ring. A writer takes a number, fills that entry, and then stamps it.
#include "agent/nativemem/mapping_log.h"

#include <stdatomic.h>

typedef struct {
    _Atomic uint64_t stamp; // twice its number, plus one if it is sampled
    _Atomic uintptr_t start, end;
} entry;

static entry ring[MAPPING_LOG_SIZE];
static _Atomic uint64_t last_taken, last_read;
static atomic_bool has_overflowed;

uint64_t mapping_log_add(uintptr_t start, uintptr_t end, bool is_sampled)
{
    uint64_t last = last_taken;
    do {
        if (last >= last_read + MAPPING_LOG_SIZE) {
            has_overflowed = true;
            return 0;
        }
    } while (!atomic_compare_exchange_weak(&last_taken, &last, last + 1));
    entry *e = &ring[(last + 1) % MAPPING_LOG_SIZE];
    atomic_store_explicit(&e->start, start, memory_order_relaxed);
    atomic_store_explicit(&e->end, end, memory_order_relaxed);
    atomic_store_explicit(&e->stamp, 2 * (last + 1) + is_sampled, memory_order_release);
    return last + 1;
}

bool mapping_log_is_filling(uint64_t number)
{
    return number == last_read + MAPPING_LOG_SIZE / 4;
}

bool mapping_log_read(mapping_change *change)
{
    uint64_t number = last_read + 1;
    entry *e = &ring[number % MAPPING_LOG_SIZE];
    uint64_t stamp = e->stamp;
    if (stamp / 2 != number)
        return false;
    *change = (mapping_change){e->start, e->end, stamp % 2 ? number : 0};
    atomic_store_explicit(&last_read, number, memory_order_release);
    return true;
}

bool mapping_log_is_pending(uint64_t number)
{
    return number > last_read;
}

bool mapping_log_has_overflowed(void)
{
    return has_overflowed;
}

// A change that is lost between the two lines came before all that will be read.
void mapping_log_skip_all(void)
{
    has_overflowed = false;
    last_read = last_taken;
}
