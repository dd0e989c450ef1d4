// Maps addresses to entries. Address space is cut into chunks, found by hashing, and a chunk into
// granules. A granule names the last entry that touches it, and each entry the one before it, so
// that every change is a series of single stores, and a reader sees a valid list after each.
// The chunks are not in a hash_table, since signal handlers read them with no lock.
#include "agent/unwind/code_index.h"

#include "util/hash_table.h"
#include "util/pages.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    GRANULE_BITS = 10,
    CHUNK_BITS = 22,
    GRANULES = 1 << (CHUNK_BITS - GRANULE_BITS),
    CHUNK_BUCKETS = 4096, // half are used at most: room for 8 GB of code
    SLOT_BITS = 19,       // more than CODE_INDEX_MAX_BYTES can fill
    SLOTS = 1 << SLOT_BITS,
    GENERATIONS = 1 << (63 - CODE_FRAME_OFFSET_BITS - SLOT_BITS),
    KEEP_SAMPLED_MS = 2000,
    KEEP_EPOCHS = 3,
    CLOSE_WAIT_MS = 2000,
};

typedef _Atomic uint32_t slot_link; // 0 for none

typedef struct chunk {
    uintptr_t number;
    uint32_t entry_count, retired_epoch;
    struct chunk *next_retired;
    slot_link granules[GRANULES];
} chunk;

// Fills the bucket of a chunk that has been removed, so that a search goes on past it.
static chunk tombstone = {.number = UINTPTR_MAX};

typedef struct {
    code_entry *_Atomic entry;
    uint32_t generation, next_free;
} slot;

typedef struct {
    chunk *_Atomic chunks[CHUNK_BUCKETS];
    size_t chunk_count, bytes; // the count includes tombstones
    bool has_empty_chunks;
    chunk *retired_chunks;
    atomic_bool has_overflowed;
    code_entry *retired;
    uint32_t free_slot;
    _Atomic uint32_t last_slot;
    slot slots[SLOTS];
} code_index;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static code_index *_Atomic current;

// A walk counts itself on the side of the epoch it began in. The epoch moves on only when the other
// side is empty, so after two moves every walk that began before them has ended.
static _Atomic uint32_t epoch, walks[2];

static _Atomic uint32_t retirements[CODE_KIND_COUNT];
static _Atomic size_t leaked_bytes[CODE_LEAK_COUNT];

size_t code_index_leaked_bytes(code_leak leak)
{
    return leaked_bytes[leak];
}

size_t code_index_allocated_bytes(void)
{
    pthread_mutex_lock(&mutex);
    const code_index *x = current;
    size_t bytes = x ? x->bytes : 0;
    pthread_mutex_unlock(&mutex);
    return bytes;
}

uint32_t code_index_retirements(code_kind kind)
{
    return retirements[kind];
}

static void invalidate_all_kinds(void)
{
    for (size_t kind = 0; kind < CODE_KIND_COUNT; kind++)
        retirements[kind]++;
}

unsigned code_index_enter(void)
{
    unsigned side = epoch % 2;
    walks[side]++;
    return side;
}

void code_index_leave(unsigned ticket)
{
    walks[ticket]--;
}

static bool advance_epoch(void)
{
    if (walks[(epoch + 1) % 2] != 0)
        return false;
    epoch++;
    return true;
}

static size_t first_bucket(uintptr_t number)
{
    return hash_to_bits(number, 24) % CHUNK_BUCKETS;
}

static size_t chunk_bucket(const code_index *x, uintptr_t address)
{
    uintptr_t number = address >> CHUNK_BITS;
    size_t bucket = first_bucket(number);
    for (const chunk *c = x->chunks[bucket]; c && c->number != number; c = x->chunks[bucket])
        bucket = (bucket + 1) % CHUNK_BUCKETS;
    return bucket;
}

