// Merges a segment with the definitions of earlier ones. Reads it twice, as load.c does: first its
// definitions, then its events.
#include "report/load/segment_merge.h"

#include "report/model/catalog.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

#define DEFINITIONS (CATALOG_TYPES & ~CATALOG_APPENDED_TYPES)

enum {
    FRAME_BATCH = 256,
    MAX_NOTES = 64,
    MIN_TO_PRUNE = 1024, // definitions; fewer are not worth the time
};

typedef struct {
    uint32_t parent;
    recording_frame frame;
    uint32_t copy; // its index in the tree that it was last copied to, or 0
} stack_link;

/// Link 0 is the empty stack, and a parent comes before its children.
typedef struct {
    stack_link *links;
    size_t count;
    index_map by_id;
} stack_tree;

struct segment_merger {
    catalog catalog;
    size_t next_prune; // a size of the catalog
    stack_tree stacks; // of the last segment
    recording_progress start;

    // Written once by the agent, and true of every later segment.
    text_pool *text;
    recording_source sources[RECORDING_EVENT_COUNT];
    recording_note notes[MAX_NOTES];
    size_t note_count;
};

/// Finds definitions, and what they refer to, once each.
typedef struct {
    const catalog *from;
    index_map seen;
    recording_writer *writer; // they go here,
    catalog *kept;            // or else here
} dependency_walk;

typedef struct {
    segment_merger *s;
    recording_writer *out;
    dependency_walk needed;
    stack_tree stacks, written;
    recording_progress end;
    bool has_process, has_end;
} segment_state;

static stack_tree new_tree(void)
{
    stack_tree tree = {0};
    APPEND(tree.links, tree.count, (stack_link){0});
    return tree;
}

static void free_tree(stack_tree *tree)
{
    free(tree->links);
    map_free(&tree->by_id);
}

static uint32_t add_link(stack_tree *tree, uint32_t parent, recording_frame frame)
{
    APPEND(tree->links, tree->count, (stack_link){.parent = parent, .frame = frame});
    return (uint32_t)tree->count - 1;
}

static uint32_t find_link(const stack_tree *tree, uint32_t id)
{
    uint32_t index = map_get(&tree->by_id, id);
    return id && index != MAP_ABSENT ? index : 0;
}

// The links that `to` lacks are added to its end, as one chain.
static uint32_t copy_stack(stack_tree *from, uint32_t leaf, stack_tree *to)
{
    uint32_t known = leaf;
    for (; known && !from->links[known].copy; known = from->links[known].parent)
        add_link(to, 0, (recording_frame){0});
    uint32_t copy = (uint32_t)to->count - 1;
    for (uint32_t at = leaf; at != known; at = from->links[at].parent, copy--) {
        stack_link *link = &from->links[at];
        link->copy = copy;
        to->links[copy].frame = link->frame;
        to->links[copy].parent = link->parent == known ? from->links[known].copy : copy - 1;
    }
    return from->links[leaf].copy;
}

static void add_needed(dependency_walk *g, recording_type type, uint32_t id)
{
    size_t seen = g->seen.count;
    if (!id || map_intern(&g->seen, map_pair(type, id), (uint32_t)seen) != seen)
        return;
    if (type == RECORDING_CODE) {
        add_needed(g, RECORDING_LIBRARY, id);
        add_needed(g, RECORDING_IL_MAP, id);
    }
    const recording_record *record = catalog_find(g->from, type, id);
    if (!record)
        return;
    if (g->writer)
        recording_write_any(g->writer, type, &record->process);
    else
        catalog_add(g->kept, record);

    if (type == RECORDING_CODE)
        add_needed(g, RECORDING_METHOD, record->code.method);
    if (type == RECORDING_METHOD)
        add_needed(g, RECORDING_MODULE, record->method.module);
    for (size_t i = 0; type == RECORDING_IL_MAP && i < record->il_map.inlinee_count; i++)
        add_needed(g, RECORDING_METHOD, record->il_map.inlinees[i].method);
}

