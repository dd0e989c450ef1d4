// Choosing a box of another method costs only the chain, since the check of its name rejects it.
// Choosing another box of the same method would give a wrong caller, so that takes more evidence.
#include "agent/async/rival_boxes.h"

enum {
    ALL_EVIDENCE = 2
};

static int evidence(const rival_box *box)
{
    return box->is_running + box->is_at_anchor;
}

static bool may_share_method(const rival_box *a, const rival_box *b)
{
    return !a->method || !b->method || a->method == b->method;
}

size_t rival_boxes_choose(const rival_box *boxes, size_t count)
{
    size_t best = count;
    for (size_t i = 0; i < count; i++) {
        if (!boxes[i].is_outer && (best == count || evidence(&boxes[i]) > evidence(&boxes[best])))
            best = i;
    }
    for (size_t i = 0; best < count && i < count; i++) {
        if (i != best && !boxes[i].is_outer && may_share_method(&boxes[i], &boxes[best]) &&
            evidence(&boxes[best]) - evidence(&boxes[i]) < ALL_EVIDENCE)
            return count;
    }
    return best;
}
