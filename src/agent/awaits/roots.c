// Keeps the table of roots. When it is full, the class with the most is thinned: its roots are laid
// end to end, each as long as its weight, and the one under a random point of each stride is kept.
#include "agent/awaits/roots.h"

#include "agent/heap/epoch.h"
#include "agent/sampling/arena.h"
#include "util/hash_map.h"

enum {
    MAX_THINNED = 64,
    FEW_ROOTS = MOVES_SLOTS / 16, // of a thinned class, so that its stride may be shortened
    DEAD_BITS = 12,
    CLASS_BITS = 12,
    HEAVY_WEIGHT = 8,
    UNSCALED_FINDS = 3,
    MAX_WEIGHT = 1 << 20, // of a find, so that a stride can exceed it
};

typedef struct {
    uintptr_t method_table;
    uint32_t stride;
    double position, point; // in strides, from the start of the one that has the next point
} thinned_class;

typedef struct {
    void (*on_removed)(size_t slot);
    chain_root roots[MOVES_SLOTS];
    size_t count, thinned_count;
    thinned_class thinned[MAX_THINNED];
    hash_map by_address; // the slot plus 1
    hash_pair pairs[4 * MOVES_SLOTS];
    // Unreachable methods stay as they were until their space is used again.
    uintptr_t dead[1 << DEAD_BITS];
    uint8_t heavy_finds[1 << CLASS_BITS];
    uint64_t draws;
    roots_facts facts;
} roots_state;

static roots_state *state;

bool roots_start(void (*on_removed)(size_t slot))
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return false;
    moves_start();
    state->on_removed = on_removed;
    // Never half full, so it never grows.
    state->by_address = (hash_map){state->pairs, 0, sizeof state->pairs / sizeof *state->pairs};
    return true;
}

const chain_root *roots_all(void)
{
    return state->roots;
}

roots_facts roots_take_facts(void)
{
    roots_facts facts = state->facts;
    state->facts = (roots_facts){.was_thinned = facts.was_thinned};
    return facts;
}

// Another root may have moved to this one's old address, and taken the key.
static void drop_key(size_t slot)
{
    if (hash_map_get(&state->by_address, state->roots[slot].address) == slot + 1)
        hash_map_set(&state->by_address, state->roots[slot].address, 0);
}

void roots_remove(size_t slot)
{
    drop_key(slot);
    state->on_removed(slot);
    moves_forget(slot);
    state->roots[slot].address = 0;
    state->count--;
}

void roots_clear_weight(size_t slot)
{
    if (!state->roots[slot].is_thinned)
        state->roots[slot].weight = 1;
}

static uintptr_t *dead_at(uintptr_t address)
{
    return &state->dead[hash_to_bits(address, DEAD_BITS)];
}

static size_t count_of_class(uintptr_t method_table)
{
    size_t count = 0;
    for (const chain_root *root = state->roots; root < state->roots + MOVES_SLOTS; root++)
        count += root->address && root->method_table == method_table;
    return count;
}

// One that has completed needs no entry, which could only hide the next task at its address.
static void remove_dead(const pending_reader *r, size_t slot, uintptr_t address)
{
    pending_task task;
    if (pending_read(r, address, &task))
        *dead_at(address) = address ^ state->roots[slot].method_table;
    roots_remove(slot);
}

void roots_update(const pending_reader *r)
{
    for (size_t slot = 0; slot < MOVES_SLOTS; slot++) {
        chain_root *root = &state->roots[slot];
        bool is_dead = false;
        uintptr_t address = root->address ? moves_address(slot, &is_dead) : 0;
        if (is_dead) {
            remove_dead(r, slot, address);
        } else if (address != root->address) {
            drop_key(slot);
            root->address = address;
            hash_map_set(&state->by_address, address, slot + 1);
        }
    }
    for (size_t i = state->thinned_count; i-- > 0;) {
        thinned_class *c = &state->thinned[i];
        if (count_of_class(c->method_table) >= FEW_ROOTS || state->count > MOVES_SLOTS / 2)
            continue;
        state->facts.has_room_again = true;
        if ((c->stride /= 2) <= 1)
            *c = state->thinned[--state->thinned_count];
    }
}

static double random_fraction(void)
{
    return (double)(hash_mix(++state->draws) >> 11) / (double)(UINT64_C(1) << 53);
}

