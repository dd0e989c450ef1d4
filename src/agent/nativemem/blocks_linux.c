// Keeps each bucket in one cache line. An id is the low 48 bits of an address, less the three that
// alignment clears, over a serial number. Addresses that differ only elsewhere are taken for one,
// which can lose a block but never keeps a freed one.
#include "agent/nativemem/blocks.h"

#include <sys/mman.h>

enum {
    BUCKETS = 1 << BLOCKS_BUCKET_BITS,
    SLOTS = 8,
    SERIAL_BITS = 19,
    LARGEST_PAGE = 64 * 1024,
};

#define SERIAL_MASK ((UINT64_C(1) << SERIAL_BITS) - 1)

_Atomic uint8_t blocks_used[BUCKETS];

static _Alignas(64) _Atomic block_id slots[BUCKETS][SLOTS];

static block_id without_serial(uintptr_t address)
{
    return address >> 3 << SERIAL_BITS;
}

static size_t bucket_of(block_id id)
{
    return hash_to_bits(id & ~SERIAL_MASK, BLOCKS_BUCKET_BITS);
}

static bool insert(block_id id)
{
    size_t bucket = bucket_of(id);
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        if (!(atomic_fetch_or(&blocks_used[bucket], 1u << slot) >> slot & 1)) {
            slots[bucket][slot] = id;
            return true;
        }
    }
    return false;
}

// The slot whose id matches `wanted` in the bits of `mask`, or SLOTS.
static unsigned find(block_id wanted, uint64_t mask, block_id *found)
{
    size_t bucket = bucket_of(wanted);
    for (unsigned used = blocks_used[bucket]; used; used &= used - 1) {
        unsigned slot = (unsigned)__builtin_ctz(used);
        *found = slots[bucket][slot];
        if (*found && !((*found ^ wanted) & mask))
            return slot;
    }
    return SLOTS;
}

static block_id take(block_id wanted, uint64_t mask)
{
    block_id found;
    size_t bucket = bucket_of(wanted);
    unsigned slot = find(wanted, mask, &found);
    if (slot == SLOTS || !atomic_compare_exchange_strong(&slots[bucket][slot], &found, 0))
        return 0;
    atomic_fetch_and(&blocks_used[bucket], (uint8_t) ~(1u << slot));
    return found;
}

block_id blocks_take(uintptr_t address)
{
    return take(without_serial(address), ~SERIAL_MASK);
}

block_id blocks_add(uintptr_t address)
{
    static atomic_uint serial;
    blocks_take(address);
    block_id id = without_serial(address) | (serial++ & SERIAL_MASK);
    return id && insert(id) ? id : 0;
}

void blocks_put_back(block_id id)
{
    if (id)
        insert(id);
}

bool blocks_has(block_id id)
{
    block_id found;
    return find(id, UINT64_MAX, &found) != SLOTS;
}

void blocks_remove(block_id id)
{
    take(id, UINT64_MAX);
}

// A slot counts only while its bit is set, so those at the two ends may stay as they are.
void blocks_clear(void)
{
    for (size_t bucket = 0; bucket < BUCKETS; bucket++)
        blocks_used[bucket] = 0;
    uintptr_t start = ((uintptr_t)slots + LARGEST_PAGE - 1) & -(uintptr_t)LARGEST_PAGE;
    madvise((void *)start, sizeof slots - LARGEST_PAGE, MADV_DONTNEED);
}
