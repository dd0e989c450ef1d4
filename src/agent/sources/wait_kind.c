// Recognises the framework's methods that wait. Calls the code map, blocked_monitor.h and the
// unwinder.
#include "agent/sources/wait_kind.h"

#include "agent/base/os.h"
#include "agent/base/thread_list.h"
#include "agent/code/code_map.h"
#include "agent/sources/blocked_monitor.h"
#include "agent/unwind/unwind.h"
#include "util/hash_map.h"
#include "util/prefix.h"

#include <string.h>

#define THREADING "System.Threading."

typedef enum {
    ROLE_UNKNOWN,
    ROLE_CALLER, // no part of a wait
    ROLE_HELPER, // may be part of one
    ROLE_WAITS,  // plus a wait_kind
} frame_role;

static hash_map roles; // by frame

const char *wait_kind_leaf(wait_kind kind)
{
    static const char *const leaves[] = {"[lock]", "[Monitor.Wait]", "[wait handle]"};
    return leaves[kind];
}

bool wait_is_idle_service_thread(uint32_t tid)
{
    // The OS keeps 15 bytes of a name.
    static const char *const names[] = {".NET TP Gate", ".NET TP Wait", ".NET Timer",
                                        "Kestrel Timer", "Console logger "};
    char name[32] = "";
    thread_list_name(tid, name, sizeof name);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}

static uint64_t role_of_name(const char *name)
{
    static const struct {
        const char *prefix;
        wait_kind kind;
    } waits[] = {
        {THREADING "Lock.TryEnterSlow", WAIT_LOCK},   {THREADING "Monitor.Enter", WAIT_LOCK},
        {THREADING "Monitor.TryEnter", WAIT_LOCK},    {THREADING "Monitor.Wait", WAIT_MONITOR},
        {THREADING "WaitHandle.Wait", WAIT_HANDLE},   {THREADING "Thread.Join", WAIT_HANDLE},
        {THREADING "WaitHandle.Signal", WAIT_HANDLE},
    };
    for (size_t i = 0; i < sizeof waits / sizeof *waits; i++) {
        if (str_starts_with(name, waits[i].prefix))
            return ROLE_WAITS + waits[i].kind;
    }
    return !*name || str_starts_with(name, THREADING) ? ROLE_HELPER : ROLE_CALLER;
}

static uint64_t role_of(cameo_scope *s, code_frame frame)
{
    if (frame.bits & CODE_FRAME_IS_ADDRESS)
        return ROLE_CALLER;
    uint64_t role = hash_map_get(&roles, frame.bits);
    if (role == ROLE_UNKNOWN) {
        cameo_mark mark = cameo_scope_mark(s);
        role = role_of_name(code_map_method_name(s, frame));
        cameo_scope_reset(s, mark);
        hash_map_cache(&roles, frame.bits, role);
    }
    return role;
}

// One kind of wait may be made of another, as a lock's is of a handle's: the outermost counts.
wait_kind wait_kind_of_frames(cameo_scope *s, const code_frame *frames, size_t count)
{
    wait_kind kind = WAIT_NONE;
    for (size_t i = 0; i < count && i < WAIT_MATCHED_FRAMES; i++) {
        uint64_t role = role_of(s, frames[i]);
        if (role == ROLE_CALLER)
            break;
        if (role >= ROLE_WAITS)
            kind = (wait_kind)(role - ROLE_WAITS);
    }
    return kind;
}

wait_info wait_kind_of_thread(cameo_scope *s, uint32_t tid)
{
    wait_info found = {.kind = WAIT_NONE, .cpu_time = os_thread_cpu_time(tid)};
    thread_position position;
    if (thread_list_position(tid, &position) != THREAD_WAITING)
        return found;
    blocked_monitor monitor;
    if (blocked_monitor_find(tid, 0, position.sp, &monitor)) {
        found.kind = monitor.awaits_pulse ? WAIT_MONITOR : WAIT_LOCK;
        found.holder = monitor.holder;
    } else {
        code_frame frames[WAIT_WALKED_FRAMES];
        unwind_result walk = unwind_blocked(UNWIND_FROM_MANAGED, position.sp, position.pc,
                                            (unwind_output){frames, WAIT_WALKED_FRAMES, NULL});
        found.kind = wait_kind_of_frames(s, frames, walk.count);
    }
    if (os_thread_cpu_time(tid) != found.cpu_time)
        found.kind = WAIT_NONE;
    return found;
}

void wait_kind_clear_cache(void)
{
    hash_map_clear(&roles);
}
