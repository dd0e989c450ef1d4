// Recordings, from the reader to an output format or a diff. The profile keeps the promises of
// profile.h, and the output is safe for a terminal, adds up, and where it is JSON is well formed.
#include "fake_files.h"
#include "records.h"

#include "recording/reader.h"
#include "report/export/formats.h"
#include "report/export/pyroscope.h"
#include "report/html/html.h"
#include "report/load/load.h"
#include "report/model/diff.h"
#include "report/model/requests.h"
#include "report/output/format.h"
#include "report/text/formats.h"
#include "report/text/summary.h"

enum {
    RAW_NAMES = 1,
    MANAGED = 2,
    LINES = 4,
    BY_TIME = 8,
    BY_NAME = 16,
    BY_THREAD = 32,
    CHOSEN = 64,
    DAMAGED = 128,
};

static void check_text(const char *text, size_t size, bool lines)
{
    static char controls[32];
    for (size_t i = 0; !controls[30]; i++)
        controls[i] = (char)(i + 1 == '\n' ? 0x7f : i + 1);
    CHECK(strcspn(text, controls) == size && (lines || !strchr(text, '\n')));
}

static void check_name(const char *name)
{
    check_text(name, strlen(name), false);
}

static void check_samples(const profile *p, const profile_sample *samples, size_t count)
{
    for (const profile_sample *s = samples; count--; s++) {
        CHECK(s->stack && s->stack < p->stack_count && s->labels < p->label_set_count &&
              profile_thread_of(p, s) < p->thread_count);
        CHECK(s->other_stack < p->stack_count && !s->other_stack == !p->has_both_views);
        CHECK(s->holder == PROFILE_NONE || s->holder < p->thread_count);
    }
}

static void check_adds_up(request_time time)
{
    for (size_t i = 0; i < time.part_count; i++) {
        CHECK(time.parts[i].time <= time.elapsed);
        time.elapsed -= time.parts[i].time;
    }
    CHECK(time.elapsed == 0);
    free(time.parts);
}

static void check_requests(const profile *p)
{
    CHECK(p->requests.count == p->events[RECORDING_EVENT_REQUEST].sample_count);
    request_table table = requests_by_route(p);
    for (size_t i = 0; i < table.route_count; i++)
        check_adds_up(requests_time_of_route(p, &table.routes[i]));
    for (size_t i = 0; i < table.request_count; i++)
        check_adds_up(requests_time_of_one(p, table.requests[i]));
    request_table_free(&table);
}

static void check_profile(const profile *p)
{
    check_requests(p);
    for (int event = 0; event < RECORDING_EVENT_COUNT; event++)
        check_samples(p, p->events[event].samples, p->events[event].sample_count);
    const profile_event *live = &p->events[RECORDING_EVENT_LIVE];
    for (size_t i = 0; i < live->snapshot_count; i++) {
        check_samples(p, live->snapshots[i].samples, live->snapshots[i].sample_count);
        CHECK(!i || live->snapshots[i - 1].time <= live->snapshots[i].time);
    }
    for (size_t i = 0; i < p->span_count; i++)
        CHECK(p->spans[i].thread < p->thread_count &&
              (!i || p->spans[i - 1].start <= p->spans[i].start));
    for (size_t i = 1; i < p->stack_count; i++)
        CHECK(p->stacks[i].parent < i && p->stacks[i].frame < p->frame_count);
    for (size_t i = 0; i < p->other_label_count; i++)
        check_name(p->other_labels[i].text);
    for (size_t i = 0; i < p->frame_count; i++)
        CHECK(p->frames[i].function < p->function_count);
    for (size_t i = 0; i < p->function_count; i++) {
        const profile_function *f = &p->functions[i];
        CHECK(f->mapping == PROFILE_NONE || f->mapping < p->mapping_count);
        check_name(f->name);
        check_name(f->raw_name);
        check_name(f->file);
    }
}

static void check_json(const char *text)
{
    int depth = 0;
    for (const char *c = text; *(c += strspn(c, ":.-+0123456789 \n")); c++) {
        depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
        if (*c == '"') {
            for (c++; *(c += strcspn(c, "\"\\\n")) == '\\'; c += 2)
                CHECK(c[1] && strchr("\"\\/bfnrtu", c[1]));
            CHECK(*c == '"');
        } else if (*c == ',') {
            CHECK(!strchr(",]}", c[1]));
        } else if (!strncmp(c, "true", 4) || !strncmp(c, "null", 4) || !strncmp(c, "false", 5)) {
            c += 3 + (*c == 'f');
        } else {
            CHECK(depth >= 0 && strchr("{}[]", *c));
        }
    }
    CHECK(depth == 0);
}

