// The chains that are being polled, each by its root: the outermost task from which steps down
// reach the rest. Of a class with too many roots a fair sample is kept, with weights. For the
// worker.
#ifndef CAMEO_AGENT_AWAITS_ROOTS_H
#define CAMEO_AGENT_AWAITS_ROOTS_H

#include "agent/awaits/moves.h"
#include "agent/awaits/pending.h"

/// Its slot in moves.h is its index.
typedef struct {
    uintptr_t address; ///< 0 for a free slot.
    uintptr_t method_table;
    uint32_t weight; ///< How many roots it stands for.
    bool is_thinned; ///< So the weight is not only for memory that was not searched.
} chain_root;

/// `on_removed` is called before a slot is freed. False if there is no memory.
bool roots_start(void (*on_removed)(size_t slot));

/// MOVES_SLOTS of them.
const chain_root *roots_all(void);

/// Takes the addresses that collections have left, and removes the dead. Call it first in a poll.
void roots_update(const pending_reader *r);

void roots_remove(size_t slot);

/// Makes a root stand only for itself, unless its class is thinned.
void roots_clear_weight(size_t slot);

typedef enum {
    ROOT_IN_NEW_MEMORY, ///< So no earlier search can have decided on it.
    ROOT_IN_OLD_MEMORY,
    ROOT_ABOVE_NEW_TASK,
} root_way;

typedef struct {
    uint32_t epoch;  ///< In which the task was read.
    uint32_t weight; ///< 1 divided by the chance that its memory was searched.
    root_way way;
} root_find;

/// Adds a task if it is a root. A find with the weight 1 replaces what an earlier one decided.
void roots_offer(const pending_reader *r, const pending_task *task, root_find find);

typedef struct {
    bool was_thinned;
    bool has_room_again; ///< Since the last call, for more of a class that was thinned.
    uint64_t refused;    ///< Since the last call, with no room.
} roots_facts;

roots_facts roots_take_facts(void);

#endif
