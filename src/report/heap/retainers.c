// Follows the largest branch of the paths down from a root, looks on that chain for where few
// objects come to hold many, takes those out of the tree, and starts again.
#include "report/heap/retainers.h"

#include "util/command/memory.h"
#include "util/prefix.h"

#include <stdlib.h>

enum {
    SMALLEST_PART = 1000, // of the whole; so also the most retainers that are of any use
    MAX_ROUNDS = 2 * SMALLEST_PART,
    MANY_TIMES = 8,
    MAX_STEPS_TO_OWN = 3,
};

typedef struct {
    uint32_t first_child, next_sibling;
    uint64_t held, left; // at and below it: in all, and in no retainer yet
    bool leads_to_own;   // it, or a path below it, is of the program's own type
} branch;

typedef struct {
    const profile_heap *heap;
    const uint64_t *sizes;
    branch *branches;
    heap_retainers found;
    uint32_t *chain;  // from a root
    uint64_t *fewest; // for each in the chain, the lowest count of objects from there down
    size_t length;
} finder;

static branch *make_branches(const profile_heap *heap, const uint64_t *sizes)
{
    branch *all = memory_new(heap->path_count, sizeof *all);
    for (uint32_t i = (uint32_t)heap->path_count - 1; i > 0; i--) {
        branch *b = &all[i], *parent = &all[heap->paths[i].parent];
        b->left = b->held += sizes[i];
        b->leads_to_own |= heap->paths[i].is_own;
        b->next_sibling = parent->first_child;
        parent->first_child = i;
        parent->left = parent->held += b->held;
        parent->leads_to_own |= b->leads_to_own;
    }
    return all;
}

static uint32_t largest_child(const finder *f, uint32_t path)
{
    uint32_t best = 0;
    for (uint32_t at = f->branches[path].first_child; at; at = f->branches[at].next_sibling)
        if (f->branches[at].left > (best ? f->branches[best].left : 0))
            best = at;
    return best;
}

// One service among the hundreds of a container is still one, hence the lowest count.
static void follow_largest(finder *f, uint32_t root)
{
    f->length = 0;
    for (uint32_t at = root; at;) {
        f->chain[f->length++] = at;
        uint32_t next = largest_child(f, at);
        uint64_t left = f->branches[next].left;
        bool matters = left >= f->branches[at].left / 10 || left >= f->branches[0].held / 50;
        at = at == root || matters ? next : 0;
    }
    uint64_t fewest = UINT64_MAX;
    for (size_t i = f->length; i--;) {
        uint64_t count = f->heap->paths[f->chain[i]].own.count;
        f->fewest[i] = fewest = count && count < fewest ? count : fewest;
    }
    f->fewest[0] = 1;
}

/// The first place in the chain where objects become many; failing that, where they multiply most.
static size_t find_accumulation(const finder *f)
{
    size_t best = f->length - 1;
    double most = 1;
    for (size_t i = 1; i < f->length && most < MANY_TIMES; i++) {
        double times = (double)f->fewest[i] / (double)f->fewest[i - 1];
        if (times > most) {
            most = times;
            best = i;
        }
    }
    return best;
}

/// Gives `top` to the newest retainer, and if `is_whole` all below it too.
static void take(finder *f, uint32_t top, bool is_whole)
{
    heap_retainer *r = &f->found.items[f->found.count - 1];
    const heap_path *paths = f->heap->paths;
    uint64_t size = is_whole ? f->branches[top].left : f->found.of_path[top] ? 0 : f->sizes[top];
    r->size += size;
    for (uint32_t at = top;; at = paths[at].parent) {
        f->branches[at].left -= size;
        if (!at)
            break;
    }
    for (uint32_t at = top; at;) {
        if (!f->found.of_path[at])
            f->found.of_path[at] = r->number;
        if (!is_whole)
            return;
        uint32_t next = f->branches[at].first_child;
        f->branches[at].first_child = 0; // so that nothing is walked twice
        f->branches[at].left = 0;
        for (; !next && at != top; at = paths[at].parent)
            next = f->branches[at].next_sibling;
        at = next;
    }
}

// A collection's other fields are its keys and its buckets. Its other elements are other things.
static void take_above(finder *f, size_t end, size_t many)
{
    const heap_path *paths = f->heap->paths;
    uint64_t small = f->found.items[f->found.count - 1].size / 50;
    for (size_t i = end; i-- > 1;) {
        uint32_t owner = f->chain[i];
        if (i < many && !heap_path_is_container(f->heap, &paths[owner]))
            return;
        take(f, owner, false);
        for (uint32_t at = f->branches[owner].first_child; at; at = f->branches[at].next_sibling) {
            const branch *b = &f->branches[at];
            bool is_other = (b->leads_to_own && b->left > small) ||
                            (i < many && paths[at].name == paths[f->chain[i + 1]].name);
            if (!is_other && at != f->chain[i + 1])
                take(f, at, true);
        }
    }
}

bool heap_path_is_shared(const profile_heap *heap, uint32_t path, uint64_t held)
{
    const heap_path *it = &heap->paths[path], *parent = &heap->paths[it->parent];
    // Whatever refers to one of the runtime's timers can reach the rest, but is not their holder.
    bool is_runtime_list = *it->link && !it->is_own;
    return it->other && !is_runtime_list && parent->retained - parent->own.size < held / 2;
}

