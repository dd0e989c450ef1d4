// Writes strings, functions, locations and samples as fields of profile.proto. The fields may come
// in any order, so each is written when a sample first needs it.
#include "report/export/pprof_encoder.h"

#include "report/export/export.h"
#include "report/export/pprof_fields.h"
#include "report/text/caveats.h"
#include "util/command/memory.h"
#include "util/command/text_pool.h"

#include <stdlib.h>
#include <string.h>

static uint32_t add_string(pprof_encoder *w, const char *text)
{
    protobuf_string(&w->top, TOP_STRING, text);
    return w->string_count++;
}

// `text` stays where it is until the end.
static uint32_t string_id(pprof_encoder *w, const char *text)
{
    if (!*text)
        return 0;
    uint32_t id = map_intern(&w->strings, (uintptr_t)text, w->string_count);
    return id == w->string_count ? add_string(w, text) : id;
}

static void add_type(pprof_encoder *w, unsigned field, const char *name, const char *unit)
{
    protobuf_integer(&w->part, TYPE_NAME, string_id(w, name));
    protobuf_integer(&w->part, TYPE_UNIT, string_id(w, unit));
    protobuf_message(&w->top, field, &w->part);
}

static void add_heading(pprof_encoder *w, uint64_t delay)
{
    const profile *p = w->p;
    const recording_pprof_types *types = w->types;
    const char *unit = unit_name(recording_events[w->event].unit);
    add_string(w, "");
    if (types->count)
        add_type(w, TOP_SAMPLE_TYPE, types->count, unit_name(UNIT_COUNT));
    add_type(w, TOP_SAMPLE_TYPE, types->value, unit);
    add_type(w, TOP_PERIOD_TYPE, types->period ? types->period : types->value,
             types->period ? types->period_unit : unit);
    protobuf_integer(&w->top, TOP_DEFAULT_TYPE, string_id(w, types->value));
    protobuf_integer(&w->top, TOP_PERIOD, p->events[w->event].period);
    protobuf_integer(&w->top, TOP_TIME, p->process.start_time + p->from + delay);
    protobuf_integer(&w->top, TOP_DURATION, p->to - p->from);
}

static void add_comments(pprof_encoder *w)
{
    const profile *p = w->p;
    protobuf_varint(&w->part, string_id(w, export_title(p)));
    char *caveats = report_caveat_lines(p, w->event);
    for (const char *line = caveats; *line; line += strlen(line) + 1)
        protobuf_varint(&w->part, add_string(w, line));
    free(caveats);
    protobuf_message(&w->top, TOP_COMMENT, &w->part);
}

// The flags say that nothing is left to look up, so that pprof looks for no binary.
static void add_mapping(pprof_encoder *w, uint32_t id, const profile_mapping *mapping)
{
    protobuf_integer(&w->part, MAPPING_ID, id);
    protobuf_integer(&w->part, MAPPING_START, mapping->start);
    protobuf_integer(&w->part, MAPPING_LIMIT, mapping->end);
    protobuf_integer(&w->part, MAPPING_FILE, string_id(w, mapping->path));
    protobuf_integer(&w->part, MAPPING_BUILD_ID, string_id(w, mapping->build_id));
    for (unsigned flag = MAPPING_HAS_FUNCTIONS; flag <= MAPPING_HAS_INLINING; flag++)
        protobuf_integer(&w->part, flag, 1);
    protobuf_message(&w->top, TOP_MAPPING, &w->part);
}

// pprof takes the first mapping for the program. Ours also holds the code that is in no file.
static void add_mappings(pprof_encoder *w)
{
    add_mapping(w, 1, &(profile_mapping){.path = "[.NET]", .build_id = ""});
    for (uint32_t i = 0; i < w->p->mapping_count; i++)
        add_mapping(w, i + 2, &w->p->mappings[i]);
}

static uint32_t function_id(pprof_encoder *w, const profile_frame *frame)
{
    const profile_function *function = &w->p->functions[frame->function];
    uint32_t file = string_id(w, *frame->file ? frame->file : function->file);
    uint32_t next = (uint32_t)w->functions.count + 1;
    uint32_t id = map_intern(&w->functions, map_pair(frame->function, file), next);
    if (id != next)
        return id;
    protobuf_integer(&w->detail, FUNCTION_ID, id);
    protobuf_integer(&w->detail, FUNCTION_NAME, string_id(w, function->name));
    // Given two equal names, pprof takes them for C++ and strips what is in brackets.
    if (strcmp(function->raw_name, function->name) != 0)
        protobuf_integer(&w->detail, FUNCTION_SYSTEM_NAME, string_id(w, function->raw_name));
    protobuf_integer(&w->detail, FUNCTION_FILE, file);
    protobuf_message(&w->top, TOP_FUNCTION, &w->detail);
    return id;
}

uint32_t pprof_cut_location(const pprof_encoder *w)
{
    return (uint32_t)w->locations.count + 1;
}

