// Matches the names of frames. One kind of wait may be made of another: the outermost counts.
#include "agent/stacks/wait_frames.h"

#include "agent/code/code_map.h"
#include "util/hash_map.h"
#include "util/prefix.h"

#define THREADING "System.Threading."

enum {
    ROLE_CALLER = 1,
    ROLE_WAITS // plus a kind, which is none for a frame that may be part of a wait
};

static hash_map roles; // by frame

static uint64_t role_of_name(const char *name)
{
    static const struct {
        const char *prefix;
        stacks_wait_kind kind;
    } waits[] = {
        {"Lock.TryEnterSlow", STACKS_WAIT_LOCK},
        {"ReaderWriterLockSlim.", STACKS_WAIT_WRITE_LOCK},
        {"Thread.Join", STACKS_WAIT_JOIN},
        {"Thread.Sleep", STACKS_WAIT_SLEEP},
        {"Tasks.Task.SpinThenBlockingWait", STACKS_WAIT_TASK},
        {"Tasks.Task.InternalWait", STACKS_WAIT_TASK},
        {"Tasks.Task.Wait", STACKS_WAIT_TASK},
        {"Monitor.Wait", STACKS_WAIT_PULSE},
        {"SemaphoreSlim.Wait", STACKS_WAIT_SEMAPHORE},
        {"ManualResetEventSlim.Wait", STACKS_WAIT_EVENT},
        {"WaitHandle.WaitOne", STACKS_WAIT_HANDLE},
        {"WaitHandle.WaitMultiple", STACKS_WAIT_HANDLES},
        {"WaitHandle.SignalAndWait", STACKS_WAIT_HANDLES},
    };
    if (*name && !str_starts_with(name, THREADING))
        return ROLE_CALLER;
    for (size_t i = 0; *name && i < sizeof waits / sizeof *waits; i++) {
        if (str_starts_with(name + strlen(THREADING), waits[i].prefix))
            return ROLE_WAITS + waits[i].kind;
    }
    return ROLE_WAITS;
}

static uint64_t role_of(cameo_scope *s, code_frame frame)
{
    uint64_t role = hash_map_get(&roles, frame.bits);
    if (!role) {
        cameo_mark mark = cameo_scope_mark(s);
        role = role_of_name(code_map_method_name(s, frame));
        cameo_scope_reset(s, mark);
        hash_map_cache(&roles, frame.bits, role);
    }
    return role;
}

wait_frames wait_frames_find(cameo_scope *s, const stack_view *view)
{
    stacks_wait_kind kind = STACKS_WAIT_NONE;
    size_t count = 0;
    for (uint64_t role; count < view->count; count++) {
        if ((role = role_of(s, view->frames[count])) == ROLE_CALLER)
            break;
        kind = role > ROLE_WAITS ? (stacks_wait_kind)(role - ROLE_WAITS) : kind;
    }
    return (wait_frames){kind, stack_view_frame_start(view, count + 1)};
}

void wait_frames_clear(void)
{
    hash_map_clear(&roles);
}
