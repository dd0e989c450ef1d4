// Tries the anchors of a stack, from the leaf.
#include "agent/async/running.h"

#include "agent/async/running_box.h"
#include "agent/async/running_task.h"

enum {
    MAX_ANCHORS = 4
};

static async_running_kind find_at_anchor(candidates *c, watched_method is, async_chain *chain)
{
    if (is == WATCHED_RUN_TASK)
        return running_find_task(c, chain);
    if (is == WATCHED_DISPATCH_CONTINUATIONS)
        return running_find_continuation(c, chain);
    return running_find_box(c, is == WATCHED_RUN_IN_CONTEXT, chain);
}

// The framework runs other callbacks through the same methods, so an anchor may have nothing.
async_running async_running_find(const stack_view *view, async_chain *chain)
{
    candidates c;
    c.view = view;
    uint32_t previous = 0;
    size_t tried = 0;
    for (c.anchor = 1; c.anchor < view->count && tried < MAX_ANCHORS; c.anchor++) {
        watched_method is = stack_view_watched(view, c.anchor);
        if (!watched_method_is_anchor(is))
            continue;
        bool calls_anchor = previous && c.anchor - previous <= ASYNC_MAX_ANCHOR_DISTANCE;
        previous = c.anchor;
        if (is == WATCHED_RUN_DIRECTLY
                ? calls_anchor
                : is == WATCHED_RUN_IN_CONTEXT &&
                      stack_view_watched(view, c.anchor + 1) == WATCHED_RUN_TASK)
            continue;
        tried++;
        async_chain_clear(chain);
        async_running_kind kind = find_at_anchor(&c, is, chain);
        if (kind != ASYNC_RUNS_NOTHING)
            return (async_running){kind, c.anchor};
    }
    async_chain_clear(chain);
    return (async_running){ASYNC_RUNS_NOTHING, 0};
}