static slot_link *granule_at(const code_index *x, uintptr_t address)
{
    chunk *c = x->chunks[chunk_bucket(x, address)];
    if (!c || c->number != address >> CHUNK_BITS) // another chunk may just have taken the bucket
        return NULL;
    return &c->granules[(address >> GRANULE_BITS) % GRANULES];
}

// Spelled out, because GCC reads an atomic that is a whole subscript with a plain load.
static code_entry *follow(const code_index *x, slot_link *link)
{
    return x->slots[atomic_load(link)].entry;
}

// The link to the last entry in the granule of `address` that starts at or before `limit`.
static slot_link *link_at(const code_index *x, uintptr_t address, uintptr_t limit,
                          code_entry **entry)
{
    slot_link *link = granule_at(x, address);
    *entry = link ? follow(x, link) : NULL;
    while (*entry && (*entry)->start > limit) {
        link = &(*entry)->below;
        *entry = follow(x, link);
    }
    return link;
}

code_entry *code_index_find(uintptr_t address)
{
    const code_index *x = current;
    code_entry *entry = NULL;
    if (x)
        link_at(x, address, address, &entry);
    return entry && address - entry->start < entry->size ? entry : NULL;
}

static uintptr_t next_granule(uintptr_t address)
{
    return ((address >> GRANULE_BITS) + 1) << GRANULE_BITS;
}

static void count_in_chunks(code_index *x, const code_entry *entry, int change)
{
    uintptr_t last = (entry->start + entry->size - 1) >> CHUNK_BITS;
    for (uintptr_t number = entry->start >> CHUNK_BITS; number <= last; number++) {
        chunk *c = x->chunks[chunk_bucket(x, number << CHUNK_BITS)];
        c->entry_count += (uint32_t)change;
        x->has_empty_chunks |= c->entry_count == 0;
    }
}

static void retire(code_index *x, code_entry *entry)
{
    count_in_chunks(x, entry, -1);
    for (uintptr_t at = entry->start; at < entry->start + entry->size; at = next_granule(at)) {
        code_entry *found = NULL;
        *link_at(x, at, entry->start, &found) = at == entry->start ? entry->below : 0;
    }
    entry->retired = true;
    retirements[entry->kind]++;
    for (code_leak leak = 0; leak < CODE_LEAK_COUNT; leak++)
        leaked_bytes[leak] += entry->runtime_bytes[leak];
    entry->retired_epoch = epoch;
    entry->next_retired = x->retired;
    x->retired = entry;
}

static void retire_overlaps(code_index *x, uintptr_t start, uintptr_t end)
{
    for (uintptr_t at = start; at < end;) {
        code_entry *found = NULL;
        link_at(x, at, end - 1, &found);
        if (found && found->start + found->size > start)
            retire(x, found);
        else
            at = next_granule(at);
    }
}

static bool add_chunks(code_index *x, uintptr_t start, uintptr_t end)
{
    for (uintptr_t number = start >> CHUNK_BITS; number <= (end - 1) >> CHUNK_BITS; number++) {
        if (x->chunks[chunk_bucket(x, number << CHUNK_BITS)])
            continue;
        size_t bucket = first_bucket(number);
        while (x->chunks[bucket] && x->chunks[bucket] != &tombstone)
            bucket = (bucket + 1) % CHUNK_BUCKETS;
        chunk *c = x->chunk_count < CHUNK_BUCKETS / 2 ? calloc(1, sizeof *c) : NULL;
        if (!c)
            return false;
        c->number = number;
        x->chunk_count += !x->chunks[bucket];
        x->chunks[bucket] = c;
        x->bytes += sizeof *c;
    }
    return true;
}

static uint32_t take_slot(code_index *x)
{
    uint32_t number = x->free_slot;
    if (number != 0)
        x->free_slot = x->slots[number].next_free;
    else if (x->last_slot + 1 < SLOTS)
        number = ++x->last_slot;
    return number;
}

