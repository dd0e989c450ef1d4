// Searches each stack for the roots' objects. An object that only one stack has gives its root's
// thread. The runtime reports a thread at a time, which narrows the choice for the roots between
// two such.
#include "agent/snapshot/stack_roots.h"

#include "agent/code/mappings.h"
#include "agent/snapshot/statics.h"
#include "agent/snapshot/threads.h"
#include "agent/unwind/memory.h"
#include "util/hash_map.h"

enum {
    // One of the first words of the runtime's Thread points to its record of where the thread left
    // managed code. That may lie above some of the last method's variables.
    THREAD_WORDS = 3,
    BELOW_RECORD = 1024,
    MAX_STACK_SIZE = 16 << 20,
};

// Threads are counted from 1.
#define ON_NO_STACK UINT64_MAX
#define ON_SEVERAL_STACKS (UINT64_MAX - 1)

typedef struct {
    paused_thread_list threads;
    uintptr_t (*words)[THREAD_WORDS]; // of each
    hash_map owners;                  // by object: a thread, or one of the two above
    hash_map sightings;               // by sighting_key
    bool has_failed;
} search;

static uint64_t sighting_key(uintptr_t object, uint64_t thread)
{
    return hash_mix(object) + thread;
}

static void search_stack(search *all, uint64_t thread, uintptr_t start, uintptr_t end)
{
    uintptr_t words[MEMORY_PAGE / sizeof start];
    for (size_t size; start < end; start += size) {
        size = MEMORY_PAGE - start % MEMORY_PAGE;
        if (!memory_read(start, words, size))
            return;
        for (size_t i = 0; i < size / sizeof start; i++) {
            uint64_t owner = words[i] ? hash_map_get(&all->owners, words[i]) : 0;
            if (!owner || owner == thread)
                continue;
            hash_map_set(&all->owners, words[i], owner == ON_NO_STACK ? thread : ON_SEVERAL_STACKS);
            all->has_failed |= !hash_map_set(&all->sightings, sighting_key(words[i], thread), true);
        }
    }
}

static void visit_mapping(const mapping *m, void *context)
{
    search *all = context;
    for (size_t i = 0; m->is_anonymous_data && i < all->threads.count; i++) {
        for (size_t w = 1; w < THREAD_WORDS; w++) {
            uintptr_t record = all->words[i][w];
            if (record < m->start || record >= m->end || record % sizeof record)
                continue;
            search_stack(all, i + 1,
                         record - m->start > BELOW_RECORD ? record - BELOW_RECORD : m->start,
                         m->end - record > MAX_STACK_SIZE ? record + MAX_STACK_SIZE : m->end);
        }
    }
}

// The root's thread, if that is known by itself; otherwise 0.
static uint64_t known_owner(const search *all, const stack_root *root)
{
    if (root->is_thread_statics)
        return root->tid;
    uint64_t owner = root->is_interior ? 0 : hash_map_get(&all->owners, root->object);
    return owner < ON_SEVERAL_STACKS ? owner : 0;
}

static uint64_t choose_owner(const search *all, const stack_root *root, uint64_t first,
                             uint64_t last)
{
    if (first == last)
        return first;
    uint64_t owner = 0;
    if (root->is_interior || hash_map_get(&all->owners, root->object) != ON_SEVERAL_STACKS)
        return 0;
    for (uint64_t thread = first; thread <= last; thread++) {
        if (!hash_map_get(&all->sightings, sighting_key(root->object, thread)))
            continue;
        if (owner)
            return 0;
        owner = thread;
    }
    return owner;
}

// A thread that started too late to be listed comes last.
static void assign(const search *all, stack_root *roots, size_t count)
{
    uint64_t before = 1;
    for (size_t i = 0, next = 0; i < count; i++) {
        while (next < count && (next < i || !known_owner(all, &roots[next])))
            next++;
        uint64_t after = next < count ? known_owner(all, &roots[next]) : all->threads.count + 1;
        uint64_t owner = next == i ? (before = after) : choose_owner(all, &roots[i], before, after);
        roots[i].tid = owner && !all->has_failed ? all->threads.items[owner - 1].tid : 0;
    }
}

void stack_roots_find_threads(stack_root *roots, size_t count)
{
    search all = {.threads = paused_threads()};
    all.words = calloc(all.threads.count + 1, sizeof *all.words);
    if (!all.words || !all.threads.count) {
        free(all.words);
        return;
    }
    for (size_t i = 0; i < all.threads.count; i++)
        memory_read(all.threads.items[i].id.value, all.words[i], sizeof *all.words);
    for (stack_root *root = roots; root < roots + count; root++) {
        root->tid = statics_find_thread(root->object); // its number, until assign
        root->is_thread_statics = root->tid;
        all.has_failed |= !hash_map_set(&all.owners, root->object, ON_NO_STACK);
    }
    mappings_visit(visit_mapping, &all);
    assign(&all, roots, count);
    hash_map_clear(&all.owners);
    hash_map_clear(&all.sightings);
    free(all.words);
}
