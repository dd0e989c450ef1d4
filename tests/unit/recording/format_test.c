// The writer against the reader, on intact files, old files, damaged files and a full disk.
#include "recording/encode.h"
#include "recording/layout.h"
#include "recording/reader.h"
#include "recording/writer.h"

#include "random.h"
#include "unit.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define BYTES(text)                               \
    {                                             \
        (const uint8_t *)(text), sizeof(text) - 1 \
    }
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const recording_frame frames[] = {{1, 0x1234}, {2, 20}, {3, 0}};
static const recording_inlinee inlinees[] = {{2, 0, 7}};
static const recording_position positions[] = {{0, 0, RECORDING_NO_IL_OFFSET}, {16, 1, 3}};

// What tests/data/version1.cameo holds: every record and field of version 1. Neither may change.
// clang-format off
static const recording_record version1[] = {
    {RECORDING_PROCESS, .process = {42, 1, 1700000000000000000, "app --fast", "10.0.1", "x64", "box", "0.1.0", 8, 0}},
    {RECORDING_SOURCE, .source = {RECORDING_EVENT_CPU, 10000000, 1, "timer_create"}},
    {RECORDING_THREAD, .thread = {43, "worker"}},
    {RECORDING_LIBRARY, .library = {1, "/opt/app/libhost.so", BYTES("\1\2\3\4"), 0x7f0000000000, 0x7f0000001000, 0x7f0000002000}},
    {RECORDING_SYMBOL, .symbol = {1, 0x1200, 0x100, "_ZN4host3runEi"}},
    {RECORDING_MODULE, .module = {1, "/opt/app/App.dll", BYTES("0123456789abcdef"), BYTES("fedcba9876543210wxyz"), "App.pdb"}},
    {RECORDING_METHOD, .method = {1, 1, 0x06000001, "App.<Main>d__0.MoveNext()"}},
    {RECORDING_METHOD, .method = {2, 1, 0x06000002, "App.Größe(int)"}},
    {RECORDING_CODE, .code = {2, RECORDING_CODE_JITTED, 1, RECORDING_TIER_1, 0x7e0000000000, 64, ""}},
    {RECORDING_CODE, .code = {3, RECORDING_CODE_STUB, 0, 0, 0x7e0000001000, 8, "[call stub]"}},
    {RECORDING_IL_MAP, .il_map = {2, inlinees, COUNT(inlinees), positions, COUNT(positions)}},
    {RECORDING_STACK, .stack = {1, 0, frames, COUNT(frames)}},
    {RECORDING_STRING, .string = {1, "System.String"}},
    {RECORDING_SAMPLE, .sample = {RECORDING_EVENT_CPU, 100, 43, 3, 20000000, 2, 0, 0, 0, 0, 0}},
    {RECORDING_SAMPLE, .sample = {RECORDING_EVENT_WALL, 200, 43, 2, 30000000, 3, 0, RECORDING_STATE_WAITING, 0, 0, 0}},
    {RECORDING_SAMPLE, .sample = {RECORDING_EVENT_ALLOC, 300, 43, 2, 4000, 40, 1, 0, 0, 0, 0}},
    {RECORDING_SAMPLE, .sample = {RECORDING_EVENT_LOCK, 400, 43, 2, 5000, 1, 0, 0, 42, 0, 0}},
    {RECORDING_SAMPLE, .sample = {RECORDING_EVENT_EXCEPTION, 500, 43, 2, 6, 6, 1, 0, 0, 0, 0}},
    {RECORDING_SAMPLE, .sample = {RECORDING_EVENT_LIVE, 600, 43, 2, 700, 7, 1, 0, 0, 0, 0}},
    {RECORDING_SNAPSHOT, .snapshot = {600, 9000, 0}},
    {RECORDING_SPAN, .span = {RECORDING_SPAN_GC, 700, 50, 43, 1, 2, 1, 9000, 8000, 0, 0, 0}},
    {RECORDING_SPAN, .span = {RECORDING_SPAN_JIT, 800, 60, 43, .method = 1, RECORDING_TIER_1, 64}},
    {RECORDING_LOSS, .loss = {RECORDING_EVENT_CPU, 5, "the buffer was full"}},
    {RECORDING_NOTE, .note = {RECORDING_EVENT_CPU, "perf_event_open was refused"}},
    {RECORDING_PROGRESS, .progress = {1000000000, 21000000}},
    {RECORDING_END, .end = {0}},
};
// clang-format on