static uint64_t add(code_index *x, code_entry *entry)
{
    uintptr_t end = entry->start + entry->size;
    retire_overlaps(x, entry->start, end);
    bool fits = x->bytes + entry->bytes <= CODE_INDEX_MAX_BYTES;
    uint32_t number = fits && add_chunks(x, entry->start, end) ? take_slot(x) : 0;
    if (number == 0) {
        x->has_overflowed = true;
        return 0;
    }
    x->bytes += entry->bytes;
    count_in_chunks(x, entry, 1);
    entry->handle = (uint64_t)x->slots[number].generation << SLOT_BITS | number;
    x->slots[number].entry = entry;
    for (uintptr_t at = entry->start; at < end; at = next_granule(at)) {
        code_entry *before = NULL;
        slot_link *link = link_at(x, at, entry->start, &before);
        if (at == entry->start)
            entry->below = *link;
        *link = number;
    }
    return entry->handle;
}

static uint64_t insert(code_entry *entry, bool may_replace)
{
    pthread_mutex_lock(&mutex);
    bool is_wanted = current && (may_replace || !code_index_find(entry->start));
    uint64_t handle = is_wanted ? add(current, entry) : 0;
    pthread_mutex_unlock(&mutex);
    if (handle == 0)
        code_entry_free(entry);
    return handle;
}

uint64_t code_index_add(code_entry *entry)
{
    return insert(entry, true);
}

uint64_t code_index_add_if_absent(code_entry *entry)
{
    return insert(entry, false);
}

void *code_index_swap_extra(code_entry *entry, void *extra, size_t size)
{
    pthread_mutex_lock(&mutex);
    code_index *x = entry->handle != 0 ? current : NULL;
    // A quarter is kept back for entries, which matter more.
    bool fits = !x || x->bytes + size <= CODE_INDEX_MAX_BYTES / 4 * 3;
    void *old = entry->extra;
    entry->extra = fits ? extra : NULL;
    if (x) {
        x->bytes -= entry->extra_bytes;
        entry->extra_bytes = fits ? (uint32_t)size : 0;
        x->bytes += entry->extra_bytes;
        if (extra && !fits)
            x->has_overflowed = true;
    }
    pthread_mutex_unlock(&mutex);
    if (!fits)
        free(extra);
    return old;
}

void code_index_remove(uintptr_t start, uintptr_t function)
{
    pthread_mutex_lock(&mutex);
    code_entry *entry = code_index_find(start);
    if (entry && entry->start == start && entry->function == function)
        retire(current, entry);
    pthread_mutex_unlock(&mutex);
}

bool code_index_has_retired(uintptr_t address)
{
    pthread_mutex_lock(&mutex);
    const code_entry *entry = current ? current->retired : NULL;
    while (entry && address - entry->start >= entry->size)
        entry = entry->next_retired;
    pthread_mutex_unlock(&mutex);
    return entry != NULL;
}

bool code_index_has_overflowed(void)
{
    return current && current->has_overflowed;
}

code_entry *code_entry_new(code_kind kind, uintptr_t start, size_t size, size_t data_size)
{
    if (size > CODE_FRAME_OFFSET_MASK)
        size = CODE_FRAME_OFFSET_MASK;
    if (size == 0 || start >> 56 != 0 || data_size > CODE_INDEX_MAX_BYTES)
        return NULL;
    code_entry *entry = calloc(1, sizeof *entry + data_size);
    if (entry) {
        entry->kind = (uint8_t)kind;
        entry->start = start;
        entry->size = (uint32_t)size;
        entry->bytes = (uint32_t)(sizeof *entry + data_size);
    }
    return entry;
}

void code_entry_free(code_entry *entry)
{
    if (entry)
        free(entry->extra);
    free(entry);
}

bool code_index_is_open(void)
{
    return current != NULL;
}

bool code_index_open(void)
{
    void *memory = pages_alloc(sizeof(code_index)); // only the slots in use take memory
    if (!memory)
        return false;
    invalidate_all_kinds();
    current = memory;
    return true;
}

