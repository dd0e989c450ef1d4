// What a traced program may leave in the ring, near its wrap. The reader stays within what was
// written, and each event becomes one line, of text or of JSON, with no control character.
#include "fuzz.h"

#include "cli/trace/log.h"

static void check_line(const trace_event *event, bool as_json)
{
    char *line = NULL;
    size_t size = 0;
    cli_trace_log log = {.out = open_memstream(&line, &size), .as_json = as_json};
    cli_trace_log_event(&log, 1, event);
    CHECK(fclose(log.out) == 0 && size > 0 && line[size - 1] == '\n');
    for (size_t i = 0; i < size - 1; i++)
        CHECK((uint8_t)line[i] >= ' ');
    free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t *shared;
    static trace_texts room;
    CHECK(shared || (shared = aligned_alloc(64, trace_ring_memory_size())));
    fuzz_input in = {data, size};
    trace_ring ring = {.shared = (void *)shared, .position = TRACE_RING_SIZE - fuzz_number(&in, 1)};
    // The count of bytes written comes first in the memory, and the bytes last.
    uint64_t written = ring.position + in.size;
    uint8_t *bytes = shared + trace_ring_memory_size() - TRACE_RING_SIZE;
    memcpy(shared, &written, sizeof written);
    fuzz_input before_wrap = fuzz_take(&in, TRACE_RING_SIZE - ring.position);
    memcpy(bytes + ring.position, before_wrap.data, before_wrap.size);
    memcpy(bytes, in.data, in.size);

    for (trace_event event; trace_ring_read(&ring, &event, &room) == TRACE_RING_EVENT;) {
        check_line(&event, false);
        check_line(&event, true);
    }
    CHECK(ring.position <= written);
    return 0;
}
