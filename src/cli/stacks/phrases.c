// Words each kind of wait, and lists of threads.
#include "cli/stacks/phrases.h"

#include "report/model/tally.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LISTED = 3
};

// clang-format off
static const struct {
    const char *alone;
    const char *with_type; // a format, or NULL
    bool has_no_owner;
} waits[STACKS_WAIT_KIND_COUNT] = {
    [STACKS_WAIT_MONITOR] = {"waiting for a lock", "waiting for lock (%s)", false},
    [STACKS_WAIT_LOCK] = {"waiting for a System.Threading.Lock", NULL, false},
    [STACKS_WAIT_READ_LOCK] = {"waiting to read under a ReaderWriterLockSlim", NULL, false},
    [STACKS_WAIT_WRITE_LOCK] = {"waiting to write under a ReaderWriterLockSlim", NULL, false},
    [STACKS_WAIT_MUTEX] = {"waiting for a Mutex", NULL, false},
    [STACKS_WAIT_JOIN] = {"waiting in Thread.Join", NULL, false},
    [STACKS_WAIT_TASK] = {"blocked on a Task", NULL, false},
    [STACKS_WAIT_PULSE] = {"waiting in Monitor.Wait", "waiting in Monitor.Wait(%s)", true},
    [STACKS_WAIT_SEMAPHORE] = {"waiting for a SemaphoreSlim", NULL, true},
    [STACKS_WAIT_EVENT] = {"waiting for a ManualResetEventSlim", NULL, true},
    [STACKS_WAIT_HANDLE] = {"waiting for a wait handle", "waiting in %s.WaitOne", true},
    [STACKS_WAIT_HANDLES] = {"waiting for several wait handles", NULL, false},
    [STACKS_WAIT_SLEEP] = {"sleeping", NULL, false},
};
// clang-format on

void stacks_write_count(FILE *out, uint64_t count, const char *noun)
{
    fprintf(out, "%s %s%s", units_format(UNIT_COUNT, count).text, noun, count == 1 ? "" : "s");
}

void stacks_write_thread(FILE *out, const stacks_thread *t)
{
    fprintf(out, *t->name ? "%" PRIu32 " \"%s\"" : "%" PRIu32, t->id, t->name);
}

// A name that the next thread has too is left for that.
void stacks_write_threads(FILE *out, const stacks_view *v, stacks_list list)
{
    size_t shown = list.count < MAX_LISTED ? list.count : MAX_LISTED;
    for (size_t i = 0; i < shown; i++) {
        stacks_thread t = v->threads[list.items[i]];
        if (i + 1 < shown && strcmp(t.name, v->threads[list.items[i + 1]].name) == 0)
            t.name = "";
        fputs(i ? ", " : "", out);
        stacks_write_thread(out, &t);
    }
    if (list.count > shown)
        fprintf(out, " and %s more", units_format(UNIT_COUNT, list.count - shown).text);
}

void stacks_write_activity(FILE *out, const stacks_thread *t)
{
    if (t->wait == STACKS_WAIT_NONE) {
        fprintf(out, *t->kernel ? "%s in the kernel's %s" : "%s", t->state, t->kernel);
        return;
    }
    if (*t->type && waits[t->wait].with_type)
        fprintf(out, waits[t->wait].with_type, t->type);
    else
        fputs(waits[t->wait].alone, out);
    if (t->has_timeout && t->wait != STACKS_WAIT_SLEEP)
        fputs(" with a time-out", out);
}

static const char *describe_no_holder(const stacks_thread *t)
{
    if (t->holder_has_exited)
        return ", whose holder has exited";
    if (t->has_lost_holder)
        return ", whose holder keeps changing";
    if (t->readers)
        return t->readers == 1 ? ", held by a reader" : ", held by readers";
    if (t->wait == STACKS_WAIT_TASK || (t->wait == STACKS_WAIT_HANDLE && !*t->type))
        return " (no known owner)";
    if (waits[t->wait].has_no_owner)
        return " (no owner)";
    return stacks_waits_for_lock(t) ? " (holder not known)" : "";
}

void stacks_write_holders(FILE *out, const stacks_view *v, stacks_list waiters)
{
    stacks_list holders = {0};
    index_map seen = {0};
    for (size_t i = 0; i < waiters.count; i++) {
        const stacks_thread *t = &v->threads[waiters.items[i]];
        for (size_t k = 0; k < t->holder_count; k++) {
            if (map_intern(&seen, t->holders[k], (uint32_t)holders.count) == holders.count)
                APPEND(holders.items, holders.count, t->holders[k]);
        }
    }
    const stacks_thread *first = &v->threads[*waiters.items];
    if (holders.count)
        fprintf(out, "%s thread%s ",
                first->wait == STACKS_WAIT_JOIN   ? " for"
                : first->wait == STACKS_WAIT_TASK ? ", run by"
                                                  : ", held by",
                holders.count == 1 ? "" : "s");
    else
        fputs(describe_no_holder(first), out);
    stacks_write_threads(out, v, holders);
    free(holders.items);
    map_free(&seen);
}

uint32_t stacks_telling_frame(const stacks_view *v, const stacks_thread *t)
{
    static const char *const waiting[] = {"System.Threading.Monitor.",
                                          "System.Threading.WaitHandle.",
                                          "System.Threading.Thread.",
                                          "System.Threading.LowLevel",
                                          "System.Threading.ManualReset",
                                          "System.Threading.SemaphoreSlim.",
                                          "Interop.",
                                          "IL_STUB_",
                                          NULL};
    uint32_t native = 0;
    for (uint32_t i = t->stack; i && !t->site; i = v->p->stacks[i].parent) {
        const profile_function *f = stacks_function(v, i);
        if (f->kind == PROFILE_MANAGED && !str_starts_with_any(f->name, waiting))
            return i;
        const char *library = f->mapping == PROFILE_NONE ? "" : v->p->mappings[f->mapping].name;
        bool is_libc = str_starts_with_any(
            library, (const char *[]){"libc.", "libc-", "libpthread", "ld-musl", NULL});
        if (!native && f->kind != PROFILE_MANAGED && *library && !is_libc)
            native = i;
    }
    return t->site ? t->site : native ? native : t->stack;
}

void stacks_write_place(FILE *out, const stacks_view *v, const stacks_thread *t)
{
    uint32_t stack = stacks_telling_frame(v, t);
    if (!stack) {
        fputs("with no stack", out);
        return;
    }
    const profile_frame *frame = stacks_frame(v, stack);
    if (frame->line)
        fprintf(out, "at %s:%" PRIu32 " ", str_base_name(frame->file), frame->line);
    fprintf(out, "in %s", stacks_function(v, stack)->name);
}

void stacks_write_routes(FILE *out, const stacks_view *v, stacks_list list)
{
    tally routes = {0};
    for (size_t i = 0; i < list.count; i++) {
        if (*v->threads[list.items[i]].route)
            tally_add(&routes, (uintptr_t)v->threads[list.items[i]].route, 1);
    }
    tally_rank(&routes);
    for (size_t i = 0; i < routes.count && i < MAX_LISTED; i++)
        fprintf(out, "%s%s", i ? ", " : ", for ", (const char *)(uintptr_t)routes.entries[i].key);
    if (routes.count > MAX_LISTED)
        fprintf(out, " and %zu more", routes.count - MAX_LISTED);
    free(routes.entries);
}