typedef struct {
    uint8_t *data;
    size_t size;
} file_bytes;

static file_bytes read_and_close(FILE *file)
{
    assert_non_null(file);
    file_bytes bytes = {.size = (size_t)lseek(fileno(file), 0, SEEK_END)};
    bytes.data = malloc(bytes.size);
    assert_int_equal(pread(fileno(file), bytes.data, bytes.size, 0), bytes.size);
    fclose(file);
    return bytes;
}

static recording_damage read_all(file_bytes file, recording_visitor *visit, void *context)
{
    assert_int_equal(recording_identify(file.data, file.size), RECORDING_READABLE);
    return recording_read(file.data, file.size, UINT32_MAX, visit, context);
}

static void expect_next_of_version1(void *context, const recording_record *record)
{
    size_t *seen = context;
    assert_in_range(*seen, 0, COUNT(version1) - 1);
    const recording_record *expected = &version1[(*seen)++];
    uint8_t wanted[256] = {0};
    uint8_t found[256] = {0};
    recording_encode(wanted, expected->type, &expected->process);
    recording_encode(found, record->type, &record->process);
    assert_memory_equal(found, wanted, sizeof wanted);
}

static void expect_version1(file_bytes file)
{
    size_t seen = 0;
    recording_damage damage = read_all(file, expect_next_of_version1, &seen);
    assert_int_equal(seen, COUNT(version1));
    assert_int_equal(damage.cut_bytes + damage.corrupt_bytes, 0);
    free(file.data);
}

static void the_sample_of_version_1_opens_whole(void **state)
{
    expect_version1(read_and_close(fopen(TESTS_DIR "/data/version1.cameo", "rb")));
}

static void write_record(recording_writer *w, const recording_record *r)
{
    // clang-format off
    switch (r->type) {
    case RECORDING_PROCESS: recording_write(w, &r->process); break;
    case RECORDING_SOURCE: recording_write(w, &r->source); break;
    case RECORDING_THREAD: recording_write(w, &r->thread); break;
    case RECORDING_LIBRARY: recording_write(w, &r->library); break;
    case RECORDING_SYMBOL: recording_write(w, &r->symbol); break;
    case RECORDING_MODULE: recording_write(w, &r->module); break;
    case RECORDING_METHOD: recording_write(w, &r->method); break;
    case RECORDING_CODE: recording_write(w, &r->code); break;
    case RECORDING_IL_MAP: recording_write(w, &r->il_map); break;
    case RECORDING_SAMPLE: recording_write(w, &r->sample); break;
    case RECORDING_SNAPSHOT: recording_write(w, &r->snapshot); break;
    case RECORDING_SPAN: recording_write(w, &r->span); break;
    case RECORDING_LOSS: recording_write(w, &r->loss); break;
    case RECORDING_NOTE: recording_write(w, &r->note); break;
    case RECORDING_PROGRESS: recording_write(w, &r->progress); break;
    case RECORDING_STRING: recording_intern_string(w, r->string.text); break;
    case RECORDING_STACK:
        recording_intern_stack(w, (recording_frame[]){frames[2], frames[1], frames[0]}, 3);
        break;
    default: assert_int_equal(recording_writer_close(w), 0);
    }
    // clang-format on
}

static void what_is_written_is_read(void **state)
{
    FILE *file = tmpfile();
    recording_writer *w = recording_writer_open(fileno(file));
    for (size_t i = 0; i < COUNT(version1); i++)
        write_record(w, &version1[i]);
    expect_version1(read_and_close(file));
}

static void expect_request(void *expected, const recording_record *record)
{
    uint8_t found[64];
    const byte_range *bytes = expected;
    if (record->type == RECORDING_END)
        return;
    assert_int_equal(recording_encode(found, record->type, &record->process), bytes->size);
    assert_memory_equal(found, bytes->data, bytes->size);
}

static void a_request_has_its_fields_in_the_documented_order(void **state)
{
    FILE *file = tmpfile();
    recording_writer *w = recording_writer_open(fileno(file));
    recording_write(w, &(recording_request){.id = 7,
                                            .start = 8,
                                            .duration = 9,
                                            .route = 10,
                                            .status = 500,
                                            .failed = 1,
                                            .count = 11,
                                            .tid = 12,
                                            .trace_id = BYTES("0123456789abcdef"),
                                            .partial = RECORDING_REQUEST_UNFINISHED,
                                            .carried = 3});
    recording_writer_close(w);
    file_bytes bytes = read_and_close(file);
    byte_range expected = BYTES("\26\34\7\10\11\12\364\3\1\13\14\0200123456789abcdef\2\3");
    assert_non_null(memmem(bytes.data, bytes.size, expected.data, expected.size));
    read_all(bytes, expect_request, &expected);
    free(bytes.data);
}

