// Words each kind of wait, and lists of threads.
#include "cli/stacks/phrases.h"

#include "report/model/tally.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/units.h"
#include "util/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LISTED = 3,
    MAX_PAIRS = 2,
    MAX_NAME = 72, // of a function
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
    [STACKS_WAIT_STATIC_CONSTRUCTOR] = {"waiting for a static constructor", NULL, false},
    [STACKS_WAIT_MUTEX] = {"waiting for a Mutex", NULL, false},
    [STACKS_WAIT_JOIN] = {"waiting in Thread.Join", NULL, false},
    [STACKS_WAIT_TASK] = {"blocked on a Task", "blocked on a Task under the SynchronizationContext %s", false},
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

static void write_holders_of(FILE *out, const stacks_view *v, const stacks_thread *t)
{
    bool is_run = t->wait == STACKS_WAIT_TASK || t->wait == STACKS_WAIT_STATIC_CONSTRUCTOR;
    fprintf(out, "%s thread%s ",
            t->wait == STACKS_WAIT_JOIN ? " for"
            : is_run                    ? ", run by"
                                        : ", held by",
            t->holder_count == 1 ? "" : "s");
    stacks_write_threads(out, v, (stacks_list){t->holders, t->holder_count});
}

// The first of the threads that have each holder.
static stacks_list find_one_for_each_holder(const stacks_view *v, stacks_list waiters)
{
    stacks_list found = {0};
    index_map seen = {0};
    for (size_t i = 0; i < waiters.count; i++) {
        const stacks_thread *t = &v->threads[waiters.items[i]];
        if (t->holder_count && map_intern(&seen, *t->holders, (uint32_t)found.count) == found.count)
            APPEND(found.items, found.count, waiters.items[i]);
    }
    map_free(&seen);
    return found;
}

void stacks_write_holders(FILE *out, const stacks_view *v, stacks_list waiters)
{
    stacks_list some = find_one_for_each_holder(v, waiters);
    if (!some.count)
        fputs(describe_no_holder(&v->threads[*waiters.items]), out);
    if (some.count == 1)
        write_holders_of(out, v, &v->threads[*some.items]);
    for (size_t i = 0; some.count > 1 && i < some.count && i < MAX_PAIRS; i++) {
        const stacks_thread *t = &v->threads[some.items[i]];
        fprintf(out, "%s %" PRIu32 " waits for %" PRIu32, i ? "," : ":", t->id,
                v->threads[*t->holders].id);
    }
    if (some.count > MAX_PAIRS)
        fputs(", and so on", out);
    free(some.items);
}

// A namespace or type at the start of a name ends here; or NULL.
static const char *after_qualifier(const char *name, const char *end)
{
    const char *at = name + strcspn(name, ".:<(");
    return at < end && at > name && strchr(".:", *at) ? at + 1 + (*at == ':') : NULL;
}

// Where the last parameters start, or else the name's end.
static const char *find_parameters(const char *name)
{
    const char *at = strrchr(name, ')');
    for (size_t depth = 0; at && at > name; at--) {
        depth += (size_t)(*at == ')') - (*at == '(');
        if (!depth)
            return at;
    }
    return name + strlen(name);
}

void stacks_write_function(FILE *out, const profile_function *f)
{
    const char *name = f->name, *end = find_parameters(name);
    for (const char *next; end - name > MAX_NAME && (next = after_qualifier(name, end)) &&
                           after_qualifier(next, end);)
        name = next;
    bool is_cut = end - name > MAX_NAME;
    size_t length = is_cut ? utf8_whole_length(name, MAX_NAME) : (size_t)(end - name);
    fprintf(out, "%.*s%s", (int)length, name, is_cut ? "..." : "");
}

void stacks_write_line(FILE *out, const profile_frame *frame)
{
    fprintf(out, "%s%s:%" PRIu32, frame->is_before_line ? "the lock before " : "",
            str_base_name(frame->file), frame->line);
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
    if (frame->line) {
        fputs("at ", out);
        stacks_write_line(out, frame);
        fputc(' ', out);
    }
    fputs("in ", out);
    stacks_write_function(out, stacks_function(v, stack));
}

void stacks_write_call(FILE *out, const stacks_view *v, const stacks_thread *t)
{
    if (t->stack == stacks_telling_frame(v, t))
        return;
    fputs(" in ", out);
    stacks_write_function(out, stacks_function(v, t->stack));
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
