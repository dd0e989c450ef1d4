// Reads the fields and strings that lead from a request to its route and trace. See heap/epoch.h
// for whether the result is true. Safe in a signal handler.
#ifndef CAMEO_AGENT_REQUESTS_READER_H
#define CAMEO_AGENT_REQUESTS_READER_H

#include "agent/heap/classes.h"

enum {
    READER_MAX_UNITS = 200 // of a string; the rest is dropped
};

typedef struct {
    /// Reads with no system call, and so faults on a bad address. Only for what is reached from a
    /// handle through references, between heap_hold_begin and heap_hold_end.
    bool is_direct;
    bool has_met_new_class; ///< So reading again, once that is learned, may find more.
} object_reader;

typedef struct {
    heap_kind kind;
    uint64_t at[HEAP_MAX_FIELDS]; ///< The 8 bytes at each field of its rule; 0 if it is absent.
} object_fields;

/// For the worker, often. Direct reads are allowed on the runtimes whose fields are known to have
/// the expected types, once any collection that began before an attach is over.
void reader_allow_direct(unsigned runtime_major);
bool reader_may_be_direct(void);

/// HEAP_OTHER, with no fields, if no object with a rule is there.
object_fields reader_object(object_reader *r, uintptr_t address);

/// The same, for one kind only.
object_fields reader_expect(object_reader *r, uintptr_t address, heap_kind kind);

/// Writes as much of a string as fits, as UTF-8. False, with "", if no string is there.
bool reader_string(object_reader *r, uintptr_t address, char *text, size_t room);

/// Copies the first elements of an array, each of `width` words. Returns how many.
size_t reader_array(object_reader *r, uintptr_t address, size_t width, uintptr_t *words,
                    size_t max_count);

#endif
