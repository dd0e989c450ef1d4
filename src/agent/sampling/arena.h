// Memory for the state of one recording. It starts as zeroes and is freed all at once, when the
// gate is empty, so that nothing needs resetting for the next recording. Its pages cost nothing
// until they are touched. Not for what a callback uses outside the gate. One thread at a time.
#ifndef CAMEO_AGENT_SAMPLING_ARENA_H
#define CAMEO_AGENT_SAMPLING_ARENA_H

#include <stddef.h>

/// The message for when arena_alloc, or another allocation at the start, fails.
#define ARENA_NO_MEMORY "the program has no memory left for a recording"

/// NULL if there is no memory.
void *arena_alloc(size_t size);

void arena_free_all(void);

#endif
