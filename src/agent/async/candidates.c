// Collects each candidate once.
#include "agent/async/candidates.h"

bool words_include(const uintptr_t *words, size_t count, uintptr_t wanted)
{
    for (size_t i = 0; i < count; i++) {
        if (words[i] == wanted)
            return true;
    }
    return false;
}

void candidates_collect(candidates *c, uintptr_t from, uintptr_t to)
{
    size_t read = stack_view_read(c->view, from, to, c->words, MAX_CANDIDATES);
    c->count = 0;
    for (size_t i = 0; i < read; i++) {
        if (stack_view_may_be_object(c->view, c->words[i]) &&
            !words_include(c->words, c->count, c->words[i]))
            c->words[c->count++] = c->words[i];
    }
}

void candidates_collect_frame(candidates *c, size_t index)
{
    candidates_collect(c, stack_view_frame_start(c->view, index),
                       stack_view_frame_start(c->view, index + 1));
}
