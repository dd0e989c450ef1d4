// A part that was written for a server is read back whole, and a damaged one safely.
#include "random.h"
#include "report/export/pprof_parts.h"
#include "report/model/stack_set.h"
#include "unit.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 6,
    SAMPLES = 40
};

static const pprof_limits roomy = {1 << 20, 1000, 1000};

static void keep(void *context, const protobuf *part)
{
    protobuf *kept = context;
    free(kept->data);
    *kept = (protobuf){memcpy(memory_new(part->size, 1), part->data, part->size), part->size, 0};
}

static protobuf encode(const profile *p, const pprof_limits *limits)
{
    protobuf part = {0};
    pprof_fit(p, RECORDING_EVENT_CPU, limits, keep, &part);
    return part;
}

static profile *decode(protobuf part)
{
    return pprof_read_part((byte_range){part.data, part.size}, RECORDING_EVENT_CPU);
}

static protobuf random_part(rng *r, const pprof_limits *limits, uint64_t *total)
{
    static const char *const names[FRAMES] = {"a", "b", "c", "d", "e", "f"};
    profile_function functions[FRAMES];
    profile_frame frames[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        functions[i] = (profile_function){names[i], names[i], "", PROFILE_NONE, PROFILE_MANAGED};
        frames[i] = (profile_frame){i, 0, "", .inlined = i == 1};
    }
    profile_sample samples[SAMPLES];
    stack_set stacks = stack_set_new();
    *total = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        uint32_t stack = stack_set_add(&stacks, 0, 0);
        for (size_t depth = rng_below(r, 12); depth > 0; depth--)
            stack = stack_set_add(&stacks, stack, (uint32_t)rng_below(r, FRAMES));
        samples[i] = (profile_sample){.value = 1 + rng_below(r, 1000), .count = 1, .stack = stack};
        samples[i].labels = (uint32_t)rng_below(r, 3);
        *total += samples[i].value;
    }
    profile_label routes[] = {{"route", .text = "GET /a"}, {"route", .text = "GET /b"}};
    profile_label_set sets[] = {{.count = 1}, {.count = 2}, {.first_other = 1, .count = 2}};
    profile p = {.functions = functions,
                 .frames = frames,
                 .other_labels = routes,
                 .label_sets = sets,
                 .label_set_count = 3};
    p.events[RECORDING_EVENT_CPU] = (profile_event){.samples = samples, .sample_count = SAMPLES};
    p.stacks = stack_set_finish(&stacks, &p.stack_count);
    protobuf part = encode(&p, limits);
    free(p.stacks);
    return part;
}

static void a_part_keeps_its_total_at_any_size(void **state)
{
    rng r = {1};
    for (int i = 0; i < 300; i++) {
        pprof_limits limits = {200 + rng_below(&r, 1200), 1 + rng_below(&r, 60), 1000};
        uint64_t total, count = 0;
        protobuf part = random_part(&r, &limits, &total);
        assert_in_range(part.size, 1, limits.bytes);
        profile *p = decode(part);
        const profile_event *event = &p->events[RECORDING_EVENT_CPU];
        assert_in_range(event->sample_count, 1, limits.samples);
        for (size_t at = 0; at < event->sample_count; at++) {
            total -= event->samples[at].value;
            count += event->samples[at].count;
        }
        assert_int_equal(total, 0);
        assert_int_equal(count, SAMPLES);
        profile_free(p);
        free(part.data);
    }
}

static void a_part_is_written_again_at_the_same_size_and_damage_is_safe(void **state)
{
    rng r = {2};
    for (int i = 0; i < 1000; i++) {
        protobuf part = random_part(&r, &roomy, &(uint64_t){0});
        if (i % 4)
            rng_damage(&r, part.data, part.size);
        profile *p = decode(part);
        protobuf again = encode(p, &roomy);
        if (i % 4 == 0)
            assert_int_equal(again.size, part.size);
        free(again.data);
        profile_free(p);
        free(part.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_keeps_its_total_at_any_size),
        cmocka_unit_test(a_part_is_written_again_at_the_same_size_and_damage_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
