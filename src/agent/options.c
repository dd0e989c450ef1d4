// Reads the recorder's CAMEO_* settings. Calls libc only.
#include "agent/options.h"
#include "recording/duration.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Manifests and env files leave these around a value.
static const char blanks[] = " \t\r\n";

bool agent_fail(agent_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->text, sizeof error->text, format, values);
    va_end(values);
    return false;
}

static bool is_word(const char *text, size_t length, const char *word)
{
    size_t start = strspn(text, blanks);
    size_t end = start + strlen(word);
    return end <= length && strncasecmp(text + start, word, strlen(word)) == 0 &&
           end + strspn(text + end, blanks) >= length;
}

static bool read_events(const char *text, uint32_t *events, agent_error *error)
{
    *events = 0;
    for (const char *item = text ? text : "cpu";; item++) {
        size_t length = strcspn(item, ",");
        uint32_t event = RECORDING_EVENT_COUNT - 1;
        while (event > RECORDING_EVENT_NONE && !is_word(item, length, recording_event_name(event)))
            event--;
        if (event == RECORDING_EVENT_NONE)
            return agent_fail(error,
                              "CAMEO_EVENTS names no event '%.*s'\n"
                              "join some of cpu, wall, alloc, live, lock, exception, gc and jit "
                              "with commas",
                              (int)(length < 64 ? length : 64), item);
        *events |= 1u << event;
        item += length;
        if (!*item)
            return true;
    }
}

static bool read_clock(const char *text, agent_clock *clock, agent_error *error)
{
    static const char *const names[] = {"auto", "perf", "timer"};
    for (*clock = AGENT_CLOCK_AUTO; *clock <= AGENT_CLOCK_TIMER; ++*clock) {
        if (!text || is_word(text, strlen(text), names[*clock]))
            return true;
    }
    return agent_fail(error, "CAMEO_CLOCK is '%.64s'\nset it to auto, perf or timer", text);
}

static bool read_number(const agent_settings *settings, const char *name, uint32_t most,
                        uint32_t *number, agent_error *error)
{
    const char *text = agent_setting(settings, name);
    if (!text)
        return true;
    char *end;
    long long value = strtoll(text, &end, 10);
    if (value < 1 || value > most || end[strspn(end, blanks)])
        return agent_fail(error, "%s is '%.64s'\nset it to a whole number from 1 to %u", name, text,
                          most);
    *number = (uint32_t)value;
    return true;
}

static bool read_duration(const char *text, uint64_t *ns, agent_error *error)
{
    if (!text)
        return true;
    const char *start = text + strspn(text, blanks);
    size_t length = strlen(start);
    while (length > 0 && strchr(blanks, start[length - 1]))
        length--;
    char bare[64] = "";
    memcpy(bare, start, length < sizeof bare ? length : 0);
    return (duration_parse(bare, ns) && *ns) ||
           agent_fail(error, "CAMEO_DURATION is '%.64s'\nset it to a time, such as 30s or 2m",
                      text);
}

bool agent_options_read(const agent_settings *settings, agent_options *options, agent_error *error)
{
    *options = (agent_options){.frequency = AGENT_DEFAULT_FREQUENCY};
    return read_events(agent_setting(settings, "CAMEO_EVENTS"), &options->events, error) &&
           read_clock(agent_setting(settings, "CAMEO_CLOCK"), &options->clock, error) &&
           read_number(settings, "CAMEO_FREQUENCY", AGENT_MAX_FREQUENCY, &options->frequency,
                       error) &&
           read_number(settings, "CAMEO_PIECE_MS", UINT32_MAX, &options->piece_ms, error) &&
           read_duration(agent_setting(settings, "CAMEO_DURATION"), &options->duration_ns, error);
}