// One of the program's own objects is the holder only if it is near. Otherwise it is just on the
// way, as a middleware is to every service, and the nearest of .NET's is: of a framework if
// that is as near, since the base library's types say little of what they are used for.
static size_t find_holder(const finder *f, size_t many)
{
    const heap_path *paths = f->heap->paths;
    size_t nearest = 0, framework = 0, passed = 0;
    for (size_t i = many; i-- > 0 && passed <= MAX_STEPS_TO_OWN;) {
        if (heap_path_is_container(f->heap, &paths[f->chain[i]]))
            continue;
        if (paths[f->chain[i]].is_own) {
            while (i && paths[f->chain[i - 1]].is_own &&
                   !heap_path_is_container(f->heap, &paths[f->chain[i - 1]]))
                i--;
            return i;
        }
        if (i && !framework &&
            !str_starts_with(f->heap->types[paths[f->chain[i]].type].name, "System."))
            framework = i;
        nearest = passed++ ? nearest : i;
    }
    return framework ? framework : nearest;
}

/// The objects to name: those at `end`, or below it those that say more of its `size` bytes.
static size_t find_last(const finder *f, size_t end, uint64_t size)
{
    size_t last = end;
    for (size_t i = end + 1; i < f->length && f->branches[f->chain[i]].left > size / 2; i++) {
        const heap_type *owner = &f->heap->types[f->heap->paths[f->chain[i - 1]].type];
        if (f->fewest[i] / 2 >= f->fewest[i - 1] || owner->name != owner->raw_name ||
            f->heap->paths[f->chain[i]].step == HEAP_STEP_DEPENDENT)
            last = i;
    }
    // The nodes of one of .NET's lists or trees say less than what is in them.
    const heap_path *node = &f->heap->paths[f->chain[last]];
    if (*node->link && !node->is_own && last + 1 < f->length &&
        f->branches[f->chain[last + 1]].left > size / 4)
        last++;
    return last;
}

static bool is_below(const profile_heap *heap, uint32_t path, uint32_t top)
{
    while (path > top)
        path = heap->paths[path].parent;
    return path == top;
}

// Objects that refer to each other, as entities do, are all freed with the one field above them.
static uint32_t find_shared(const finder *f, size_t first, size_t end, uint64_t size)
{
    for (size_t i = first; i < f->length && f->branches[f->chain[i]].left > size / 2; i++) {
        uint32_t path = f->chain[i], top = f->chain[first];
        bool is_inside = f->heap->paths[top].retained >= size / 2 &&
                         is_below(f->heap, f->heap->paths[path].other, top);
        if (!is_inside &&
            heap_path_is_shared(f->heap, path, i < end ? size : f->branches[path].held))
            return path;
    }
    return 0;
}

static void add_retainer(finder *f, uint32_t root)
{
    follow_largest(f, root);
    size_t many = find_accumulation(f), end = many, holder = find_holder(f, many);
    for (size_t i = f->length; i-- > many;) {
        const heap_path *path = &f->heap->paths[f->chain[i]];
        if (path->is_own && !heap_path_is_container(f->heap, path))
            end = i;
    }
    uint64_t size = f->branches[f->chain[end]].left;
    // .NET's own objects are held in many ways, which are of no use to its user.
    size_t first_shared = f->heap->paths[f->chain[holder]].is_own ? holder + 1 : many;
    heap_retainer r = {f->chain[holder], f->chain[find_last(f, end, size)],
                       find_shared(f, first_shared, end, size),
                       .number = (uint32_t)f->found.count + 1};
    APPEND(f->found.items, f->found.count, r);
    take(f, f->chain[end], true);
    take_above(f, end, many);
}

static int by_size(const void *left, const void *right)
{
    const heap_retainer *a = left, *b = right;
    return a->size != b->size ? COMPARE(b->size, a->size) : COMPARE(a->number, b->number);
}

heap_retainers heap_retainers_find(const profile_heap *heap, const uint64_t *sizes, size_t limit)
{
    finder f = {
        .heap = heap,
        .sizes = sizes,
        .branches = make_branches(heap, sizes),
        .found.of_path = memory_new(heap->path_count, sizeof *f.found.of_path),
        .chain = memory_new(heap->path_count, sizeof *f.chain),
        .fewest = memory_new(heap->path_count, sizeof *f.fewest),
    };
    uint64_t smallest = f.branches[0].held / SMALLEST_PART;
    for (uint32_t root; f.found.count < MAX_ROUNDS && (root = largest_child(&f, 0)) &&
                        f.branches[root].left >= smallest;)
        add_retainer(&f, root);
    memory_sort(f.found.items, f.found.count, sizeof *f.found.items, by_size);
    while (f.found.count &&
           ((limit && f.found.count > limit) || f.found.items[f.found.count - 1].size < smallest))
        f.found.count--;
    free(f.branches);
    free(f.chain);
    free(f.fewest);
    return f.found;
}

void heap_retainers_free(heap_retainers *found)
{
    free(found->items);
    free(found->of_path);
}