static void remember_note(segment_merger *s, const recording_note *note)
{
    for (size_t i = 0; i < s->note_count; i++) {
        if (s->notes[i].event == note->event && strcmp(s->notes[i].text, note->text) == 0)
            return;
    }
    if (s->note_count < MAX_NOTES)
        s->notes[s->note_count++] = (recording_note){note->event, text_intern(s->text, note->text)};
}

static void remember_source(segment_merger *s, const recording_source *source)
{
    if (source->event >= RECORDING_EVENT_COUNT || s->sources[source->event].how)
        return;
    s->sources[source->event] = *source;
    s->sources[source->event].how = text_intern(s->text, source->how);
}

static void read_stack(stack_tree *tree, const recording_stack *stack)
{
    uint32_t parent = find_link(tree, stack->parent);
    for (uint32_t i = 0; i < stack->frame_count; i++) {
        parent = add_link(tree, parent, stack->frames[i]);
        map_set(&tree->by_id, stack->first + i, parent);
    }
}

static void read_definition(void *context, const recording_record *record)
{
    segment_state *t = context;
    segment_merger *s = t->s;
    if (DEFINITIONS & RECORDING_TYPE_BIT(record->type)) {
        catalog_add(&s->catalog, record);
    } else if (record->type == RECORDING_STACK) {
        read_stack(&t->stacks, &record->stack);
    } else if (record->type == RECORDING_CARRY && record->carry.type == RECORDING_STACK) {
        uint32_t old = find_link(&s->stacks, record->carry.id);
        map_set(&t->stacks.by_id, record->carry.new_id, copy_stack(&s->stacks, old, &t->stacks));
    } else if (record->type == RECORDING_NOTE) {
        remember_note(s, &record->note);
    } else if (record->type == RECORDING_SOURCE) {
        remember_source(s, &record->source);
    } else if (record->type == RECORDING_PROGRESS) {
        t->end = record->progress;
    }
    t->has_process |= record->type == RECORDING_PROCESS;
    t->has_end |= record->type == RECORDING_END;
}

static uint32_t write_stack(segment_state *t, uint32_t id)
{
    size_t next = t->written.count;
    uint32_t copy = copy_stack(&t->stacks, find_link(&t->stacks, id), &t->written);
    while (next < t->written.count) {
        recording_frame frames[FRAME_BATCH];
        recording_stack stack = {(uint32_t)next, t->written.links[next].parent, .frames = frames};
        for (; next < t->written.count && stack.frame_count < FRAME_BATCH; next++) {
            frames[stack.frame_count++] = t->written.links[next].frame;
            add_needed(&t->needed, RECORDING_CODE, t->written.links[next].frame.code);
        }
        recording_write_any(t->out, RECORDING_STACK, &stack);
    }
    return copy;
}

// An event may be written a moment after its time, and so fall into the next segment.
static void count_from(uint64_t start, uint64_t *time)
{
    *time = *time > start ? *time - start : 0;
}

static void write_event_record(void *context, const recording_record *record)
{
    segment_state *t = context;
    recording_progress start = t->s->start;
    recording_record r = *record;
    switch (r.type) {
    case RECORDING_SAMPLE:
        count_from(start.time, &r.sample.time);
        r.sample.stack = write_stack(t, r.sample.stack);
        add_needed(&t->needed, RECORDING_STRING, r.sample.leaf);
        add_needed(&t->needed, RECORDING_STRING, r.sample.labels);
        break;
    case RECORDING_SNAPSHOT:
        count_from(start.time, &r.snapshot.time);
        break;
    case RECORDING_COUNTER:
        count_from(start.time, &r.counter.time);
        break;
    case RECORDING_SPAN:
        count_from(start.time, &r.span.start);
        add_needed(&t->needed, RECORDING_STRING, r.span.text);
        add_needed(&t->needed, RECORDING_METHOD, r.span.method);
        break;
    case RECORDING_REQUEST:
        r.request.carried = r.request.start < start.time ? start.time - r.request.start : 0;
        if (r.request.carried > r.request.duration)
            r.request.carried = r.request.duration;
        count_from(start.time, &r.request.start);
        add_needed(&t->needed, RECORDING_STRING, r.request.route);
        break;
    case RECORDING_PROGRESS:
        count_from(start.time, &r.progress.time);
        count_from(start.cpu_time, &r.progress.cpu_time);
        break;
    case RECORDING_PROCESS:
    case RECORDING_THREAD:
    case RECORDING_LOSS:
        break;
    default:
        return;
    }
    recording_write_any(t->out, r.type, &r.process);
}

