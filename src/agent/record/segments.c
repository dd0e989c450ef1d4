// segments.h.
#include "agent/record/segments.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"
#include "agent/record/pipeline.h"

#include <sys/stat.h>

enum {
    EARLY_CUT_BYTES = AGENT_MAX_SEGMENT_BYTES / 4
};

// A request is lost if the command is not reading, and an answer if we have no descriptor to spare.
#define REQUEST_PERIOD OS_SECOND

agent_segments segments_start(agent_control *control, uint32_t length_ms)
{
    uint64_t length = length_ms * OS_MILLISECOND;
    return (agent_segments){control, length, .next_cut = samples_now() + length};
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

static bool cut(cameo_scope *s, agent_segments *pieces, uint64_t now)
{
    agent_control *control = pieces->control;
    int error = collector_move(s, control->next_output);
    descriptor_close(control->output);
    control->output = control->next_output;
    control->next_output = -1;

    bool is_on_time = now >= pieces->next_cut && now < pieces->next_cut + pieces->length / 2;
    pieces->next_cut = (is_on_time ? pieces->next_cut : now) + pieces->length;
    pieces->next_request = now;
    return !error;
}

bool segments_tick(cameo_scope *s, agent_segments *pieces)
{
    agent_control *control = pieces->control;
    if (!pieces->length)
        return true;
    if (control->channel < 0)
        return false; // nobody is left to take the pieces away

    uint64_t now = samples_now();
    bool is_due = now >= pieces->next_cut || collector_size() >= EARLY_CUT_BYTES;
    if (is_due && has_empty_file(control) && !cut(s, pieces, now))
        return false;
    if (control->next_output < 0 && now >= pieces->next_request) {
        agent_control_send(control, CHANNEL_NEXT, "%s", "");
        pieces->next_request = now + REQUEST_PERIOD;
    }
    if (collector_size() < AGENT_MAX_SEGMENT_BYTES)
        return true;
    agent_control_send(control, CHANNEL_FAILED,
                       "the recording stopped, because %d MB of it were waiting for cameo\n"
                       "do not leave cameo suspended, or starved of CPU time",
                       AGENT_MAX_SEGMENT_BYTES >> 20);
    return false;
}
