// Keeps calls apart from a suspension of the program: a lock that many calls share, and one
// suspension takes. Neither side starves, and no wait lasts more than 5 seconds.
#ifndef KIT_BASE_GATE_H
#define KIT_BASE_GATE_H

#include <stdatomic.h>
#include <stdbool.h>

// Zero is open.
typedef struct cameo__gate {
    atomic_uint state; // the lowest bit is "closed"; the rest count calls, inside or waiting
    atomic_bool closing;
} cameo__gate;

// After either gives true, call cameo__gate_leave. A call that waits gets in when the present
// suspension ends, and the next suspension waits for it.
bool cameo__gate_try_enter(cameo__gate *gate);
bool cameo__gate_enter(cameo__gate *gate);
void cameo__gate_leave(cameo__gate *gate);

// Waits for the calls inside to leave. For one thread at a time.
void cameo__gate_close(cameo__gate *gate);
void cameo__gate_open(cameo__gate *gate);

#endif
