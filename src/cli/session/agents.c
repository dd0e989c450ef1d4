// One loop over the listener and the agents' channels.
#include "cli/session/agents.h"

#include "cli/base/command.h"
#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/session/listener.h"
#include "cli/session/perf_clocks.h"
#include "ipc/channel.h"
#include "util/command/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_AGENTS = 512, // at one time
    MAX_SETTINGS = 64,
    ATTACH_POLL_MS = 10,
};

#define STOP_TIMEOUT_NS UINT64_C(30000000000)

typedef struct {
    size_t index;
    int pid;
} agent;

typedef struct {
    cli_session *session;
    const cli_agents_job *job;
    cli_listener listener;
    struct pollfd waits[1 + MAX_AGENTS]; // the listener, then a channel for each agent
    agent agents[1 + MAX_AGENTS];
    size_t wait_count, called;
    uint64_t deadline_ns; // for the duration, and later for stopping; 0 for none
    bool stopping, program_ended, failed, has_begun;
    atomic_bool attaching;
} run;

static void clear_line(const run *r)
{
    if (r->job->before_message)
        r->job->before_message(r->job->context);
}

static void close_listener(run *r)
{
    cli_listener_close(&r->listener);
    r->waits[0].fd = -1;
}

static void greet(run *r)
{
    int pid;
    int channel = cli_listener_accept(&r->listener, &pid);
    if (channel < 0)
        return;

    int output = -1;
    if (r->wait_count <= MAX_AGENTS) {
        output = r->job->open_output(r->job->context, r->called, pid);
    } else {
        clear_line(r);
        cli_warning("process %d is left out: the limit is %d at a time", pid, MAX_AGENTS);
    }
    if (output < 0) {
        r->failed = true;
        close(channel);
        return;
    }
    channel_send(channel, CHANNEL_OUTPUT, NULL, output);
    close(output);
    r->agents[r->wait_count] = (agent){.index = r->called++, .pid = pid};
    r->waits[r->wait_count++] = (struct pollfd){.fd = channel, .events = POLLIN};
}

static void print_trouble(const run *r, const agent *a, channel_message *message)
{
    char *fix = strchr(message->text, '\n');
    if (fix)
        *fix++ = '\0';
    void (*print)(const char *, ...) = message->kind == CHANNEL_FAILED ? cli_error : cli_warning;
    clear_line(r);
    if (a->index > 0)
        print("process %d: %s", a->pid, message->text);
    else
        print("%s", message->text);
    if (fix)
        cli_fix("%s", fix);
}

static void heed(run *r, const agent *a, int channel, channel_message *message)
{
    const cli_agents_job *job = r->job;
    if (message->file >= 0)
        close(message->file);
    if (message->kind == CHANNEL_STARTED) {
        r->has_begun = true;
        // Counted from here, the duration leaves out a build by `dotnet run`, and the attach.
        if (job->duration_ns && !r->deadline_ns)
            r->deadline_ns = cli_now_ns() + job->duration_ns;
        if (job->on_started)
            job->on_started(job->context, a->index);
        if (cli_session_process(r->session))
            cli_note("%s process %d; Ctrl+C stops that, and leaves it running", job->activity,
                     a->pid);
    } else if (message->kind == CHANNEL_PROGRESS && job->on_progress) {
        job->on_progress(job->context, a->index, message->text);
    } else if (message->kind == CHANNEL_NEXT && job->next_output) {
        int output = job->next_output(job->context, a->index);
        if (output >= 0)
            channel_send(channel, CHANNEL_OUTPUT, NULL, output);
    } else if (message->kind == CHANNEL_CLOCK) {
        int clock = cli_perf_clock_open(a->pid, message->text);
        channel_send(channel, CHANNEL_CLOCK, message->text, clock);
        if (clock >= 0)
            close(clock);
    } else if (message->kind == CHANNEL_WARNING || message->kind == CHANNEL_FAILED) {
        r->failed |= message->kind == CHANNEL_FAILED;
        print_trouble(r, a, message);
    }
}

static void hang_up(run *r, size_t i)
{
    close(r->waits[i].fd);
    if (r->job->on_ended)
        r->job->on_ended(r->job->context, r->agents[i].index);
    r->wait_count--;
    r->waits[i] = r->waits[r->wait_count];
    r->agents[i] = r->agents[r->wait_count];
}

