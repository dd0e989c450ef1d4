// Puts a frame for a label, such as the route, at the root of each sample's stack.
#include "report/model/profile.h"

#include "report/model/stack_set.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/text_pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    profile *p;
    stack_set set;
    index_map function_by_name, root_by_name;
    index_map copies; // by a root in the new set, and a stack in the old
    uint32_t *root_by_labels;
    uint32_t *path;
} rooter;

const char *profile_root_name(const profile *p, const profile_label_set *set, const char *key)
{
    if (strcmp(key, RECORDING_LABEL_ROUTE) == 0) {
        const char *route = profile_find_label(p, set, key);
        return route && route[strspn(route, " ")] ? route
                                                  : text_intern(p->text, PROFILE_NO_REQUEST);
    }
    const profile_thread *thread = &p->threads[set->thread];
    if (!thread->tid)
        return text_intern(p->text, "[no thread]");
    if (p->merges_same_names) // ids differ from run to run
        return text_format(p->text, "[thread%s%s]", *thread->name ? " " : "", thread->name);
    return text_format(p->text, "[thread %" PRIu32 "%s%s]", thread->tid, *thread->name ? " " : "",
                       thread->name);
}

static uint32_t add_root(rooter *r, const char *name)
{
    profile *p = r->p;
    uint32_t root = map_get(&r->root_by_name, (uintptr_t)name);
    if (root != MAP_ABSENT)
        return root;
    const char *none = text_intern(p->text, "");
    uint32_t function =
        map_intern(&r->function_by_name, (uintptr_t)name, (uint32_t)p->function_count);
    if (function == p->function_count)
        APPEND(p->functions, p->function_count,
               (profile_function){name, name, none, PROFILE_NONE, PROFILE_LEAF});
    APPEND(p->frames, p->frame_count, (profile_frame){function, .file = none});
    root = stack_set_add(&r->set, 0, (uint32_t)p->frame_count - 1);
    map_set(&r->root_by_name, (uintptr_t)name, root);
    return root;
}

static uint32_t copy_under(rooter *r, uint32_t root, uint32_t stack)
{
    const profile *p = r->p;
    size_t length = 0;
    uint32_t copy = root;
    for (; stack; stack = p->stacks[stack].parent) {
        uint32_t known = map_get(&r->copies, map_pair(root, stack));
        if (known != MAP_ABSENT) {
            copy = known;
            break;
        }
        r->path[length++] = stack;
    }
    while (length) {
        stack = r->path[--length];
        // A request's own stack is its route already.
        if (copy != root || profile_leaf(p, stack) != p->frames[r->set.stacks[root].frame].function)
            copy = stack_set_add(&r->set, copy, p->stacks[stack].frame);
        map_set(&r->copies, map_pair(root, stack), copy);
    }
    return copy;
}

static void move_samples(rooter *r, const char *key, profile_sample *samples, size_t count)
{
    for (profile_sample *sample = samples; count--; sample++) {
        uint32_t *root = &r->root_by_labels[sample->labels];
        if (!*root)
            *root = add_root(r, profile_root_name(r->p, &r->p->label_sets[sample->labels], key));
        sample->stack = copy_under(r, *root, sample->stack);
        sample->other_stack = 0;
    }
}

void profile_add_roots(profile *p, const char *key)
{
    rooter r = {
        .p = p,
        .set = stack_set_new(),
        .root_by_labels = memory_new(p->label_set_count, sizeof *r.root_by_labels),
        .path = memory_new(p->stack_count, sizeof *r.path),
    };
    for (uint32_t i = 0; i < p->function_count; i++)
        map_set(&r.function_by_name, (uintptr_t)p->functions[i].name, i);
    for (profile_event *e = p->events; e < p->events + RECORDING_EVENT_COUNT; e++) {
        for (size_t i = 0; i < e->snapshot_count; i++)
            move_samples(&r, key, e->snapshots[i].samples, e->snapshots[i].sample_count);
        if (!e->snapshot_count)
            move_samples(&r, key, e->samples, e->sample_count);
    }
    p->has_both_views = false;
    free(p->stacks);
    p->stacks = stack_set_finish(&r.set, &p->stack_count);
    map_free(&r.function_by_name);
    map_free(&r.root_by_name);
    map_free(&r.copies);
    free(r.root_by_labels);
    free(r.path);
}