static uint64_t collapsed_total(const char *text)
{
    uint64_t total = 0;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        total += strtoull(memrchr(text, ' ', (size_t)(end - text)), NULL, 10);
    return total;
}

static void drop_request(void *context, pyroscope_request request)
{
    (void)context;
    free((void *)request.body.data);
}

// The ways to show a profile that are not in the table of formats.
static void write_other(FILE *out, const profile *p, const profile *whole,
                        const report_options *options, size_t way)
{
    diff_writer *const diffs[] = {diff_write_top, diff_write_collapsed, diff_write_html};
    report_error error;
    if (way < COUNT(diffs)) {
        diff d = diff_compare(p, whole, options->event, options->event_chosen);
        diffs[way](out, &d, options->limit);
        diff_judge(&d, 5);
        diff_free(&d);
    } else if (way == COUNT(diffs)) {
        pyroscope_encode(p, &(pyroscope_job){.routes = &(pyroscope_routes){.text = p->text},
                                             .part_bytes = 512,
                                             .handle = drop_request});
    } else if (way == COUNT(diffs) + 1) {
        report_write_summary(out, p, UINT32_MAX);
    } else if (report_has_lines(p, options, &error)) {
        report_write_lines(out, p, options);
    }
}

static void check_output(const profile *p, const profile *whole, const report_options *options,
                         size_t way)
{
    const report_format *format = report_formats;
    for (; format->name && way; format++)
        way--;
    if (!recording_events[options->event].has_stacks && !format->spans)
        return; // the command refuses
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (format->name)
        format->write(out, p, options);
    else
        write_other(out, p, whole, options, way);
    CHECK(fclose(out) == 0);
    if (!format->binary)
        check_text(text, size, true);
    if (format->write == report_write_speedscope || format->write == report_write_timeline)
        check_json(text);
    if (format->write == report_write_collapsed)
        CHECK(collapsed_total(text) == p->events[options->event].total);
    free(text);
}

static void hold_an_assembly(void)
{
    static uint8_t assembly[16384];
    static size_t size;
    if (size)
        return;
    FILE *file = fopen(TESTS_DIR "/data/Points.dll", "rb");
    CHECK(file);
    size = fread(assembly, 1, sizeof assembly, file);
    fclose(file);
    fake_files_hold((fuzz_input){assembly, size});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hold_an_assembly();
    fuzz_input in = {data, size};
    fuzz_input settings = fuzz_take(&in, RECORDS_SETTINGS_SIZE);
    size_t way = fuzz_number(&settings, 1), view = way / 14;
    way %= 14;
    recording_event event = (recording_event)(fuzz_number(&settings, 1) % RECORDING_EVENT_COUNT);
    uint64_t flags = fuzz_number(&settings, 1);
    byte_range file = records_take_recording(&in);
    if (flags & DAMAGED && file.size > RECORDING_HEADER_SIZE) {
        size_t body = file.size - RECORDING_HEADER_SIZE;
        ((uint8_t *)file.data)[RECORDING_HEADER_SIZE + fuzz_number(&settings, 2) % body] ^= 0x40;
        file.size -= fuzz_number(&settings, 1) % body;
    }

    profile_options reading = {.raw_names = flags & RAW_NAMES,
                               .lines = flags & LINES,
                               .physical = view & 1,
                               .interactive = view & 2,
                               .offline = true};
    profile *whole = profile_from_bytes(file, "input", &reading);
    reading.filter = (profile_filter){.from = flags & BY_TIME ? whole->duration / 4 : 0,
                                      .to = flags & BY_TIME ? whole->duration / 2 : 0,
                                      .include = flags & BY_NAME ? "a" : NULL,
                                      .exclude = flags & BY_NAME ? "x" : NULL,
                                      .labels = {{"thread", "1"}},
                                      .label_count = (flags & BY_THREAD) != 0};
    profile *p = flags & (BY_TIME | BY_NAME | BY_THREAD | MANAGED)
                     ? profile_from_bytes(file, "input", &reading)
                     : whole;
    free((void *)file.data);
    if (flags & MANAGED)
        profile_keep_managed(p);
    if (view & 4 && !reading.interactive)
        profile_add_roots(p, view & 8 ? "thread" : RECORDING_LABEL_ROUTE);
    check_profile(p);
    report_options options = {.event = p->events[event].recorded ? event : profile_default_event(p),
                              .event_chosen = flags & CHOSEN,
                              .limit = fuzz_number(&settings, 1) % 4,
                              .min_percent = flags & CHOSEN ? 20 : 0,
                              .function = "Sum"};
    check_output(p, whole, &options, way);
    if (p != whole)
        profile_free(p);
    profile_free(whole);
    return 0;
}
