// Asks the command for the next file, and moves the recording to it when a segment is due.
#include "agent/record/segments.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"
#include "agent/host/lifecycle.h"

#include <sys/stat.h>

enum {
    EARLY_CUT_BYTES = AGENT_MAX_SEGMENT_BYTES / 4
};

// A request is lost if the command is not reading, and an answer if we have no descriptor to spare.
#define REQUEST_PERIOD OS_SECOND

// The late answer to a repeated request is a file that has been used since.
static bool has_empty_file(agent_control *control)
{
    struct stat facts;
    if (!descriptor_is_ours(control->next_output) || fstat(control->next_output, &facts) != 0 ||
        facts.st_size != 0) {
        descriptor_close(control->next_output);
        control->next_output = -1;
    }
    return control->next_output >= 0;
}

static bool cut(agent_control *control, pipeline *p)
{
    int error = pipeline_next_segment(p, control->next_output);
    descriptor_close(control->output);
    control->output = control->next_output;
    control->next_output = -1;
    return !error;
}

bool segments_tick(agent_segments *segments, pipeline *p)
{
    agent_control *control = lifecycle_control();
    uint64_t length = p->options.segment_ms * OS_MILLISECOND;
    if (!length) // the recording is one file
        return true;
    if (control->channel < 0)
        return false; // the command, which takes the segments, is gone

    uint64_t now = samples_now(), end = segments->start + length;
    bool is_due = now >= end || recording_writer_size(p->context.writer) >= EARLY_CUT_BYTES;
    if (is_due && has_empty_file(control)) {
        if (!cut(control, p))
            return false;
        bool is_on_time = now >= end && now < end + length / 2;
        *segments = (agent_segments){.start = is_on_time ? end : now, .next_request = now};
    }
    if (control->next_output < 0 && now >= segments->next_request) {
        agent_control_send(control, CHANNEL_NEXT, "%s", "");
        segments->next_request = now + REQUEST_PERIOD;
    }
    if (recording_writer_size(p->context.writer) < AGENT_MAX_SEGMENT_BYTES)
        return true;
    agent_control_send(control, CHANNEL_FAILED,
                       "the recording stopped, because %d MB of it were waiting for cameo\n"
                       "do not leave cameo suspended, or starved of CPU time",
                       AGENT_MAX_SEGMENT_BYTES >> 20);
    return false;
}