code_entry *code_index_get(uint64_t handle)
{
    const code_index *x = current;
    code_entry *entry = x ? x->slots[handle % SLOTS].entry : NULL;
    return entry && entry->handle == handle ? entry : NULL;
}

code_entry *code_index_next(uint32_t *position)
{
    const code_index *x = current;
    while (x && *position < x->last_slot) {
        code_entry *entry = x->slots[++*position].entry;
        if (entry)
            return entry;
    }
    return NULL;
}

static bool has_expired(const code_entry *entry, uint32_t now_ms)
{
    return epoch - entry->retired_epoch >= KEEP_EPOCHS &&
           (!(entry->sampled || entry->described) || now_ms - entry->retired_ms > KEEP_SAMPLED_MS);
}

static void release(code_index *x, code_entry *entry)
{
    uint32_t number = entry->handle % SLOTS;
    slot *s = &x->slots[number];
    s->entry = NULL;
    s->generation = (s->generation + 1) % GENERATIONS;
    s->next_free = x->free_slot;
    x->free_slot = number;
    x->bytes -= entry->bytes + entry->extra_bytes;
    code_entry_free(entry);
}

// The runtime puts each collectible assembly at a new address, so their chunks would add up.
static void retire_empty_chunks(code_index *x)
{
    for (size_t bucket = CHUNK_BUCKETS; bucket-- > 0;) {
        chunk *c = x->chunks[bucket];
        if (c && c != &tombstone && c->entry_count == 0) {
            x->chunks[bucket] = &tombstone;
            c->retired_epoch = epoch;
            c->next_retired = x->retired_chunks;
            x->retired_chunks = c;
        }
        if (x->chunks[bucket] == &tombstone && !x->chunks[(bucket + 1) % CHUNK_BUCKETS]) {
            x->chunks[bucket] = NULL;
            x->chunk_count--;
        }
    }
    x->has_empty_chunks = false;
}

static void free_retired_chunks(code_index *x, uint32_t min_age)
{
    for (chunk **link = &x->retired_chunks; *link;) {
        chunk *c = *link;
        if (epoch - c->retired_epoch >= min_age) {
            *link = c->next_retired;
            x->bytes -= sizeof *c;
            free(c);
        } else {
            link = &c->next_retired;
        }
    }
}

void code_index_collect(uint32_t now_ms)
{
    code_index *x = current;
    if (!x)
        return;
    pthread_mutex_lock(&mutex);
    for (code_entry **link = &x->retired; *link;) {
        code_entry *entry = *link;
        if (entry->retired_epoch == epoch) // retired since the last call
            entry->retired_ms = now_ms;
        if (has_expired(entry, now_ms)) {
            *link = entry->next_retired;
            release(x, entry);
        } else {
            link = &entry->next_retired;
        }
    }
    if (x->has_empty_chunks)
        retire_empty_chunks(x);
    free_retired_chunks(x, KEEP_EPOCHS);
    advance_epoch();
    pthread_mutex_unlock(&mutex);
}

static bool wait_for_walks(void)
{
    int moves = 0;
    for (int waited = 0; moves < 2 && waited < CLOSE_WAIT_MS;) {
        if (advance_epoch()) {
            moves++;
        } else {
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
            waited++;
        }
    }
    return moves == 2;
}

void code_index_close(void)
{
    pthread_mutex_lock(&mutex);
    code_index *x = atomic_exchange(&current, NULL);
    invalidate_all_kinds();
    pthread_mutex_unlock(&mutex);
    // A thread that a debugger has stopped in mid-walk may go on at any time: better to leak.
    if (!x || !wait_for_walks())
        return;
    for (uint32_t i = 1; i <= x->last_slot; i++)
        code_entry_free(x->slots[i].entry);
    for (size_t i = 0; i < CHUNK_BUCKETS; i++)
        if (x->chunks[i] != &tombstone)
            free(x->chunks[i]);
    free_retired_chunks(x, 0);
    pages_free(x, sizeof *x);
}
