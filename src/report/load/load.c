// Reads a recording in two passes: first its definitions, wherever they stand; then its events.
#include "report/load/load.h"

#include "report/load/async_views.h"
#include "report/load/load_counters.h"
#include "report/load/load_heap.h"
#include "report/load/load_requests.h"
#include "report/load/request_labels.h"
#include "report/load/resolver.h"
#include "report/model/request_join.h"
#include "report/model/stack_set.h"
#include "util/command/memory.h"
#include "util/command/units.h"
#include "util/command_line.h"
#include "util/redaction.h"

#include <stdlib.h>
#include <string.h>

#define EVENT_RECORDS                                                              \
    (RECORDING_TYPE_BIT(RECORDING_STACK) | RECORDING_TYPE_BIT(RECORDING_SAMPLE) |  \
     RECORDING_TYPE_BIT(RECORDING_SNAPSHOT) | RECORDING_TYPE_BIT(RECORDING_SPAN) | \
     RECORDING_TYPE_BIT(RECORDING_REQUEST))
#define FIRST_RECORDS (~EVENT_RECORDS | RECORDING_TYPE_BIT(RECORDING_SNAPSHOT))

enum {
    BATCH = 32
};

typedef struct {
    profile *p;
    catalog catalog;
    resolver *resolver;
    heap_loader heap;
    stack_set stacks;
    uint32_t *stack_by_id; // 0 for an id that was lost
    size_t stack_id_capacity, stack_id_limit;
    index_map label_set_by_ids;    // by the tid, and the id of the string of other labels
    index_map first_set_by_string; // whose other labels the later ones share
    index_map last_set_by_tid, frame_by_leaf, stack_by_route, loss_by_reason, known_notes;

    recording_sample batch[BATCH]; // waiting for their stacks to reach the cache
    size_t batch_count;
    const char *command_line; // as recorded, with any arguments
    bool ended;
    uint32_t end_error;
} loader;

static const char *string_text(const loader *l, uint32_t id, const char *otherwise)
{
    const recording_record *string = catalog_find(&l->catalog, RECORDING_STRING, id);
    return string ? string->string.text : otherwise;
}

// There may be a set of labels for each request, so the usual text is taken with no formatting.
static const char *read_label_text(profile *p, const char *text, size_t length)
{
    char plain[RECORDING_LABELS_SIZE];
    size_t at = 0;
    for (; at < length && at + 1 < sizeof plain && text[at] >= ' ' && text[at] <= '~'; at++)
        plain[at] = text[at];
    plain[at] = '\0';
    return at == length ? text_intern(p->text, plain)
                        : text_format(p->text, "%.*s", (int)length, text);
}

static void read_other_labels(profile *p, const char *labels, profile_label_set *set)
{
    recording_label label;
    while (set->count <= RECORDING_MAX_LABELS && recording_labels_next(&labels, &label)) {
        const char *key = read_label_text(p, label.key, label.key_length);
        if (strcmp(key, RECORDING_LABEL_REQUEST) == 0) {
            set->request = strtoull(label.value, NULL, 10);
            continue;
        }
        set->count++;
        const char *value = read_label_text(p, label.value, label.value_length);
        APPEND(p->other_labels, p->other_label_count, (profile_label){key, .text = value});
    }
}

// A thread is made with the set that holds it alone.
static uint32_t label_set_index(loader *l, uint32_t tid, uint32_t others)
{
    profile *p = l->p;
    uint32_t index = map_get(&l->label_set_by_ids, map_pair(others, tid));
    if (index != MAP_ABSENT)
        return index;
    profile_label_set set = {(uint32_t)p->thread_count, (uint32_t)p->other_label_count, .count = 1};
    if (others) {
        uint32_t alone = label_set_index(l, tid, 0);
        uint32_t first = map_intern(&l->first_set_by_string, others, (uint32_t)p->label_set_count);
        if (first == p->label_set_count)
            read_other_labels(p, string_text(l, others, ""), &set);
        else
            set = p->label_sets[first];
        set.thread = p->label_sets[alone].thread;
    } else {
        APPEND(p->threads, p->thread_count, (profile_thread){tid, ""});
    }
    map_set(&l->label_set_by_ids, map_pair(others, tid), (uint32_t)p->label_set_count);
    APPEND(p->label_sets, p->label_set_count, set);
    return (uint32_t)p->label_set_count - 1;
}

