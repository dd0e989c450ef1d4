// The statement lies before the next one that the PDB has. Only the source tells on which line.
#include "cli/stacks/lock_lines.h"

#include "report/symbols/source_file.h"
#include "util/command/memory.h"
#include "util/prefix.h"

#include <stdlib.h>

#define LOCK "System.Threading.Lock."

enum {
    LINES_SEARCHED = 4 // if it is a method's first statement
};

static bool has_lock_statement(byte_range line)
{
    return memmem(line.data, line.size, "lock (", strlen("lock (")) ||
           memmem(line.data, line.size, "lock(", strlen("lock("));
}

// 0 unless there is exactly one.
static uint32_t find_in_source(const profile *p, const profile_frame *frame)
{
    source_file source = source_open(&p->documents[frame->document - 1]);
    uint32_t last = frame->next_line, found = 0, count = 0;
    uint32_t line = frame->line < last      ? frame->line + 1
                    : last > LINES_SEARCHED ? last - LINES_SEARCHED
                                            : 1;
    for (byte_range text; line <= last && source_read_line(&source, line, &text); line++) {
        if (has_lock_statement(text)) {
            found = line;
            count++;
        }
    }
    source_close(&source);
    return count == 1 ? found : 0;
}

// The frame that has called the lock, or 0 if it shows that it did so by name.
static uint32_t find_caller(const stacks_view *v, uint32_t stack)
{
    uint32_t caller = 0;
    for (; stack; stack = v->p->stacks[stack].parent) {
        const char *name = stacks_function(v, stack)->name;
        if (str_starts_with(name, LOCK "Enter(") || str_starts_with(name, LOCK "TryEnter("))
            return 0;
        if (str_starts_with(name, LOCK))
            caller = v->p->stacks[stack].parent;
    }
    return caller;
}

void stacks_find_lock_lines(stacks_view *v)
{
    profile *p = v->p;
    bool *is_at_lock = memory_new(p->frame_count, sizeof *is_at_lock);
    for (const stacks_thread *t = v->threads; t < v->threads + v->thread_count; t++) {
        uint32_t caller = t->wait == STACKS_WAIT_LOCK ? find_caller(v, t->stack) : 0;
        if (caller && !t->has_timeout)
            is_at_lock[p->stacks[caller].frame] = true;
    }
    for (size_t i = 0; i < p->frame_count; i++) {
        profile_frame *frame = &p->frames[i];
        if (!is_at_lock[i] || !frame->next_line || !frame->document) {
            frame->next_line = 0;
            continue;
        }
        uint32_t exact = find_in_source(p, frame);
        frame->line = exact ? exact : frame->next_line;
        frame->next_line = exact ? 0 : frame->next_line;
    }
    free(is_at_lock);
}