static thinned_class *find_thinned(uintptr_t method_table)
{
    for (size_t i = 0; i < state->thinned_count; i++) {
        if (state->thinned[i].method_table == method_table)
            return &state->thinned[i];
    }
    return NULL;
}

// The weight to keep a root with, or 0.
static uint32_t thin(thinned_class *c, uint32_t weight)
{
    if (!c || weight >= c->stride)
        return weight;
    uint32_t kept = 0;
    for (c->position += (double)weight / c->stride; c->position > c->point; kept += c->stride) {
        c->position -= 1;
        c->point = random_fraction();
    }
    return kept;
}

static void reweigh(size_t slot, uint32_t weight, const thinned_class *c)
{
    state->roots[slot].weight = weight;
    state->roots[slot].is_thinned = c != NULL;
    if (weight == 0)
        roots_remove(slot);
}

static uintptr_t commonest_class(void)
{
    uintptr_t commonest = 0;
    size_t most = 1;
    for (const chain_root *root = state->roots; root < state->roots + MOVES_SLOTS; root++) {
        size_t count = root->method_table == commonest ? 0 : count_of_class(root->method_table);
        if (count > most) {
            most = count;
            commonest = root->method_table;
        }
    }
    return commonest;
}

// Returns the class that it thinned, or NULL.
static thinned_class *make_room(void)
{
    uintptr_t method_table = commonest_class();
    thinned_class *c = find_thinned(method_table);
    if (!c && (!method_table || state->thinned_count == MAX_THINNED))
        return NULL;
    if (!c) {
        c = &state->thinned[state->thinned_count++];
        *c = (thinned_class){method_table, .stride = 1, .point = random_fraction()};
    }
    state->facts.was_thinned = true;
    while (state->count == MOVES_SLOTS) {
        c->stride *= 2;
        for (size_t slot = 0; slot < MOVES_SLOTS; slot++) {
            if (state->roots[slot].address && state->roots[slot].method_table == method_table)
                reweigh(slot, thin(c, state->roots[slot].weight), c);
        }
    }
    return c;
}

static void add(const pending_task *task, uint32_t weight, bool is_thinned, uint32_t epoch)
{
    size_t slot = 0;
    while (state->roots[slot].address)
        slot++;
    moves_follow(slot, task->address, task->method_table);
    if (!heap_epoch_holds(epoch)) {
        moves_forget(slot);
        return;
    }
    state->roots[slot] = (chain_root){task->address, task->method_table, weight, is_thinned};
    state->count++;
    hash_map_set(&state->by_address, task->address, slot + 1);
}

// A class may have a single task, such as a loop, that a rare chance would multiply. So its first
// such finds stand only for themselves.
static bool is_scaled(uintptr_t method_table)
{
    uint8_t *finds = &state->heavy_finds[hash_to_bits(hash_mix(method_table), CLASS_BITS)];
    if (*finds == UNSCALED_FINDS)
        return true;
    ++*finds;
    return false;
}

void roots_offer(const pending_reader *r, const pending_task *task, root_find find)
{
    uint32_t weight = find.weight < MAX_WEIGHT ? find.weight : MAX_WEIGHT;
    thinned_class *c = find_thinned(task->method_table);
    // Any further chance would count the class twice.
    if (c && (find.way == ROOT_ABOVE_NEW_TASK || (find.way == ROOT_IN_OLD_MEMORY && weight > 1)))
        return;
    size_t known = hash_map_get(&state->by_address, task->address);
    uintptr_t *dead = dead_at(task->address), as_dead = task->address ^ task->method_table;
    if (*dead == as_dead && find.way != ROOT_IN_OLD_MEMORY)
        *dead = 0;
    if (known && weight == 1)
        reweigh(known - 1, thin(c, weight), c);
    if (known || *dead == as_dead)
        return;
    weight = thin(c, weight);
    if (weight == 0 || !pending_is_root(r, task))
        return;
    if (!c && weight > HEAVY_WEIGHT && !is_scaled(task->method_table))
        weight = 1;
    if (state->count == MOVES_SLOTS) {
        thinned_class *shortened = make_room();
        state->facts.refused += !shortened;
        if (shortened && shortened->method_table == task->method_table)
            weight = thin(c = shortened, weight);
        if (!shortened || weight == 0)
            return;
    }
    add(task, weight, c != NULL, find.epoch);
}
