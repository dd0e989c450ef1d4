// Folds the frames that say little: the runtime's, and the framework's below the program's own.
#include "cli/stacks/stack_text.h"

#include "cli/stacks/analysis.h"
#include "report/model/sites.h"
#include "util/command/str.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_LINES = 40,
    MIN_FOLDED = 3,
};

typedef enum {
    FOLD_NEVER,
    FOLD_RUNTIME,   // which has no names without its debug file
    FOLD_FRAMEWORK, // that called the program's code
} fold_kind;

static fold_kind fold_of(const stacks_view *v, uint32_t stack, bool is_past_site)
{
    const profile_function *f = stacks_function(v, stack);
    if (f->kind == PROFILE_RUNTIME && (is_past_site || strstr(f->name, "+0x")))
        return FOLD_RUNTIME;
    return is_past_site && f->kind == PROFILE_MANAGED && !sites_is_own(f) ? FOLD_FRAMEWORK
                                                                          : FOLD_NEVER;
}

static void write_frame(FILE *out, const stacks_view *v, uint32_t stack)
{
    const profile_frame *frame = stacks_frame(v, stack);
    fprintf(out, "    %s%s", frame->awaits ? "await in " : "", stacks_function(v, stack)->name);
    if (frame->line)
        fprintf(out, "  %s:%" PRIu32, str_base_name(frame->file), frame->line);
}

// Below a thread's oldest managed frame there is only what started it.
static uint32_t find_start(const stacks_view *v, uint32_t stack)
{
    uint32_t start = 0;
    for (; stack; stack = v->p->stacks[stack].parent) {
        profile_kind kind = stacks_function(v, stack)->kind;
        if (kind == PROFILE_MANAGED || kind == PROFILE_UNKNOWN)
            start = v->p->stacks[stack].parent;
    }
    return start;
}

void stacks_write_stack(FILE *out, const stacks_view *v, uint32_t stack, uint32_t site)
{
    const profile_stack *stacks = v->p->stacks;
    uint32_t start = find_start(v, stack);
    bool is_past_site = false;
    for (size_t lines = 0; stack != start; lines++) {
        if (lines >= MAX_LINES && (is_past_site || !site)) {
            fputs("    ... --json has the rest\n", out);
            return;
        }
        fold_kind fold = fold_of(v, stack, is_past_site);
        size_t count = 1;
        uint32_t next = stacks[stack].parent;
        for (; next != start && (fold ? fold_of(v, next, is_past_site) == fold
                                      : stacks[next].frame == stacks[stack].frame);
             next = stacks[next].parent)
            count++;
        if (fold == FOLD_FRAMEWORK && count < MIN_FOLDED) {
            fold = FOLD_NEVER;
            count = 1;
            next = stacks[stack].parent;
        }
        if (fold) {
            fputs(fold == FOLD_RUNTIME ? "    [frames of the runtime]" : "    [frames of .NET]",
                  out);
        } else {
            write_frame(out, v, stack);
            if (count > 1)
                fprintf(out, "  (%zu times)", count);
        }
        fputc('\n', out);
        is_past_site |= stack == site;
        stack = next;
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

uint64_t stacks_shown_key(const stacks_view *v, uint32_t stack, uint32_t site)
{
    uint64_t key = 1;
    for (bool is_past_site = false; stack; stack = v->p->stacks[stack].parent) {
        if (!fold_of(v, stack, is_past_site))
            key = stacks_key_add(key, v->p->stacks[stack].frame);
        is_past_site |= stack == site;
    }
    return key;
}