static void the_checksum_is_crc32(void **state)
{
    assert_int_equal(layout_checksum((const uint8_t *)"123456789", 9), 0xcbf43926);
}

// Each sample's value is a digest of its stack and string, which the reader works out again.
typedef struct {
    uint64_t *stacks, *strings;
    size_t samples;
} digests;

enum {
    MAX_IDS = 1 << 21
};

static uint64_t add_frame(uint64_t digest, recording_frame frame)
{
    return rng_next(&(rng){digest ^ ((uint64_t)frame.code << 32 | frame.offset)});
}

static uint64_t text_digest(const char *text)
{
    return layout_checksum((const uint8_t *)text, strlen(text));
}

static void check_digest(void *context, const recording_record *r)
{
    digests *d = context;
    if (r->type == RECORDING_STACK) {
        uint64_t digest = d->stacks[r->stack.parent];
        assert_in_range(r->stack.first + r->stack.frame_count, 1, MAX_IDS);
        for (size_t i = 0; i < r->stack.frame_count; i++)
            d->stacks[r->stack.first + i] = digest = add_frame(digest, r->stack.frames[i]);
    } else if (r->type == RECORDING_STRING) {
        d->strings[r->string.id] = text_digest(r->string.text);
    } else if (r->type == RECORDING_SAMPLE) {
        assert_int_equal(r->sample.value, d->stacks[r->sample.stack] ^ d->strings[r->sample.leaf]);
        d->samples++;
    }
}

static void ids_stay_right_when_the_tables_overflow(void **state)
{
    enum {
        SAMPLES = 40000
    };
    FILE *file = tmpfile();
    recording_writer *w = recording_writer_open(fileno(file));
    rng r = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        recording_frame stack[700];
        size_t depth = rng_below(&r, i % 100 ? 40 : COUNT(stack));
        uint64_t digest = 0;
        for (size_t j = depth; j--;) {
            stack[j] = (recording_frame){(uint32_t)rng_below(&r, 2), (uint32_t)rng_below(&r, 2)};
            digest = add_frame(digest, stack[j]);
        }
        char string[200];
        snprintf(string, sizeof string, "%0*zu", i < SAMPLES / 2 ? 1 : 150, rng_below(&r, 50000));
        recording_sample sample = {.value = digest ^ text_digest(string)};
        sample.stack = recording_intern_stack(w, stack, depth);
        sample.leaf = recording_intern_string(w, string);
        assert_int_equal(recording_intern_string(w, string), sample.leaf);
        recording_write(w, &sample);
    }
    assert_int_equal(recording_writer_close(w), 0);

    file_bytes bytes = read_and_close(file);
    digests d = {calloc(MAX_IDS, sizeof *d.stacks), calloc(MAX_IDS, sizeof *d.strings), 0};
    read_all(bytes, check_digest, &d);
    assert_int_equal(d.samples, SAMPLES);
    free(d.stacks);
    free(d.strings);
    free(bytes.data);
}

enum {
    CHUNKS = 20,
    PER_CHUNK = 10
};

typedef struct {
    size_t samples, longest_text, losses;
    uint64_t last_time;
    recording_end end;
} tally;

static void count_records(void *context, const recording_record *r)
{
    tally *t = context;
    if (r->type == RECORDING_SAMPLE) {
        assert_true(r->sample.time > t->last_time);
        assert_int_equal(r->sample.value, r->sample.time * 1000003);
        t->last_time = r->sample.time;
        t->samples++;
    } else if (r->type == RECORDING_NOTE) {
        t->longest_text = strlen(r->note.text);
    } else if (r->type == RECORDING_END) {
        t->end = r->end;
    }
    t->losses += r->type == RECORDING_LOSS;
}

/// Fills `ends` with where each chunk ends, and returns the writer's error.
static int write_chunks(FILE *file, uint64_t ends[CHUNKS])
{
    recording_writer *w = recording_writer_open(fileno(file));
    for (uint64_t time = 1; time <= CHUNKS * PER_CHUNK; time++) {
        recording_write(w, &(recording_sample){.time = time, .value = time * 1000003});
        if (time % PER_CHUNK == 0) {
            recording_writer_flush(w);
            ends[time / PER_CHUNK - 1] = recording_writer_size(w);
        }
    }
    return recording_writer_close(w);
}