static uint32_t thread_index(loader *l, uint32_t tid)
{
    uint32_t set = label_set_index(l, tid, 0);
    return l->p->label_sets[set].thread;
}

static void extend_duration(profile *p, uint64_t time)
{
    if (time > p->duration)
        p->duration = time;
}

static void read_process(profile *p, const recording_process *process)
{
    p->process = *process;
    char program[PROGRAM_TEXT_SIZE]; // an agent may have kept the arguments too
    p->process.command = text_safe(p->text, program_describe_line(process->command, program));
    p->process.runtime = text_safe(p->text, process->runtime);
    p->process.arch = text_safe(p->text, process->arch);
    p->process.host = text_safe(p->text, process->host);
    p->process.agent = text_safe(p->text, process->agent);
}

static const char *read_thread_name(const loader *l, const char *name)
{
    bool *is_hidden = memory_new(strlen(name), sizeof *is_hidden);
    char *redacted = memory_new(REDACTION_SIZE(strlen(name)), 1);
    redaction_mark(l->command_line, REDACTION_THREAD_NAME, name, is_hidden);
    name = text_safe(l->p->text, redaction_write(name, is_hidden, redacted));
    free(redacted);
    free(is_hidden);
    return name;
}

static bool is_known(uint32_t event)
{
    return event != RECORDING_EVENT_NONE && event < RECORDING_EVENT_COUNT;
}

static void read_source(profile *p, const recording_source *source)
{
    if (!is_known(source->event))
        return;
    profile_event *event = &p->events[source->event];
    event->recorded = true;
    event->approximate = source->approximate;
    event->period = source->period;
    event->how = text_safe(p->text, source->how);
}

static uint64_t event_text_key(uint32_t event, const char *text)
{
    return (uint64_t)(uintptr_t)text * RECORDING_EVENT_COUNT + event;
}

static void read_loss(loader *l, const recording_loss *loss)
{
    profile *p = l->p;
    if (loss->event >= RECORDING_EVENT_COUNT || !loss->count)
        return;
    const char *reason = text_safe(p->text, loss->reason);
    uint32_t index = map_intern(&l->loss_by_reason, event_text_key(loss->event, reason),
                                (uint32_t)p->loss_count);
    if (index == p->loss_count)
        APPEND(p->losses, p->loss_count, (recording_loss){loss->event, 0, reason});
    p->losses[index].count += loss->count;
}

static void read_note(loader *l, const recording_note *note)
{
    profile *p = l->p;
    if (note->event >= RECORDING_EVENT_COUNT)
        return;
    const char *text = text_safe(p->text, note->text);
    if (map_intern(&l->known_notes, event_text_key(note->event, text), (uint32_t)p->note_count) ==
        p->note_count)
        APPEND(p->notes, p->note_count, (recording_note){note->event, text});
}

static void read_definition(void *context, const recording_record *record)
{
    loader *l = context;
    profile *p = l->p;
    switch (record->type) {
    case RECORDING_PROCESS:
        read_process(p, &record->process);
        l->command_line = text_intern(p->text, record->process.command);
        break;
    case RECORDING_SOURCE:
        read_source(p, &record->source);
        break;
    case RECORDING_THREAD: {
        uint32_t thread = thread_index(l, record->thread.tid);
        if (*record->thread.name)
            p->threads[thread].name = read_thread_name(l, record->thread.name);
        break;
    }
    case RECORDING_LOSS:
        read_loss(l, &record->loss);
        break;
    case RECORDING_NOTE:
        read_note(l, &record->note);
        break;
    case RECORDING_PROGRESS:
        extend_duration(p, record->progress.time);
        p->cpu_time = record->progress.cpu_time;
        break;
    case RECORDING_COUNTER:
        load_counter(p, &record->counter);
        break;
    case RECORDING_END:
        l->ended = true;
        l->end_error = record->end.error;
        break;
    default:
        if (CATALOG_TYPES & RECORDING_TYPE_BIT(record->type))
            catalog_add(&l->catalog, record);
        else
            heap_recorded_add(&l->heap.recorded, p->text, record);
    }
}