static void serve(run *r)
{
    for (size_t i = r->wait_count - 1; i > 0; i--) {
        channel_message message;
        channel_result result =
            r->waits[i].revents ? channel_receive(r->waits[i].fd, 0, &message) : CHANNEL_QUIET;
        if (result == CHANNEL_RECEIVED)
            heed(r, &r->agents[i], r->waits[i].fd, &message);
        else if (result == CHANNEL_CLOSED)
            hang_up(r, i);
    }
    if (r->waits[0].fd >= 0 && r->waits[0].revents)
        greet(r);
}

// The runtime answers an attach only after the agent has had our answer, so a second thread gives
// that. The first thread leaves `r` alone meanwhile.
static void *serve_while_attaching(void *argument)
{
    run *r = argument;
    while (atomic_load(&r->attaching) && r->called == 0) {
        if (poll(r->waits, r->wait_count, ATTACH_POLL_MS) > 0)
            serve(r);
    }
    return NULL;
}

static bool attach(run *r, cli_session_request *request)
{
    char *data = NULL;
    for (const char *const *setting = request->variables; *setting; setting++) {
        size_t size = strlen(*setting) + 1;
        data = memory_resize(data, request->client_data_size + size, 1);
        memcpy(data + request->client_data_size, *setting, size);
        request->client_data_size += size;
    }
    request->client_data = data;

    pthread_t helper;
    r->attaching = true;
    bool has_helper = cli_start_thread(&helper, serve_while_attaching, r);
    bool ok = has_helper && cli_session_start(r->session, request);
    r->attaching = false;
    if (has_helper)
        pthread_join(helper, NULL);
    close_listener(r);
    free(data);
    return ok;
}

static bool start(run *r)
{
    const cli_process *target = cli_session_process(r->session);
    if (!cli_listener_open(&r->listener, target))
        return false;
    r->waits[r->wait_count++] = (struct pollfd){.fd = r->listener.socket, .events = POLLIN};

    const char *settings[1 + MAX_SETTINGS + 1] = {r->listener.setting};
    for (size_t i = 0; i < MAX_SETTINGS && r->job->settings[i]; i++)
        settings[1 + i] = r->job->settings[i];
    cli_session_request request = {.guid = r->job->guid, .variables = settings};
    return target ? attach(r, &request) : cli_session_start(r->session, &request);
}

static void stop(run *r)
{
    if (r->stopping)
        return;
    r->stopping = true;
    r->deadline_ns = cli_now_ns() + STOP_TIMEOUT_NS;
    close_listener(r);
    for (size_t i = 1; i < r->wait_count; i++)
        channel_send(r->waits[i].fd, CHANNEL_STOP, NULL, -1);
}

static void wait_for_news(run *r)
{
    int timeout = r->deadline_ns ? cli_ms_until(r->deadline_ns) : -1;
    for (size_t i = 0; i < r->wait_count; i++)
        r->waits[i].revents = 0;

    if (r->program_ended) {
        poll(r->waits, r->wait_count, timeout);
        return;
    }
    cli_wake wake = cli_session_wait(r->session, r->waits, r->wait_count, timeout);
    r->program_ended = wake == CLI_WAKE_ENDED;
    if (wake != CLI_WAKE_POLL)
        stop(r);
}

// False if some agent never let go of its file.
static bool serve_to_the_end(run *r)
{
    while (r->wait_count > 1 || r->listener.socket >= 0) {
        if (r->deadline_ns && cli_now_ns() >= r->deadline_ns) {
            if (r->stopping)
                break;
            stop(r);
            continue;
        }
        wait_for_news(r);
        serve(r);
    }

    bool all_ended = r->wait_count <= 1;
    clear_line(r);
    while (r->wait_count > 1) {
        cli_error("process %d did not answer the request to stop", r->agents[1].pid);
        cli_fix("if it is suspended, resume it; what it has written so far can be read");
        hang_up(r, 1);
    }
    return all_ended;
}

int cli_agents_run(cli_session *session, const cli_agents_job *job)
{
    run r = {.session = session, .job = job, .listener.socket = -1};
    bool started = start(&r);
    if (!started)
        stop(&r); // an agent that refused to attach has still to be heard
    r.program_ended = !started;

    bool ok = serve_to_the_end(&r) && (!job->on_finished || job->on_finished(job->context));
    const cli_process *target = cli_session_process(session);
    bool was_stopped = r.stopping && !r.program_ended;
    if (target && started && ok && !r.failed && !r.has_begun && !was_stopped) {
        cli_error("process %d ended before the agent had started", target->pid);
        cli_fix("for a program that runs only briefly, let cameo start it");
        ok = false;
    }
    int status = cli_session_close(session);
    return status == CLI_EXIT_OK && (!started || !ok || r.failed) ? CLI_EXIT_FAILURE : status;
}