static void number_locations(pprof_encoder *w)
{
    const profile *p = w->p;
    w->by_stack = memory_new(p->stack_count, sizeof *w->by_stack);
    for (uint32_t stack = 1; stack < p->stack_count; stack++) {
        profile_stack link = p->stacks[stack];
        pprof_location outer = {.caller = link.parent};
        if (p->frames[link.frame].inlined)
            outer = w->by_stack[link.parent];
        uint32_t next = (uint32_t)w->locations.count + 1;
        outer.id = map_intern(&w->locations, map_pair(outer.id, link.frame), next);
        w->by_stack[stack] = outer;
    }
    w->location_written = memory_new(pprof_cut_location(w) + 1, sizeof *w->location_written);
}

static void add_location(pprof_encoder *w, uint32_t stack)
{
    const profile *p = w->p;
    pprof_location location = w->by_stack[stack];
    uint32_t mapping = PROFILE_NONE;
    for (; stack != location.caller; stack = p->stacks[stack].parent) {
        const profile_frame *frame = &p->frames[p->stacks[stack].frame];
        protobuf_integer(&w->detail, LINE_FUNCTION, function_id(w, frame));
        protobuf_integer(&w->detail, LINE_NUMBER, frame->line);
        protobuf_message(&w->part, LOCATION_LINE, &w->detail);
        mapping = p->functions[frame->function].mapping;
    }
    protobuf_integer(&w->part, LOCATION_ID, location.id);
    protobuf_integer(&w->part, LOCATION_MAPPING, mapping == PROFILE_NONE ? 1 : mapping + 2);
    protobuf_message(&w->top, TOP_LOCATION, &w->part);
    w->location_written[location.id] = true;
}

static void add_cut_location(pprof_encoder *w)
{
    uint32_t function = map_intern(&w->functions, UINT64_MAX - 1, (uint32_t)w->functions.count + 1);
    protobuf_integer(&w->detail, FUNCTION_ID, function);
    protobuf_integer(&w->detail, FUNCTION_NAME, string_id(w, "[truncated]"));
    protobuf_message(&w->top, TOP_FUNCTION, &w->detail);
    protobuf_integer(&w->detail, LINE_FUNCTION, function);
    protobuf_message(&w->part, LOCATION_LINE, &w->detail);
    protobuf_integer(&w->part, LOCATION_ID, pprof_cut_location(w));
    protobuf_integer(&w->part, LOCATION_MAPPING, 1);
    protobuf_message(&w->top, TOP_LOCATION, &w->part);
    w->location_written[pprof_cut_location(w)] = true;
}

static void encode_label(pprof_encoder *w, protobuf *fields, const char *key, const char *text)
{
    uint32_t text_id = string_id(w, text);
    protobuf_integer(&w->detail, LABEL_KEY, string_id(w, key));
    protobuf_integer(&w->detail, LABEL_TEXT, text_id);
    protobuf_message(fields, SAMPLE_LABEL, &w->detail);
}

// The id is text, because pprof adds up and rescales labels that are numbers.
static void add_thread_labels(pprof_encoder *w, uint32_t index)
{
    const profile_thread *thread = &w->p->threads[index];
    protobuf *fields = &w->threads[index];
    if (!thread->tid)
        return;
    if (!fields->size) {
        encode_label(w, fields, "thread_id", text_format(w->p->text, "%u", thread->tid));
        if (*thread->name)
            encode_label(w, fields, "thread_name", thread->name);
    }
    protobuf_append(&w->part, fields->data, fields->size);
}

static void add_labels(pprof_encoder *w, const profile_label_set *set)
{
    if (!w->is_for_server)
        add_thread_labels(w, set->thread);
    for (size_t i = 1; i < set->count; i++) {
        const profile_label *label = &w->p->other_labels[set->first_other + i - 1];
        if (*label->text)
            encode_label(w, &w->part, label->key, label->text);
    }
}

bool pprof_is_cut_at(const pprof_encoder *w, uint32_t stack, size_t depth, size_t max_depth)
{
    return depth == max_depth && (w->by_stack[stack].caller != 0 || max_depth == 1);
}

// Returns the stack at which `leaf` is cut, or 0.
static uint32_t add_locations(pprof_encoder *w, uint32_t leaf, size_t max_depth)
{
    uint32_t stack = leaf;
    for (size_t depth = 1; stack != 0; depth++, stack = w->by_stack[stack].caller) {
        if (pprof_is_cut_at(w, stack, depth, max_depth))
            break;
        if (!w->location_written[w->by_stack[stack].id])
            add_location(w, stack);
    }
    if (stack != 0 && !w->location_written[pprof_cut_location(w)])
        add_cut_location(w);
    return stack;
}

