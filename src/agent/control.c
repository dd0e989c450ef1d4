// The agent's end of the channel, and its settings. Calls libc and recording/channel.h.
#include "agent/control.h"

#include "agent/os.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    ANSWER_WAIT_MS = 1000,
    ANSWER_TRIES = 10
};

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

// A channel's path outlives its command in the environment of child processes, and by then anyone
// could be listening there. An attach is different: the runtime has checked who asked for it.
static bool may_control(const agent_control *control, channel_peer peer)
{
    return control->attached || peer.is_trusted;
}

static int await_output(int channel)
{
    channel_message message;
    for (int i = 0; i < ANSWER_TRIES; i++) {
        channel_result result = channel_receive(channel, ANSWER_WAIT_MS, &message);
        if (result != CHANNEL_QUIET)
            return result == CHANNEL_RECEIVED ? message.file : -1;
    }
    return -1;
}

agent_control_answer agent_control_open(agent_control *control, const agent_settings *settings)
{
    *control =
        (agent_control){.channel = -1, .output = -1, .offered = -1, .attached = settings->attached};
    const char *path = agent_setting(settings, "CAMEO_CHANNEL");
    if (!path)
        return AGENT_CONTROL_ALONE;

    channel_peer peer;
    control->channel = channel_connect(path, &peer);
    if (control->channel >= 0 && may_control(control, peer))
        control->output = await_output(control->channel);
    if (control->output >= 0)
        return AGENT_CONTROL_WANTED;
    agent_control_close(control);
    return AGENT_CONTROL_UNWANTED;
}

void agent_control_say(const agent_control *control, channel_kind kind, const char *format, ...)
{
    char text[CHANNEL_MAX_TEXT + 1];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);

    if (control->channel >= 0) {
        channel_send(control->channel, kind, text, -1);
    } else if (kind == CHANNEL_WARNING || kind == CHANNEL_FAILED) {
        size_t cause = strcspn(text, "\n");
        (void)fprintf(stderr, "cameo: %s: %.*s%s%s\n", kind == CHANNEL_FAILED ? "error" : "warning",
                      (int)cause, text, text[cause] ? "\n  fix: " : "",
                      text[cause] ? text + cause + 1 : "");
    }
}

bool agent_control_wait(agent_control *control, int wake, int timeout_ms)
{
    struct pollfd waits[] = {{control->channel, POLLIN, 0}, {wake, POLLIN, 0}};
    if (poll(waits, 2, timeout_ms) <= 0 || !waits[0].revents)
        return false;

    channel_message message;
    switch (channel_receive(control->channel, 0, &message)) {
    case CHANNEL_RECEIVED:
        if (control->offered < 0)
            control->offered = message.file;
        else if (message.file >= 0)
            close(message.file);
        return message.kind == CHANNEL_STOP;
    case CHANNEL_CLOSED:
        close(control->channel);
        control->channel = -1;
        return control->attached;
    case CHANNEL_QUIET:
        break;
    }
    return false;
}

void agent_control_close(agent_control *control)
{
    if (control->output >= 0)
        close(control->output);
    if (control->offered >= 0)
        close(control->offered);
    if (control->channel >= 0)
        close(control->channel);
    control->output = control->offered = control->channel = -1;
}
