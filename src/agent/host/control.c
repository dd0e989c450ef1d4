// Reads the agent's settings, and exchanges messages with the command. Calls libc and
// ipc/channel.h.
#include "agent/host/control.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"

#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    OUTPUT_TIMEOUT_MS = 1000,
    OUTPUT_TRIES = 10,
    CLOCK_TIMEOUT_MS = 100,
};

bool agent_fail(agent_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->text, sizeof error->text, format, values);
    va_end(values);
    return false;
}

static const char *find_in_client_data(const agent_settings *settings, const char *name)
{
    size_t length = strlen(name);
    for (size_t at = 0; at < settings->size;) {
        const char *entry = settings->data + at;
        const char *end = memchr(entry, '\0', settings->size - at);
        if (!end)
            break;
        if (strncmp(entry, name, length) == 0 && entry[length] == '=')
            return entry + length + 1;
        at += (size_t)(end - entry) + 1;
    }
    return NULL;
}

const char *agent_setting(const agent_settings *settings, const char *name)
{
    const char *value =
        settings->attached ? find_in_client_data(settings, name) : os_variable(name);
    return value && *value ? value : NULL;
}

static int await_output(int channel)
{
    channel_message message;
    for (int i = 0; i < OUTPUT_TRIES; i++) {
        channel_result result = channel_receive(channel, OUTPUT_TIMEOUT_MS, &message);
        if (result != CHANNEL_TIMED_OUT)
            return result == CHANNEL_RECEIVED ? descriptor_mark(message.file) : -1;
    }
    return -1;
}

agent_control_answer agent_control_open(agent_control *control, const agent_settings *settings)
{
    *control = (agent_control){
        .channel = -1, .output = -1, .next_output = -1, .attached = settings->attached};
    const char *path = agent_setting(settings, "CAMEO_CHANNEL");
    if (!path)
        return AGENT_CONTROL_NO_COMMAND;

    channel_peer peer;
    control->channel = descriptor_mark(channel_connect(path, &peer));
    // A channel's path outlives its command in the environment of child processes, and by then
    // anyone could be listening there. An attach is different: the runtime has checked who asked
    // for it.
    if (control->channel >= 0 && (control->attached || peer.is_trusted))
        control->output = await_output(control->channel);
    if (control->output >= 0)
        return AGENT_CONTROL_ACCEPTED;
    agent_control_close(control);
    return AGENT_CONTROL_DECLINED;
}

void agent_control_send(const agent_control *control, channel_kind kind, const char *format, ...)
{
    char text[CHANNEL_MAX_TEXT + 1];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);

    if (control->channel >= 0) {
        if (descriptor_is_ours(control->channel))
            channel_send(control->channel, kind, text, -1);
    } else if (kind == CHANNEL_WARNING || kind == CHANNEL_FAILED) {
        size_t cause = strcspn(text, "\n");
        (void)fprintf(stderr, "cameo: %s: %.*s%s%s\n", kind == CHANNEL_FAILED ? "error" : "warning",
                      (int)cause, text, text[cause] ? "\n  fix: " : "",
                      text[cause] ? text + cause + 1 : "");
    }
}

static void disconnect(agent_control *control)
{
    descriptor_close(control->channel);
    control->channel = -1;
    control->must_stop |= control->attached;
}

// Receives one message. Returns whether it is a clock, which is left to the caller.
static bool receive(agent_control *control, channel_message *message)
{
    channel_result result = descriptor_is_ours(control->channel)
                                ? channel_receive(control->channel, 0, message)
                                : CHANNEL_CLOSED;
    if (result == CHANNEL_CLOSED)
        disconnect(control);
    if (result != CHANNEL_RECEIVED)
        return false;
    if (message->kind == CHANNEL_CLOCK)
        return true;
    control->must_stop |= message->kind == CHANNEL_STOP;
    if (control->next_output < 0)
        control->next_output = descriptor_mark(message->file);
    else
        descriptor_close(descriptor_mark(message->file));
    return false;
}

static bool await_message(agent_control *control, int wake, int timeout_ms)
{
    if (control->channel >= 0 && !descriptor_is_ours(control->channel))
        disconnect(control);
    struct pollfd waits[] = {{control->channel, POLLIN, 0}, {wake, POLLIN, 0}};
    return poll(waits, 2, control->must_stop ? 0 : timeout_ms) > 0 && waits[0].revents;
}

bool agent_control_wait(agent_control *control, int wake, int timeout_ms)
{
    channel_message message;
    if (await_message(control, wake, timeout_ms) && receive(control, &message))
        descriptor_close(message.file); // it came too late
    bool must_stop = control->must_stop;
    control->must_stop = false;
    return must_stop;
}

int agent_control_request_clock(agent_control *control, uint32_t tid, int signal, int64_t period)
{
    char text[64];
    (void)snprintf(text, sizeof text, "%" PRIu32 " %d %" PRId64, tid, signal, period);
    channel_message message;
    agent_control_send(control, CHANNEL_CLOCK, "%s", text);
    while (control->channel >= 0 && await_message(control, -1, CLOCK_TIMEOUT_MS)) {
        if (!receive(control, &message))
            continue;
        if (strcmp(message.text, text) == 0)
            return message.file;
        descriptor_close(message.file);
    }
    return -1;
}

void agent_control_close(agent_control *control)
{
    descriptor_close(control->output);
    descriptor_close(control->next_output);
    descriptor_close(control->channel);
    control->output = control->next_output = control->channel = -1;
}