void pprof_add_sample(pprof_encoder *w, const pprof_sample *sum)
{
    uint32_t cut = add_locations(w, sum->stack, sum->depth ? sum->depth : w->max_depth);
    for (uint32_t stack = sum->stack; stack != cut; stack = w->by_stack[stack].caller)
        protobuf_varint(&w->detail, w->by_stack[stack].id);
    if (cut != 0)
        protobuf_varint(&w->detail, pprof_cut_location(w));
    protobuf_message(&w->part, SAMPLE_LOCATIONS, &w->detail);
    if (w->types->count)
        protobuf_varint(&w->detail, sum->count);
    protobuf_varint(&w->detail, sum->value);
    protobuf_message(&w->part, SAMPLE_VALUES, &w->detail);
    if (sum->labels != PROFILE_NONE)
        add_labels(w, &w->p->label_sets[sum->labels]);
    protobuf_message(&w->top, TOP_SAMPLE, &w->part);
}

static int by_rank(const void *left, const void *right)
{
    const pprof_sample *a = left, *b = right;
    return COMPARE(map_pair(a->rank, a->labels), map_pair(b->rank, b->labels));
}

static void sort_depth_first(const profile *p, pprof_sample *sums, size_t count)
{
    uint32_t *rank = export_rank_stacks(p);
    for (size_t i = 0; i < count; i++)
        sums[i].rank = rank[sums[i].stack];
    memory_sort(sums, count, sizeof *sums, by_rank);
    free(rank);
}

/// For each label set, the first that is written the same: each request has sets of its own.
static uint32_t *find_equal_sets(const pprof_encoder *w)
{
    const profile *p = w->p;
    uint32_t *firsts = memory_new(p->label_set_count, sizeof *firsts);
    index_map texts = {0}, lists = {0}, sets = {0};
    for (uint32_t i = 0; i < p->label_set_count; i++) {
        const profile_label_set *set = &p->label_sets[i];
        uint32_t list = 0;
        for (size_t n = 0; n < 2 * (set->count - (size_t)1); n++) {
            const profile_label *label = &p->other_labels[set->first_other + n / 2];
            uint32_t text = map_intern(&texts, (uintptr_t)(n % 2 ? label->text : label->key),
                                       (uint32_t)texts.count);
            list = map_intern(&lists, map_pair(list, text), (uint32_t)lists.count + 1);
        }
        firsts[i] = map_intern(&sets, map_pair(list, w->is_for_server ? 0 : set->thread), i);
    }
    map_free(&texts);
    map_free(&lists);
    map_free(&sets);
    return firsts;
}

pprof_sample *pprof_sum_samples(const pprof_encoder *w, size_t *count)
{
    enum {
        LOOK_AHEAD = 16
    };
    const profile_event *event = &w->p->events[w->event];
    pprof_sample *sums = NULL;
    index_map seen = {0};
    uint32_t *firsts = find_equal_sets(w);
    *count = 0;
    for (size_t i = 0; i < event->sample_count; i++) {
        const profile_sample *sample = &event->samples[i];
        if (i + LOOK_AHEAD < event->sample_count)
            map_prefetch(&seen,
                         map_pair(sample[LOOK_AHEAD].stack, firsts[sample[LOOK_AHEAD].labels]));
        uint32_t labels = firsts[sample->labels];
        uint32_t at = map_intern(&seen, map_pair(sample->stack, labels), (uint32_t)*count);
        if (!sums || at == *count)
            APPEND(sums, *count, (pprof_sample){.stack = sample->stack, .labels = labels});
        sums[at].count += sample->count;
        sums[at].value += sample->value;
    }
    map_free(&seen);
    free(firsts);
    sort_depth_first(w->p, sums, *count);
    return sums;
}

pprof_encoder pprof_encoder_new(const profile *p, recording_event event, size_t server_depth)
{
    const recording_event_info *info = &recording_events[event];
    pprof_encoder w = {.p = p,
                       .event = event,
                       .types = server_depth ? &info->pyroscope : &info->pprof,
                       .is_for_server = server_depth > 0,
                       .max_depth = server_depth,
                       .threads = memory_new(p->thread_count, sizeof *w.threads)};
    number_locations(&w);
    return w;
}

void pprof_encoder_free(pprof_encoder *w)
{
    for (size_t i = 0; i < w->p->thread_count; i++)
        free(w->threads[i].data);
    free(w->threads);
    free(w->top.data);
    free(w->part.data);
    free(w->detail.data);
    free(w->by_stack);
    free(w->location_written);
    map_free(&w->strings);
    map_free(&w->functions);
    map_free(&w->locations);
}

void pprof_start(pprof_encoder *w, uint64_t delay)
{
    w->top.size = 0;
    w->string_count = 0;
    map_free(&w->strings);
    map_free(&w->functions);
    memset(w->location_written, 0, (pprof_cut_location(w) + 1) * sizeof *w->location_written);
    add_heading(w, delay);
    if (!w->is_for_server)
        add_comments(w);
    add_mappings(w);
}