static void a_file_cut_anywhere_gives_its_whole_chunks(void **state)
{
    FILE *file = tmpfile();
    uint64_t ends[CHUNKS];
    write_chunks(file, ends);
    file_bytes bytes = read_and_close(file);
    for (size_t size = RECORDING_HEADER_SIZE, whole = 0; size <= ends[CHUNKS - 1]; size++) {
        whole += size == ends[whole];
        file_bytes cut = {memcpy(malloc(size), bytes.data, size), size};
        tally t = {0};
        recording_damage damage = read_all(cut, count_records, &t);
        assert_int_equal(t.samples, whole * PER_CHUNK);
        assert_int_equal(damage.cut_bytes,
                         size - (whole ? ends[whole - 1] : RECORDING_HEADER_SIZE));
        free(cut.data);
    }
    free(bytes.data);
}

static void any_wrong_byte_costs_one_chunk_and_is_noticed(void **state)
{
    FILE *file = tmpfile();
    uint64_t ends[CHUNKS];
    write_chunks(file, ends);
    file_bytes bytes = read_and_close(file);
    rng r = {2};
    for (size_t at = RECORDING_HEADER_SIZE; at < ends[CHUNKS - 1]; at++) {
        uint8_t flip = (uint8_t)(1 + rng_below(&r, 255));
        bytes.data[at] ^= flip;
        tally t = {0};
        assert_true(read_all(bytes, count_records, &t).corrupt_bytes > 0);
        assert_int_equal(t.samples, (CHUNKS - 1) * PER_CHUNK);
        bytes.data[at] ^= flip;
    }
    free(bytes.data);
}

// With SIGXFSZ left at its default, a write past the limit would end this test.
static void a_file_that_cannot_grow_ends_with_the_cause(void **state)
{
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    FILE *file = tmpfile();
    uint64_t ends[CHUNKS];
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    int error = write_chunks(file, ends);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(error, EFBIG);

    file_bytes bytes = read_and_close(file);
    tally t = {0};
    recording_damage damage = read_all(bytes, count_records, &t);
    assert_int_equal(damage.cut_bytes + damage.corrupt_bytes, 0);
    assert_in_range(t.samples, 5 * PER_CHUNK, 8 * PER_CHUNK);
    assert_int_equal(t.end.error, EFBIG);
    free(bytes.data);
}

static void a_disk_that_is_already_full_is_refused(void **state)
{
    int fd = open("/dev/full", O_WRONLY);
    assert_null(recording_writer_open(fd));
    assert_int_equal(errno, ENOSPC);
    close(fd);
}

static void long_text_is_cut_and_a_huge_map_is_counted(void **state)
{
    static char text[3 * LAYOUT_MAX_TEXT + 1];
    for (size_t i = 0; i + 3 < sizeof text; i += 3)
        strcpy(text + i, "€");
    static recording_position many[400000];
    FILE *file = tmpfile();
    recording_writer *w = recording_writer_open(fileno(file));
    recording_write(w, &(recording_note){.text = text});
    recording_write(w, &(recording_il_map){1, .positions = many, COUNT(many)});
    recording_writer_close(w);

    file_bytes bytes = read_and_close(file);
    tally t = {0};
    read_all(bytes, count_records, &t);
    assert_int_equal(t.longest_text, LAYOUT_MAX_TEXT / 3 * 3);
    assert_int_equal(t.losses, 1);
    free(bytes.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_of_version_1_opens_whole),
        cmocka_unit_test(what_is_written_is_read),
        cmocka_unit_test(a_request_has_its_fields_in_the_documented_order),
        cmocka_unit_test(the_checksum_is_crc32),
        cmocka_unit_test(ids_stay_right_when_the_tables_overflow),
        cmocka_unit_test(a_file_cut_anywhere_gives_its_whole_chunks),
        cmocka_unit_test(any_wrong_byte_costs_one_chunk_and_is_noticed),
        cmocka_unit_test(a_file_that_cannot_grow_ends_with_the_cause),
        cmocka_unit_test(a_disk_that_is_already_full_is_refused),
        cmocka_unit_test(long_text_is_cut_and_a_huge_map_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
