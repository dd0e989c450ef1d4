// Holds the rate of samples down, however fast events come, and keeps their total right.
//
// Events are laid end to end on a line, each as long as its value. The line is cut into strides,
// and the event under one random point of each stride is kept, and stands for the whole stride. So
// every event has its fair chance, no period in the program can bias it, and the total is off by
// about one stride. Strides lengthen while samples come too fast. Lock-free; calls nothing.
#ifndef CAMEO_AGENT_SOURCES_RATE_LIMIT_H
#define CAMEO_AGENT_SOURCES_RATE_LIMIT_H

#include <stdatomic.h>
#include <stdint.h>

/// Set the first three, and leave the rest zero.
typedef struct {
    uint32_t rate;  ///< Samples a second, in the long run.
    uint32_t burst; ///< How many more than that are kept whole after an idle period.
    uint64_t unit;  ///< The shortest stride: about the least value of an event.
    _Atomic uint64_t position, used_until;
} rate_limit;

/// The value to record for an event of `value` at `now` nanoseconds, or 0 to leave it out.
uint64_t rate_limit_weigh(rate_limit *limit, uint64_t value, uint64_t now);

/// `value / divisor`, rounded up or down at random so that it is right on average.
uint64_t rate_limit_divide(uint64_t value, uint64_t divisor);

#endif
