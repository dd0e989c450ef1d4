// What the agent knows of the classes that it meets in the heap, by MethodTable. Reading takes no
// lock, and is safe in a signal handler. learn.h fills the table.
#ifndef CAMEO_AGENT_HEAP_CLASSES_H
#define CAMEO_AGENT_HEAP_CLASSES_H

#include "agent/heap/class_rules.h"

#include <stdint.h>

/// Offsets in an async method's state machine, from the start of the object that holds it; 0 for
/// what it lacks.
typedef struct {
    uint16_t state;
    uint16_t builder;  ///< Its first or second word refers to the box. Not in F#.
    uint16_t promise;  ///< An iterator's, which its consumer awaits.
    uint16_t protocol; ///< The HEAP_HTTP_PROTOCOL whose requests it processes.
    uint16_t loop;     ///< The HEAP_PARALLEL_LOOP that it is a worker of.
} heap_machine;

typedef struct {
    uintptr_t method_table;
    uintptr_t loader_module;
    /// The state machine's class: a box's type argument, or a HEAP_STATE_MACHINE itself.
    uintptr_t machine_class;
    uint32_t machine_token; ///< Its type's, which all instances of a generic method share.
    uint32_t serial;        ///< Counts the classes learned, so it is never used twice.
    uint8_t kind;           ///< heap_kind
    /// The class itself is not known yet, and all here is that of its nearest known base.
    bool is_provisional;
    bool is_collectible;
    uint16_t fields[HEAP_MAX_FIELDS]; ///< Offsets, in the order of its rule.
    heap_machine machine;             ///< All 0 in a box that only refers to its state machine.
} heap_class;

/// False if the runtime's private layout differs from what the agent expects.
bool heap_classes_are_usable(void);

/// No system call if the class is known. Otherwise it is queued to be learned, and `found` is
/// provisional: HEAP_OTHER if no base is known either.
void heap_classes_find(uintptr_t method_table, heap_class *found);

/// False if the class is not known. Queues nothing, and makes no system call.
bool heap_classes_get(uintptr_t method_table, heap_class *found);

/// Asks for a class to be learned. The queue is small, so a request may be lost.
void heap_classes_queue(uintptr_t method_table);

// For learn.c, under its lock.

void heap_classes_store(const heap_class *learned);

/// The next queued MethodTable, or 0. `position` starts at 0.
uintptr_t heap_classes_take_queued(size_t *position);

/// Removes the classes of a loader module; or all of them, if it is 0.
void heap_classes_remove(uintptr_t loader_module);

void heap_classes_set_usable(bool is_usable);

#endif
