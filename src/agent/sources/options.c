// Reads the CAMEO_* settings of a recording. Calls libc only.
#include "agent/sources/options.h"
#include "util/duration.h"
#include "util/parse.h"

#include <stdio.h>
#include <string.h>

static bool read_events(const char *text, agent_options *options, agent_error *error)
{
    const char *item = text ? text + strspn(text, PARSE_SEPARATORS) : "cpu";
    uint32_t named = 0;
    do {
        size_t length = strcspn(item, PARSE_SEPARATORS);
        uint32_t event = RECORDING_EVENT_COUNT - 1;
        while (event > RECORDING_EVENT_NONE &&
               !parse_is_word(item, length, recording_event_name(event)))
            event--;
        if (RECORDING_RECORDABLE_EVENTS >> event & 1)
            named |= 1u << event;
        else if (parse_is_word(item, length, "all"))
            options->events = RECORDING_RECORDABLE_EVENTS;
        else
            return agent_fail(error,
                              "CAMEO_EVENTS names no event '%.*s'\n"
                              "join some of %s with commas, or set it to all",
                              (int)(length < 64 ? length : 64), item,
                              recording_list_events(RECORDING_RECORDABLE_EVENTS, " and ").text);
        item += length;
        item += strspn(item, PARSE_SEPARATORS);
    } while (*item);
    RECORDING_FOR_EACH_EVENT (event)
        options->events |= named >> event & 1 ? recording_events[event].implies : 0;
    options->optional_events = options->events & ~named;
    options->events |= named;
    return true;
}

static bool read_clock(const char *text, agent_clock *clock, agent_error *error)
{
    static const char *const names[] = {"auto", "perf", "timer"};
    for (*clock = AGENT_CLOCK_AUTO; *clock <= AGENT_CLOCK_TIMER; ++*clock) {
        if (!text || parse_is_word(text, strlen(text), names[*clock]))
            return true;
    }
    return agent_fail(error, "CAMEO_CLOCK is '%.64s'\nset it to auto, perf or timer", text);
}

static bool read_frequency(const char *text, uint32_t *frequency, agent_error *error)
{
    uint64_t hertz = AGENT_DEFAULT_FREQUENCY;
    if (text && !parse_frequency(text, AGENT_MAX_FREQUENCY, &hertz))
        return agent_fail(error,
                          "CAMEO_FREQUENCY is '%.64s'\nset it to a whole number from 1 to %d", text,
                          AGENT_MAX_FREQUENCY);
    *frequency = (uint32_t)hertz;
    return true;
}

static bool read_segment_length(const char *text, uint32_t *segment_ms, agent_error *error)
{
    uint64_t ms = 0;
    if (text && (!parse_number(text, NULL, &ms) || ms < 1 || ms > UINT32_MAX))
        return agent_fail(error,
                          "CAMEO_SEGMENT_MS is '%.64s'\nset it to a whole number from 1 to %u",
                          text, UINT32_MAX);
    *segment_ms = (uint32_t)ms;
    return true;
}

static bool read_duration(const char *text, uint64_t *ns, agent_error *error)
{
    return !text || (duration_parse(text, ns) && *ns) ||
           agent_fail(error,
                      "CAMEO_DURATION is '%.64s'\nset it to a time, such as 30s, 2m or 00:01:30",
                      text);
}

bool agent_options_read(const agent_settings *settings, agent_options *options, agent_error *error)
{
    *options = (agent_options){0};
    return read_events(agent_setting(settings, "CAMEO_EVENTS"), options, error) &&
           read_clock(agent_setting(settings, "CAMEO_CLOCK"), &options->clock, error) &&
           read_frequency(agent_setting(settings, "CAMEO_FREQUENCY"), &options->frequency, error) &&
           read_segment_length(agent_setting(settings, "CAMEO_SEGMENT_MS"), &options->segment_ms,
                               error) &&
           read_duration(agent_setting(settings, "CAMEO_DURATION"), &options->duration_ns, error);
}
