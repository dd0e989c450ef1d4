// A thread waits on a condition variable in the PAL's record of it. Soon after that comes a pointer
// to its node in the object's list of waiters. The node has the thread's id, and points to the
// object's data, which starts with the list's head.
#include "agent/stacks/waited_object.h"

#include "agent/async/candidates.h"
#include "agent/unwind/memory.h"

#include <unistd.h>

enum {
    WORDS_AFTER_FUTEX = 16,
    NODE_WORDS = 7,
    DATA_WORDS = 9,
    FIRST_ID_WORD = 2, // after a node's links; before .NET 10 there is one more
};

static bool read_words(uintptr_t address, uintptr_t *words, size_t count)
{
    return heap_may_be_pointer(address) && memory_read(address, words, count * sizeof *words);
}

static bool read_data(uintptr_t address, uintptr_t data[DATA_WORDS])
{
    uintptr_t head[NODE_WORDS];
    return read_words(address, data, DATA_WORDS) && read_words(data[0], head, NODE_WORDS) &&
           words_include(head + FIRST_ID_WORD, NODE_WORDS - FIRST_ID_WORD, address);
}

// The ids of the owner's process and thread come just before a pointer to its record.
static uint32_t find_owner(const uintptr_t data[DATA_WORDS])
{
    uint32_t pid = (uint32_t)getpid();
    for (size_t i = DATA_WORDS - 1; i >= 2; i--) {
        if (heap_may_be_pointer(data[i]) && data[i - 2] >> 32 == pid && data[i - 1] >> 32 == 0)
            return (uint32_t)data[i - 1];
    }
    return 0;
}

waited_object waited_object_find(uint32_t tid, uintptr_t futex)
{
    uintptr_t words[WORDS_AFTER_FUTEX], node[NODE_WORDS], data[DATA_WORDS];
    if (!read_words(futex & -sizeof futex, words, WORDS_AFTER_FUTEX))
        return (waited_object){0};
    for (size_t i = 0; i < WORDS_AFTER_FUTEX; i++) {
        if (!read_words(words[i], node, NODE_WORDS) ||
            ((uint32_t)node[FIRST_ID_WORD] != tid && (uint32_t)node[FIRST_ID_WORD + 1] != tid))
            continue;
        for (size_t k = FIRST_ID_WORD; k < NODE_WORDS; k++) {
            if (read_data(node[k], data))
                return (waited_object){node[k], find_owner(data)};
        }
    }
    return (waited_object){0};
}