static uint32_t add_named(loader *l, uint32_t parent, const char *name, profile_kind kind)
{
    return stack_set_add(&l->stacks, parent, resolver_named_frame(l->resolver, name, kind));
}

/// The profile's stack for a recorded id. One that was in a corrupt chunk is [unknown].
static uint32_t find_stack(loader *l, uint32_t id)
{
    uint32_t stack = id < l->stack_id_capacity ? l->stack_by_id[id] : 0;
    return stack || !id ? stack : add_named(l, 0, "[unknown]", PROFILE_UNKNOWN);
}

static void read_stack(loader *l, const recording_stack *links)
{
    size_t end = (size_t)links->first + links->frame_count;
    if (!links->first || end > l->stack_id_limit)
        return;
    if (end > l->stack_id_capacity) {
        size_t old = l->stack_id_capacity;
        l->stack_id_capacity = end + end / 4;
        l->stack_by_id = memory_resize(l->stack_by_id, l->stack_id_capacity, sizeof(uint32_t));
        memset(l->stack_by_id + old, 0, (l->stack_id_capacity - old) * sizeof(uint32_t));
    }
    resolver_add_stacks(l->resolver, &l->stacks, find_stack(l, links->parent), links,
                        l->stack_by_id + links->first);
}

static uint32_t sample_stack(loader *l, const recording_sample *sample)
{
    uint32_t stack = find_stack(l, sample->stack);
    bool waiting = sample->state == RECORDING_STATE_WAITING;
    if (!sample->leaf && !waiting)
        return stack ? stack : add_named(l, 0, "[unknown]", PROFILE_UNKNOWN);
    if (sample->leaf)
        stack = trim_runtime_frames(l->p, l->stacks.stacks, stack);
    uint32_t frame = map_get(&l->frame_by_leaf, sample->leaf);
    if (frame == MAP_ABSENT) {
        const char *name = string_text(l, sample->leaf, sample->leaf ? "[unknown]" : "[waiting]");
        frame = resolver_named_frame(l->resolver, name, PROFILE_LEAF);
        map_set(&l->frame_by_leaf, sample->leaf, frame);
    }
    return stack_set_add(&l->stacks, stack, frame);
}

static uint32_t count_of(const recording_sample *sample)
{
    if (sample->state == RECORDING_STATE_CONTINUED)
        return 0;
    if (sample->state == RECORDING_STATE_RUNNABLE && !sample->count) // the next sample has it
        return 0;
    return sample->count > UINT32_MAX ? UINT32_MAX : (uint32_t)sample->count + !sample->count;
}

// A thread's wait for a core is recorded with what it ran next, though it may have been between two
// requests. That stands only if the thread's sample before is of the same one.
static void place_runnable(loader *l, const recording_sample *recorded, profile_sample *sample)
{
    if (recorded->event != RECORDING_EVENT_WALL && recorded->event != RECORDING_EVENT_CPU)
        return;
    if (recorded->state != RECORDING_STATE_RUNNABLE) {
        map_set(&l->last_set_by_tid, recorded->tid, sample->labels);
        return;
    }
    const profile_label_set *sets = l->p->label_sets;
    uint32_t last = map_get(&l->last_set_by_tid, recorded->tid);
    sample->is_uncertain = last == MAP_ABSENT || !request_labels_are_of_same_work(
                                                     l->p, &sets[last], &sets[sample->labels]);
    if (sample->is_uncertain)
        sample->stack = add_named(l, 0, "[waiting for a core]", PROFILE_LEAF);
}