static void write_sources_and_notes(const segment_state *t)
{
    const segment_merger *s = t->s;
    for (size_t event = 0; event < RECORDING_EVENT_COUNT; event++) {
        if (s->sources[event].how)
            recording_write(t->out, &s->sources[event]);
    }
    for (size_t i = 0; i < s->note_count; i++)
        recording_write(t->out, &s->notes[i]);
    if (!t->has_end)
        recording_write(t->out,
                        &(recording_note){.text = "the program was killed or crashed, so its "
                                                  "last 50 ms may be missing"});
}

// What the agent may still refer to: all that this segment carries or defines.
static void keep_referenced(void *context, const recording_record *record)
{
    if (record->type == RECORDING_CARRY)
        add_needed(context,
                   record->carry.type == RECORDING_STRING ? RECORDING_STRING : RECORDING_CODE,
                   record->carry.type == RECORDING_STACK ? 0 : record->carry.id);
    else if (DEFINITIONS & RECORDING_TYPE_BIT(record->type))
        add_needed(context, record->type, catalog_id(record));
}

static void prune(segment_merger *s, byte_range segment)
{
    catalog kept = {.text = text_pool_new()};
    dependency_walk g = {.from = &s->catalog, .kept = &kept};
    recording_read(segment.data, segment.size, DEFINITIONS | RECORDING_TYPE_BIT(RECORDING_CARRY),
                   keep_referenced, &g);
    for (size_t i = 0; i < s->stacks.count; i++)
        add_needed(&g, RECORDING_CODE, s->stacks.links[i].frame.code);
    map_free(&g.seen);

    catalog_free(&s->catalog);
    text_pool_free(s->catalog.text);
    s->catalog = kept;
    s->next_prune = MIN_TO_PRUNE + kept.record_count + kept.record_count / 2;
}

bool segment_merger_add(segment_merger *s, byte_range segment, recording_writer *out)
{
    if (recording_identify(segment.data, segment.size) != RECORDING_READABLE)
        return false;
    segment_state t = {.s = s,
                       .out = out,
                       .needed = {.from = &s->catalog, .writer = out},
                       .stacks = new_tree(),
                       .written = new_tree(),
                       .end = s->start};
    uint32_t samples = RECORDING_TYPE_BIT(RECORDING_SAMPLE) | RECORDING_TYPE_BIT(RECORDING_REQUEST);
    recording_read(segment.data, segment.size, ~samples, read_definition, &t);
    if (out) {
        recording_read(segment.data, segment.size,
                       ~(DEFINITIONS | RECORDING_TYPE_BIT(RECORDING_STACK)), write_event_record,
                       &t);
        write_sources_and_notes(&t);
    }

    for (size_t i = 0; i < t.stacks.count; i++)
        t.stacks.links[i].copy = 0;
    free_tree(&s->stacks);
    free_tree(&t.written);
    map_free(&t.needed.seen);
    s->stacks = t.stacks;
    s->start = t.end;
    if (s->catalog.record_count >= s->next_prune)
        prune(s, segment);
    return t.has_process;
}

size_t segment_merger_size(const segment_merger *s)
{
    return s->catalog.record_count + s->stacks.count;
}

segment_merger *segment_merger_new(void)
{
    segment_merger *s = memory_new(1, sizeof *s);
    s->catalog.text = text_pool_new();
    s->text = text_pool_new();
    s->stacks = new_tree();
    s->next_prune = MIN_TO_PRUNE;
    return s;
}

void segment_merger_free(segment_merger *s)
{
    catalog_free(&s->catalog);
    text_pool_free(s->catalog.text);
    text_pool_free(s->text);
    free_tree(&s->stacks);
    free(s);
}
