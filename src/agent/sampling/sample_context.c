// Calls async/running.h and requests/request_labels.h, between two checks of the heap's epoch.
#include "agent/sampling/sample_context.h"

#include "agent/heap/epoch.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/threads.h"

#include <errno.h>
#include <string.h>

void sample_context_clear(sample_context *context)
{
    context->running = (async_running){ASYNC_RUNS_NOTHING, 0};
    async_chain_clear(&context->chain);
    context->labels[0] = '\0';
}

bool sample_context_read(const stack_view *view, uint32_t epoch, sample_context *context)
{
    int saved_errno = errno;
    sample_context_clear(context);
    if (!heap_classes_are_usable())
        return true;
    if (heap_epoch_holds(epoch)) {
        agent_thread *thread = threads_find(view->tid);
        context->running = async_running_find(view, &context->chain);
        request_labels_of_stack(epoch, view, &context->chain, thread ? &thread->managed : NULL,
                                context->labels);
    }
    bool holds = heap_epoch_holds(epoch);
    if (!holds)
        sample_context_clear(context);
    errno = saved_errno;
    return holds;
}

size_t sample_context_pack(const sample_context *context, void *to)
{
    const char *labels = context->labels;
    size_t labels_size = strnlen(labels, RECORDING_LABELS_SIZE - 1) + 1;
    size_t size = sizeof context->running;
    memmove(to, &context->running, size);
    size += async_chain_pack(&context->chain, (char *)to + size);
    memmove((char *)to + size, labels, labels_size);
    return size + labels_size;
}

void sample_context_unpack(const void *from, sample_context *context)
{
    const char *at = from;
    memcpy(&context->running, at, sizeof context->running);
    at += sizeof context->running;
    at += async_chain_unpack(at, &context->chain);
    memcpy(context->labels, at, strlen(at) + 1);
}
