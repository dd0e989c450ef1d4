// Sends the queued requests for perf clocks, one at a time, over the channel to the command.
#include "agent/sources/perf_requests.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"
#include "agent/host/lifecycle.h"
#include "agent/sampling/samples.h"

#define RETRY_DELAY OS_SECOND

void perf_requests_add(perf_requests *requests, uint32_t tid, int signal)
{
    if (requests->count < PERF_REQUESTS_MAX)
        requests->items[requests->count++] = (perf_request){tid, signal, -1};
}

static void adopt(agent_thread *thread, void *context)
{
    perf_request *request = context;
    if (!thread->cpu.is_open || thread->cpu.accounting.has_perf ||
        (thread->cpu.has_timer && thread->cpu.signal != request->signal))
        return;
    thread->cpu.signal = request->signal;
    cpu_clock_adopt_perf(&thread->cpu, thread->tid, request->fd);
    request->fd = -1;
    threads_flag(thread);
}

void perf_requests_send(perf_requests *requests, int64_t period)
{
    for (size_t i = 0; i < requests->count && samples_now() >= requests->retry_time; i++) {
        perf_request *request = &requests->items[i];
        request->fd =
            agent_control_request_clock(lifecycle_control(), request->tid, request->signal, period);
        if (request->fd >= 0)
            threads_visit_one(request->tid, adopt, request);
        else if (os_thread_exists(request->tid))
            requests->retry_time = samples_now() + RETRY_DELAY;
        descriptor_close(request->fd);
    }
    requests->count = 0;
}