static void read_sample(loader *l, const recording_sample *recorded)
{
    if (!is_known(recorded->event) || recorded->event == RECORDING_EVENT_REQUEST ||
        recorded->event == RECORDING_EVENT_HEAP)
        return;
    profile_sample sample = {
        .time = recorded->time,
        .value = recorded->value,
        .count = count_of(recorded),
        .stack = sample_stack(l, recorded),
        .labels = label_set_index(l, recorded->tid, recorded->labels),
        .holder = recorded->holder ? thread_index(l, recorded->holder) : PROFILE_NONE,
    };
    sample.is_on_thread =
        recorded->event == RECORDING_EVENT_AWAIT && recorded->state == RECORDING_STATE_RUNNING;
    if (l->p->events[RECORDING_EVENT_WALL].recorded)
        place_runnable(l, recorded, &sample);
    if (recorded->weight)
        sample.others =
            recorded->weight > UINT16_MAX ? UINT16_MAX : (uint16_t)(recorded->weight - 1);
    extend_duration(l->p, sample.time);
    profile_event *event = &l->p->events[recorded->event];
    event->recorded = true;
    APPEND(event->samples, event->sample_count, sample);
}

static void read_batch(loader *l)
{
    for (size_t i = 0; i < l->batch_count; i++)
        read_sample(l, &l->batch[i]);
    l->batch_count = 0;
}

static void batch_sample(loader *l, const recording_sample *sample)
{
    if (sample->stack < l->stack_id_capacity)
        __builtin_prefetch(&l->stack_by_id[sample->stack]);
    l->batch[l->batch_count++] = *sample;
    if (l->batch_count == BATCH)
        read_batch(l);
}

// Takes the samples of its event that have been read since the last one.
static void read_snapshot(loader *l, const recording_snapshot *recorded)
{
    uint32_t kind = recorded->event ? recorded->event : RECORDING_EVENT_LIVE;
    if (!is_known(kind) || !recording_events[kind].has_snapshots || kind == RECORDING_EVENT_HEAP)
        return;
    read_batch(l);
    profile_event *event = &l->p->events[kind];
    profile_snapshot snapshot = {recorded->time, recorded->heap_size, .samples = event->samples};
    for (size_t i = 0; i < event->sample_count; i++)
        if (event->samples[i].time == snapshot.time) // others belong to a snapshot that is corrupt
            snapshot.samples[snapshot.sample_count++] = event->samples[i];
    event->samples = NULL;
    event->sample_count = 0;
    event->recorded = true;
    extend_duration(l->p, snapshot.time);
    APPEND(event->snapshots, event->snapshot_count, snapshot);
}

static void read_span(loader *l, const recording_span *s)
{
    if (s->kind < RECORDING_SPAN_GC || s->kind > RECORDING_SPAN_JIT ||
        s->duration > UINT64_MAX - s->start)
        return;
    const recording_record *method = catalog_find(&l->catalog, RECORDING_METHOD, s->method);
    profile_span span = {
        .kind = (recording_span_kind)s->kind,
        .start = s->start,
        .duration = s->duration,
        .thread = thread_index(l, s->tid),
        .name = resolver_display_name(l->resolver,
                                      method ? method->method.name : string_text(l, s->text, "")),
        .generation = s->generation,
        .background = s->background,
        .heap_before = s->heap_before,
        .heap_after = s->heap_after,
        .tier = s->tier,
        .code_size = s->code_size,
    };
    extend_duration(l->p, s->start + s->duration);
    l->p->events[s->kind == RECORDING_SPAN_JIT ? RECORDING_EVENT_JIT : RECORDING_EVENT_GC]
        .recorded |= !l->p->events[RECORDING_EVENT_HEAP].recorded; // a snapshot has its own pause
    APPEND(l->p->spans, l->p->span_count, span);
}

static void read_request(loader *l, const recording_request *request)
{
    if (request->duration > UINT64_MAX - request->start || request->carried > request->duration)
        return;
    uint32_t stack = map_get(&l->stack_by_route, request->route);
    if (stack == MAP_ABSENT) {
        stack = add_named(l, 0, string_text(l, request->route, "[unknown]"), PROFILE_LEAF);
        map_set(&l->stack_by_route, request->route, stack);
    }
    uint32_t function = l->p->frames[l->stacks.stacks[stack].frame].function;
    load_request(l->p, request, l->p->functions[function].raw_name, stack,
                 thread_index(l, request->tid));
    extend_duration(l->p, request->start + request->duration - request->carried);
}

