// Folds the frames that say little: those of .NET around the program's own.
#include "cli/stacks/stack_text.h"

#include "cli/stacks/analysis.h"
#include "cli/stacks/phrases.h"
#include "report/model/sites.h"
#include "util/command/str.h"

#include <string.h>

enum {
    MAX_LINES = 20
};

// A dynamic method, such as the one by which ASP.NET Core calls a handler, has no module.
static bool is_own(const profile_function *f)
{
    return sites_is_own(f) && f->mapping != PROFILE_NONE;
}

static bool is_dotnet(const stacks_view *v, uint32_t stack)
{
    const profile_function *f = stacks_function(v, stack);
    if (f->kind == PROFILE_NATIVE && f->mapping != PROFILE_NONE)
        return str_starts_with(v->p->mappings[f->mapping].name, "libSystem.");
    return f->kind == PROFILE_RUNTIME || (f->kind == PROFILE_MANAGED && !is_own(f));
}

// The runtime's frames have no names without its debug file. In a stack with a site, all of .NET
// is folded but the newest frame and what the site has called.
static bool is_folded(const stacks_view *v, uint32_t stack, uint32_t newest, uint32_t site)
{
    const profile_function *f = stacks_function(v, stack);
    if (f->kind == PROFILE_RUNTIME && strstr(f->name, "+0x"))
        return true;
    return site && stack != site && stack != newest && v->p->stacks[stack].parent != site &&
           is_dotnet(v, stack);
}

static void write_frame(FILE *out, const stacks_view *v, uint32_t stack, size_t count)
{
    const profile_frame *frame = stacks_frame(v, stack);
    fputs(frame->awaits ? "    await in " : "    ", out);
    stacks_write_function(out, stacks_function(v, stack));
    if (frame->line) {
        fputs("  ", out);
        stacks_write_line(out, frame);
    }
    if (count > 1)
        fprintf(out, "  (%zu times)", count);
    fputc('\n', out);
}

// Below the program's oldest frame, or else the oldest managed one, is only what started it.
static uint32_t find_start(const stacks_view *v, uint32_t stack, uint32_t site)
{
    uint32_t start = 0;
    for (; stack; stack = v->p->stacks[stack].parent) {
        const profile_function *f = stacks_function(v, stack);
        if (f->kind == PROFILE_UNKNOWN ||
            (site ? stack == site || is_own(f) : f->kind == PROFILE_MANAGED))
            start = v->p->stacks[stack].parent;
    }
    return start;
}

void stacks_write_stack(FILE *out, const stacks_view *v, uint32_t newest, uint32_t site)
{
    const profile_stack *stacks = v->p->stacks;
    uint32_t start = find_start(v, newest, site);
    size_t lines = 0;
    for (uint32_t stack = newest, next; stack != start; stack = next) {
        if (lines++ >= MAX_LINES && (!site || stack < site)) {
            fputs("    ... --json has the rest\n", out);
            return;
        }
        bool folds = is_folded(v, stack, newest, site);
        size_t count = 1;
        for (next = stacks[stack].parent;
             next != start &&
             (folds ? is_folded(v, next, newest, site) : stacks[next].frame == stacks[stack].frame);
             next = stacks[next].parent)
            count++;
        if (folds)
            fputs("    [frames of .NET]\n", out);
        else
            write_frame(out, v, stack, count);
    }
}

uint32_t stacks_skip_wait(const stacks_view *v, const stacks_thread *t)
{
    uint32_t kept = t->stack;
    for (uint32_t i = t->stack; i && t->wait != STACKS_WAIT_NONE; i = v->p->stacks[i].parent) {
        const profile_function *f = stacks_function(v, i);
        bool is_wait = str_starts_with(f->name, "System.Threading.");
        if (f->kind == PROFILE_MANAGED && (is_wait || kept == t->stack))
            kept = i;
        if (f->kind == PROFILE_MANAGED && !is_wait)
            return kept;
    }
    return t->stack;
}

uint64_t stacks_shown_key(const stacks_view *v, uint32_t newest, uint32_t site)
{
    uint64_t key = 1;
    for (uint32_t stack = newest; stack; stack = v->p->stacks[stack].parent) {
        if (!is_folded(v, stack, newest, site))
            key = stacks_key_add(key, v->p->stacks[stack].frame);
    }
    return key;
}
