// Fills the table of classes.h by asking the runtime. A MethodTable read from the heap may be none,
// or be freed with its assembly, and the runtime would crash on either. So each is checked first,
// under a lock that keeps an unloading from beginning.
//
// Not for a signal handler, nor for a thread that may be delaying a collection.
#ifndef CAMEO_AGENT_HEAP_LEARN_H
#define CAMEO_AGENT_HEAP_LEARN_H

#include "agent/heap/classes.h"
#include "recording/writer.h"

#include <cameo.h>

/// Empties the table, at the start of a recording.
void heap_learn_start(void);

/// For the worker, often: learns the queued classes, and those that the rules name, once they are
/// loaded. Writes a note if a field is missing.
void heap_learn_tick(cameo_scope *s, recording_writer *writer);

/// Learns the queued classes. False if none was new.
bool heap_learn_queued(cameo_scope *s);

/// Gives a class, and learns it now if need be. False if it is no class that is sure to be loaded.
bool heap_learn_class(cameo_scope *s, uintptr_t method_table, heap_class *found);

/// If the class is still loaded, returns true, and it stays so until heap_learn_unlock. Do not
/// write to the recording meanwhile.
bool heap_learn_lock(const heap_class *known);
void heap_learn_unlock(void);

/// The offset of every task's flags; 0 until the program has loaded that class.
uint32_t heap_learn_task_flags(void);

/// Counts the classes learned, and the modules unloaded. Safe in a signal handler.
typedef struct {
    uint32_t serial, unloads;
} heap_learn_time;

heap_learn_time heap_learn_now(void);

/// Whether the MethodTable of `known` was the same class's at that time.
bool heap_learn_was_loaded(const heap_class *known, heap_learn_time then);

/// Whether a class with a rule has just been learned. The next sample may then get further, and
/// meet another.
bool heap_learn_is_busy(void);

/// ClassLoadFinished. Queues a class that a rule names, so that it is known by its first
/// sample. True if the worker should now be woken.
bool heap_learn_on_class_loaded(cameo_scope *s, cameo_class_id id);

/// ModuleUnloadStarted, RuntimeSuspendStarted and RuntimeResumeFinished, even with the gate closed.
void heap_learn_on_unload(cameo_module_id module);
void heap_learn_on_suspending(cameo_suspend_reason reason);
void heap_learn_on_resumed(void);

#endif
