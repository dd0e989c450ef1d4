// Accepts agents, and handles the messages on their channels.
#include "cli/session/agents.h"

#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/process/target_threads.h"
#include "ipc/channel.h"

#include <string.h>
#include <unistd.h>

#define STOP_TIMEOUT_NS (30 * CLI_SECOND)

bool cli_agents_listen(cli_agents *all, const cli_job *job, const cli_process *target)
{
    *all = (cli_agents){.job = job, .target = target, .wait_count = 1};
    bool ok = cli_listener_open(&all->listener, target);
    all->waits[0] = (struct pollfd){.fd = all->listener.socket, .events = POLLIN};
    return ok;
}

static void clear_line(const cli_agents *all)
{
    if (all->job->before_message)
        all->job->before_message();
}

void cli_agents_close_listener(cli_agents *all)
{
    cli_listener_close(&all->listener);
    all->waits[0].fd = -1;
}

static size_t find_free_slot(const cli_agents *all)
{
    bool is_taken[CLI_MAX_AGENTS + 1] = {0};
    for (size_t i = 1; i < all->wait_count; i++)
        is_taken[all->agents[i].slot] = true;
    size_t slot = 0;
    while (is_taken[slot])
        slot++;
    return slot;
}

static void accept_agent(cli_agents *all)
{
    int pid;
    int channel = cli_listener_accept(&all->listener, &pid);
    if (channel < 0)
        return;

    cli_agent agent = {all->accepted, find_free_slot(all), pid};
    int output = -1;
    if (all->wait_count <= CLI_MAX_AGENTS) {
        output = all->job->open_output(all->job->context, &agent);
    } else {
        clear_line(all);
        cli_warning("process %d is left out: the limit is %d at a time", pid, CLI_MAX_AGENTS);
    }
    if (output < 0) {
        all->failed = true;
        close(channel);
        return;
    }
    channel_send(channel, CHANNEL_OUTPUT, NULL, output);
    close(output);
    all->agents[all->wait_count] = agent;
    all->accepted++;
    all->waits[all->wait_count++] = (struct pollfd){.fd = channel, .events = POLLIN};
}

static void print_problem(const cli_agents *all, const cli_agent *agent, channel_message *message)
{
    char *fix = strchr(message->text, '\n');
    if (fix)
        *fix++ = '\0';
    cli_message_kind kind = message->kind == CHANNEL_FAILED ? CLI_ERROR : CLI_WARNING;
    clear_line(all);
    if (agent->index > 0)
        cli_print(kind, "process %d: %s", agent->pid, message->text);
    else
        cli_print(kind, "%s", message->text);
    if (fix)
        cli_fix("%s", fix);
}

static void handle_message(cli_agents *all, const cli_agent *agent, int channel,
                           channel_message *message)
{
    const cli_job *job = all->job;
    if (message->file >= 0)
        close(message->file);
    if (message->kind == CHANNEL_STARTED) {
        all->has_started = true;
        // Counted from here, the duration leaves out a build by `dotnet run`, and the attach.
        if (job->duration_ns && !all->deadline_ns)
            all->deadline_ns = cli_now_ns() + job->duration_ns;
        if (job->on_started)
            job->on_started(job->context, agent);
        if (all->target && job->activity)
            cli_note("%s process %d; Ctrl+C stops that, and leaves it running", job->activity,
                     agent->pid);
    } else if (message->kind == CHANNEL_PROGRESS && job->on_progress) {
        job->on_progress(job->context, agent, message->text);
    } else if (message->kind == CHANNEL_NEXT && job->next_output) {
        int output = job->next_output(job->context, agent);
        if (output >= 0)
            channel_send(channel, CHANNEL_OUTPUT, NULL, output);
    } else if (message->kind == CHANNEL_CLOCK) {
        int clock = cli_perf_clock_open(agent->pid, message->text);
        channel_send(channel, CHANNEL_CLOCK, message->text, clock);
        if (clock >= 0)
            close(clock);
    } else if (message->kind == CHANNEL_WARNING || message->kind == CHANNEL_FAILED) {
        all->failed |= message->kind == CHANNEL_FAILED;
        print_problem(all, agent, message);
    }
}

static void disconnect(cli_agents *all, size_t i)
{
    close(all->waits[i].fd);
    if (all->job->on_ended)
        all->job->on_ended(all->job->context, &all->agents[i]);
    all->wait_count--;
    all->waits[i] = all->waits[all->wait_count];
    all->agents[i] = all->agents[all->wait_count];
}

void cli_agents_serve(cli_agents *all)
{
    for (size_t i = all->wait_count - 1; i > 0; i--) {
        channel_message message;
        channel_result result = all->waits[i].revents
                                    ? channel_receive(all->waits[i].fd, 0, &message)
                                    : CHANNEL_TIMED_OUT;
        if (result == CHANNEL_RECEIVED)
            handle_message(all, &all->agents[i], all->waits[i].fd, &message);
        else if (result == CHANNEL_CLOSED)
            disconnect(all, i);
    }
    if (all->waits[0].fd >= 0 && all->waits[0].revents)
        accept_agent(all);
}

void cli_agents_stop(cli_agents *all)
{
    if (all->stopping)
        return;
    all->stopping = true;
    uint64_t timeout_ns = all->job->timeout_ms * (CLI_SECOND / 1000);
    all->deadline_ns = cli_now_ns() + (timeout_ns ? timeout_ns : STOP_TIMEOUT_NS);
    cli_agents_close_listener(all);
    for (size_t i = 1; i < all->wait_count; i++)
        channel_send(all->waits[i].fd, CHANNEL_STOP, NULL, -1);
}

bool cli_agents_close(cli_agents *all)
{
    bool all_ended = all->wait_count == 1;
    clear_line(all);
    while (all->wait_count > 1) {
        cli_error("process %d did not answer the request to stop", all->agents[1].pid);
        cli_fix("if it is suspended, resume it; what it has written so far can be read");
        disconnect(all, 1);
    }
    return all_ended;
}
