// Reads a part that pprof_parts.c wrote for a server back into a profile. The encoder defines each
// string, function and location before a sample uses it, so one pass is enough.
#include "report/export/pprof_parts.h"

#include "report/export/pprof_fields.h"
#include "report/model/stack_set.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/text_pool.h"

#include <stdlib.h>

typedef struct {
    uint32_t first, count; // among the profile's frames, the innermost first
} frame_range;

typedef struct {
    profile *p;
    profile_event *event;
    stack_set stacks;
    const char **strings;
    size_t string_count;
    byte_range *mappings; // read when a location first names one
    size_t mapping_count;
    frame_range *locations;
    size_t location_count;
    index_map mapping_by_id, used_mapping_by_id, function_by_id, location_by_id;
} part_reader;

static uint64_t integer(byte_range message, unsigned number)
{
    return protobuf_find(message, number).value;
}

static const char *string(const part_reader *r, byte_range message, unsigned number)
{
    uint64_t index = integer(message, number);
    return index < r->string_count ? r->strings[index] : "";
}

static void read_string(part_reader *r, byte_range bytes)
{
    char *text = str_prefix(bytes.size ? (const char *)bytes.data : "", bytes.size);
    const char *kept = text_intern(r->p->text, text);
    APPEND(r->strings, r->string_count, kept);
    free(text);
}

static void read_function(part_reader *r, byte_range message)
{
    const char *name = string(r, message, FUNCTION_NAME);
    const char *raw_name = string(r, message, FUNCTION_SYSTEM_NAME);
    map_set(&r->function_by_id, integer(message, FUNCTION_ID), (uint32_t)r->p->function_count);
    APPEND(r->p->functions, r->p->function_count,
           (profile_function){.name = name,
                              .raw_name = *raw_name ? raw_name : name,
                              .file = string(r, message, FUNCTION_FILE),
                              .mapping = PROFILE_NONE});
}

// The first mapping stands for no file, and the encoder adds it again.
static uint32_t use_mapping(part_reader *r, uint64_t id)
{
    uint32_t at = map_get(&r->mapping_by_id, id);
    if (at == MAP_ABSENT || at == 0)
        return PROFILE_NONE;
    profile *p = r->p;
    uint32_t index = map_intern(&r->used_mapping_by_id, id, (uint32_t)p->mapping_count);
    byte_range message = r->mappings[at];
    if (index == p->mapping_count)
        APPEND(p->mappings, p->mapping_count,
               (profile_mapping){.path = string(r, message, MAPPING_FILE),
                                 .name = "",
                                 .build_id = string(r, message, MAPPING_BUILD_ID),
                                 .start = integer(message, MAPPING_START),
                                 .end = integer(message, MAPPING_LIMIT)});
    return index;
}

static void read_location(part_reader *r, byte_range message)
{
    profile *p = r->p;
    frame_range range = {.first = (uint32_t)p->frame_count};
    byte_range rest = message;
    for (protobuf_field line; protobuf_take_field(&rest, &line);) {
        uint32_t function = map_get(&r->function_by_id, integer(line.bytes, LINE_FUNCTION));
        if (line.number != LOCATION_LINE || function == MAP_ABSENT)
            continue;
        APPEND(p->frames, p->frame_count,
               (profile_frame){function, (uint32_t)integer(line.bytes, LINE_NUMBER), "",
                               .inlined = true});
        range.count++;
    }
    if (range.count == 0)
        return;
    profile_frame *outermost = &p->frames[p->frame_count - 1];
    outermost->inlined = false;
    p->functions[outermost->function].mapping = use_mapping(r, integer(message, LOCATION_MAPPING));
    map_set(&r->location_by_id, integer(message, LOCATION_ID), (uint32_t)r->location_count);
    APPEND(r->locations, r->location_count, range);
}

static uint32_t read_stack(part_reader *r, byte_range ids)
{
    frame_range *path = NULL;
    size_t depth = 0;
    for (uint64_t id; protobuf_take_varint(&ids, &id);) {
        uint32_t location = map_get(&r->location_by_id, id);
        if (location < r->location_count)
            APPEND(path, depth, r->locations[location]);
    }
    uint32_t stack = 0;
    while (depth-- > 0)
        for (uint32_t i = path[depth].count; i-- > 0;)
            stack = stack_set_add(&r->stacks, stack, path[depth].first + i);
    free(path);
    return stack;
}

static uint32_t read_labels(part_reader *r, byte_range message)
{
    profile *p = r->p;
    profile_label_set set = {.first_other = (uint32_t)p->other_label_count, .count = 1};
    for (protobuf_field field; protobuf_take_field(&message, &field);) {
        if (field.number != SAMPLE_LABEL)
            continue;
        APPEND(p->other_labels, p->other_label_count,
               (profile_label){string(r, field.bytes, LABEL_KEY),
                               .text = string(r, field.bytes, LABEL_TEXT)});
        set.count++;
    }
    APPEND(p->label_sets, p->label_set_count, set);
    return (uint32_t)p->label_set_count - 1;
}

static void read_sample(part_reader *r, byte_range message)
{
    uint32_t stack = read_stack(r, protobuf_find(message, SAMPLE_LOCATIONS).bytes);
    byte_range values = protobuf_find(message, SAMPLE_VALUES).bytes;
    uint64_t count = 0, value = 0;
    for (uint64_t next; protobuf_take_varint(&values, &next); value = next)
        count = value; // if there are two
    profile_event *event = r->event;
    if (stack != 0)
        APPEND(event->samples, event->sample_count,
               (profile_sample){.value = value,
                                .count = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX,
                                .stack = stack,
                                .labels = read_labels(r, message)});
}

static void read_field(part_reader *r, const protobuf_field *field)
{
    if (field->number == TOP_STRING) {
        read_string(r, field->bytes);
    } else if (field->number == TOP_MAPPING) {
        map_set(&r->mapping_by_id, integer(field->bytes, MAPPING_ID), (uint32_t)r->mapping_count);
        APPEND(r->mappings, r->mapping_count, field->bytes);
    } else if (field->number == TOP_FUNCTION) {
        read_function(r, field->bytes);
    } else if (field->number == TOP_LOCATION) {
        read_location(r, field->bytes);
    } else if (field->number == TOP_SAMPLE) {
        read_sample(r, field->bytes);
    }
}

profile *pprof_read_part(byte_range part, recording_event event)
{
    profile *p = profile_new("");
    p->process.start_time = integer(part, TOP_TIME);
    p->to = integer(part, TOP_DURATION);
    p->events[event].period = integer(part, TOP_PERIOD);
    APPEND(p->threads, p->thread_count, (profile_thread){0, ""});

    part_reader r = {.p = p, .event = &p->events[event], .stacks = stack_set_new()};
    for (protobuf_field field; protobuf_take_field(&part, &field);)
        read_field(&r, &field);
    p->stacks = stack_set_finish(&r.stacks, &p->stack_count);
    free((void *)r.strings);
    free(r.mappings);
    free(r.locations);
    map_free(&r.mapping_by_id);
    map_free(&r.used_mapping_by_id);
    map_free(&r.function_by_id);
    map_free(&r.location_by_id);
    return p;
}