static void read_event_record(void *context, const recording_record *record)
{
    if (record->type == RECORDING_SAMPLE)
        batch_sample(context, &record->sample);
    else if (record->type == RECORDING_STACK)
        read_stack(context, &record->stack);
    else if (record->type == RECORDING_SPAN)
        read_span(context, &record->span);
    else if (record->type == RECORDING_REQUEST)
        read_request(context, &record->request);
    else
        read_snapshot(context, &record->snapshot);
}

static void warn_of_damage(const loader *l, recording_damage damage)
{
    profile *p = l->p;
    p->has_end = l->ended;
    p->damaged = l->end_error || damage.corrupt_bytes || damage.cut_bytes;
    units_text length = units_format(UNIT_NANOSECONDS, p->duration);
    const char *warning = NULL;
    if (l->end_error)
        warning =
            text_format(p->text, "the recording stopped after %s, when it could not be written: %s",
                        length.text, strerror((int)l->end_error));
    else if (!l->ended)
        warning = text_format(p->text,
                              "the recording is cut short after %s: its program was killed, "
                              "crashed or is still running, or the file was truncated",
                              length.text);
    if (warning)
        APPEND(p->warnings, p->warning_count, warning);
    size_t skipped = damage.corrupt_bytes + (l->ended ? damage.cut_bytes : 0);
    if (skipped)
        APPEND(p->warnings, p->warning_count,
               text_format(p->text,
                           "the recording is corrupt: %s of it had to be skipped, so "
                           "samples are missing and some frames may read [unknown]",
                           units_format(UNIT_BYTES, skipped).text));
}

profile *profile_take_bytes(byte_range recording, const char *path, const profile_options *options)
{
    profile *p = profile_new(path);
    p->has_awaiters = recording_has_awaiters(recording.data);
    p->physical = options->physical || !p->has_awaiters;
    p->merges_same_names = options->merge_same_names;
    p->by = options->by;
    // Stack ids count up from 1 and each takes two bytes or more, so a larger one is no real id.
    loader l = {.p = p,
                .catalog.text = p->text,
                .stacks = stack_set_new(),
                .command_line = "",
                .stack_id_limit = recording.size};
    recording_damage damage =
        recording_read(recording.data, recording.size, FIRST_RECORDS, read_definition, &l);
    l.resolver = resolver_new(p, &l.catalog, options);
    recording_damage more =
        recording_read(recording.data, recording.size, EVENT_RECORDS, read_event_record, &l);
    read_batch(&l);
    if (damage.out_of_memory || more.out_of_memory)
        memory_check(NULL);
    damage = more.corrupt_bytes > damage.corrupt_bytes ? more : damage;
    bool has_heap = load_heap_graph(&l.heap, p, &l.catalog, options, damage);
    free((void *)recording.data);
    if (has_heap)
        load_heap_event(&l.heap, p, l.resolver, &l.stacks, label_set_index(&l, 0, 0));
    warn_of_damage(&l, damage);

    p->stacks = stack_set_finish(&l.stacks, &p->stack_count);
    p->has_both_views = options->interactive || (p->physical && p->requests.count);
    async_views_split(p, l.resolver);
    resolver_finish(l.resolver);
    catalog_free(&l.catalog);
    free(l.stack_by_id);
    map_free(&l.label_set_by_ids);
    map_free(&l.first_set_by_string);
    map_free(&l.last_set_by_tid);
    map_free(&l.frame_by_leaf);
    map_free(&l.stack_by_route);
    map_free(&l.loss_by_reason);
    map_free(&l.known_notes);
    request_labels_complete(p);
    requests_join(p);
    request_labels_drop_uncertain(p);
    profile_apply_filter(p, &options->filter);
    return p;
}
