// The inside of a cameo_suspension.
#ifndef KIT_CALLS_SUSPENSION_H
#define KIT_CALLS_SUSPENSION_H

#include <cameo/stacks.h>

struct cameo__suspension {
    bool open;
};

static inline bool cameo__is_open(cameo_suspension suspension)
{
    return suspension.state && suspension.state->open;
}

#endif
