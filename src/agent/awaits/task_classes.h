// What `await` needs to know of a class beyond heap/classes.h. For the worker.
#ifndef CAMEO_AGENT_AWAITS_TASK_CLASSES_H
#define CAMEO_AGENT_AWAITS_TASK_CLASSES_H

#include "agent/heap/classes.h"

#include <cameo.h>

enum {
    TASK_MAX_AWAITERS = 12
};

/// Whose code an async method is.
typedef enum {
    OWNER_PROGRAM,
    OWNER_FRAMEWORK,
    OWNER_HOST, ///< The framework's wait for the program to be told to stop.
} method_owner;

/// Offsets count from the start of the object, and are 0 for what the class lacks.
typedef struct {
    heap_class base;
    // Of a state machine, or of the box that holds one.
    method_owner owner;
    uint16_t builder, builder_words; ///< One of these words refers to the box.
    uint16_t awaiters[TASK_MAX_AWAITERS];
    // Of Task.Delay's task, and of its timer.
    uint16_t timer, timer_start, timer_length;
    // Of a Continuation. Only the first of a task's has what is awaited.
    uint16_t state, awaited;
} task_class;

/// False if there is no memory.
bool task_classes_start(void);

/// False if it is no class that is sure to be loaded.
bool task_classes_find(cameo_scope *s, uintptr_t method_table, task_class *found);

/// By the full name of a method or of its state machine.
method_owner task_classes_owner(const char *name);

#endif
