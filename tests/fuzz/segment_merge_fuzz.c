// The segments of a continuous recording. Each comes out as an intact recording with the same
// samples.
#include "records.h"

#include "recording/reader.h"
#include "report/load/segment_merge.h"

#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    uint64_t samples, total;
    uint32_t next_stack;
    bool merged;
} tally;

static void count(void *context, const recording_record *record)
{
    tally *t = context;
    CHECK(!t->merged || record->type != RECORDING_CARRY);
    if (record->type == RECORDING_SAMPLE) {
        CHECK(!t->merged || record->sample.stack < t->next_stack);
        t->samples++;
        t->total += record->sample.value;
    } else if (record->type == RECORDING_STACK && t->merged) {
        CHECK(record->stack.first == t->next_stack && record->stack.parent < t->next_stack);
        t->next_stack += (uint32_t)record->stack.frame_count;
    }
}

static void check_merged(segment_merger *s, byte_range segment)
{
    int fd = memfd_create("merged", 0);
    recording_writer *out = recording_writer_open(fd);
    CHECK(out);
    segment_merger_add(s, segment, out);
    CHECK(recording_writer_close(out) == 0);
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    uint8_t *file = malloc(size);
    CHECK(file && pread(fd, file, size, 0) == (ssize_t)size);
    close(fd);

    tally before = {0}, after = {.next_stack = 1, .merged = true};
    recording_read(segment.data, segment.size, UINT32_MAX, count, &before);
    recording_damage damage = recording_read(file, size, UINT32_MAX, count, &after);
    // Text that is not UTF-8 can hold a chunk's header, but not without an intact checksum.
    CHECK(!damage.corrupt_bytes && !damage.cut_bytes);
    CHECK(after.samples == before.samples && after.total == before.total);
    free(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input in = {data, size};
    uint64_t skipped = fuzz_number(&in, RECORDS_SETTINGS_SIZE);
    segment_merger *s = segment_merger_new();
    for (int segments = 0; in.size && segments < 4; segments++) {
        byte_range segment = records_take_recording(&in);
        if (skipped >> segments & 1)
            segment_merger_add(s, segment, NULL);
        else
            check_merged(s, segment);
        free((void *)segment.data);
    }
    CHECK(segment_merger_size(s) <= size + 1);
    segment_merger_free(s);
    return 0;
}
