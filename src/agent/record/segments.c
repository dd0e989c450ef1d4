// Asks the command for the next file, and moves the recording to it when a segment is due.
#include "agent/record/segments.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"

#include <sys/stat.h>

enum {
    EARLY_CUT_BYTES = AGENT_MAX_SEGMENT_BYTES / 4
};

// A request is lost if the command is not reading, and an answer if we have no descriptor to spare.
#define REQUEST_PERIOD OS_SECOND

agent_segments segments_start(agent_control *control, pipeline *p)
{
    uint64_t length = p->options.segment_ms * OS_MILLISECOND;
    return (agent_segments){control, p, length, .next_cut = samples_now() + length};
}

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

static bool cut(cameo_scope *s, agent_segments *segments, uint64_t now)
{
    agent_control *control = segments->control;
    int error = pipeline_next_segment(s, segments->pipeline, control->next_output);
    descriptor_close(control->output);
    control->output = control->next_output;
    control->next_output = -1;

    bool is_on_time = now >= segments->next_cut && now < segments->next_cut + segments->length / 2;
    segments->next_cut = (is_on_time ? segments->next_cut : now) + segments->length;
    segments->next_request = now;
    return !error;
}

bool segments_tick(cameo_scope *s, agent_segments *segments)
{
    agent_control *control = segments->control;
    if (!segments->length)
        return true;
    if (control->channel < 0)
        return false; // the command, which takes the segments, is gone

    uint64_t now = samples_now();
    bool is_due = now >= segments->next_cut ||
                  recording_writer_size(segments->pipeline->context.writer) >= EARLY_CUT_BYTES;
    if (is_due && has_empty_file(control) && !cut(s, segments, now))
        return false;
    if (control->next_output < 0 && now >= segments->next_request) {
        agent_control_send(control, CHANNEL_NEXT, "%s", "");
        segments->next_request = now + REQUEST_PERIOD;
    }
    if (recording_writer_size(segments->pipeline->context.writer) < AGENT_MAX_SEGMENT_BYTES)
        return true;
    agent_control_send(control, CHANNEL_FAILED,
                       "the recording stopped, because %d MB of it were waiting for cameo\n"
                       "do not leave cameo suspended, or starved of CPU time",
                       AGENT_MAX_SEGMENT_BYTES >> 20);
    return false;
}
