// Pins each exception while the runtime searches for its handler. Calls ICorProfilerInfo and
// malloc.
//
// From .NET 9 the runtime reads an exception's address, raises ExceptionSearchFilterEnter, during
// which a collection may move the object, and then gives the old address to the `when` filter. That
// corrupts the heap under any profiler that has CAMEO_MONITOR_EXCEPTIONS.
#include "kit/host/exception_pins.h"

#include "kit/base/os.h"
#include "kit/host/instance.h"
#include "util/hash_table.h"

#include <cameo/raw.h>
#include <stdlib.h>

enum {
    FIRST_WITH_FAULT = 15,
    MAX_NESTED = 16,
    BUCKET_BITS = 8,
    BUCKET_COUNT = 1 << BUCKET_BITS,
};

typedef struct {
    cameo_object_handle handle;
    uintptr_t stack_address; // of the throw
} pin;

// One thread's searches. They nest: a filter, or a FirstChanceException handler, may throw.
// Thread-local storage would make every profiler need the loader's library, besides libc.
typedef struct searches {
    struct searches *next;
    _Atomic uintptr_t thread; // zero while any thread may take it
    size_t count;             // may exceed MAX_NESTED
    bool is_searching;        // the latest callback was of a search, not of an unwinding
    pin pins[MAX_NESTED];
} searches;

// Chains, not a hash_table: every throwing thread reads and adds to them with no lock.
static _Atomic(searches *) buckets[BUCKET_COUNT];

static _Atomic(searches *) *bucket_of(uintptr_t thread)
{
    return &buckets[hash_to_bits(thread, BUCKET_BITS)];
}

// The calling thread's, or null if it has no search under way.
static searches *find(void)
{
    const uintptr_t thread = cameo__thread_id();
    searches *it = *bucket_of(thread);
    while (it && it->thread != thread)
        it = it->next;
    return it;
}

// Null if memory runs out.
static searches *take(void)
{
    const uintptr_t thread = cameo__thread_id();
    _Atomic(searches *) *bucket = bucket_of(thread);
    for (searches *it = *bucket; it; it = it->next) {
        if (atomic_compare_exchange_strong(&it->thread, &(uintptr_t){0}, thread))
            return it;
    }
    searches *added = calloc(1, sizeof *added);
    if (!added)
        return NULL;
    added->thread = thread;
    added->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &added->next, added)) {
    }
    return added;
}

void cameo__free_exception_pins(void)
{
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        for (searches *it = atomic_exchange(&buckets[i], NULL), *next; it; it = next) {
            next = it->next;
            free(it);
        }
    }
}

static void unpin_innermost(searches *own)
{
    own->count--;
    if (own->count < MAX_NESTED && own->pins[own->count].handle.value)
        cameo_hr_ignore(cameo_raw_destroy_handle(own->pins[own->count].handle));
}

static void pin_exception(cameo_object_id exception)
{
    searches *own = find();
    if (!own && !(own = take()))
        return;
    pin added = {.stack_address = (uintptr_t)__builtin_frame_address(0)};
    // A search among dynamic methods alone ends with no callback. It is over if it was no higher
    // on the stack than this one.
    while (own->count &&
           own->pins[(own->count < MAX_NESTED ? own->count : MAX_NESTED) - 1].stack_address <=
               added.stack_address)
        unpin_innermost(own);
    if (own->count < MAX_NESTED) {
        if (!exception.value || cameo_failed(cameo_raw_create_handle(
                                    exception, CAMEO_HANDLE_TYPE_PINNED, &added.handle)))
            added.handle.value = 0;
        own->pins[own->count] = added;
    }
    own->count++;
    own->is_searching = true;
}

static void note_searching(void)
{
    searches *own = find();
    if (own)
        own->is_searching = true;
}

cameo_hr CAMEO_CALL cameo__exception_thrown(cameo__instance *self, cameo_object_id exception)
{
    if (cameo__runtime.version >= FIRST_WITH_FAULT)
        pin_exception(exception);
    return cameo__deliver_exception_thrown(self, exception);
}

cameo_hr CAMEO_CALL cameo__exception_search_function_leave(cameo__instance *self)
{
    note_searching();
    return cameo__deliver_exception_search_function_leave(self);
}

cameo_hr CAMEO_CALL cameo__exception_search_catcher_found(cameo__instance *self,
                                                          cameo_function_id function)
{
    note_searching();
    return cameo__deliver_exception_search_catcher_found(self, function);
}

cameo_hr CAMEO_CALL cameo__exception_unwind_function_enter(cameo__instance *self,
                                                           cameo_function_id function)
{
    searches *own = find();
    if (own && own->is_searching) {
        own->is_searching = false;
        unpin_innermost(own);
        if (!own->count)
            own->thread = 0;
    }
    return cameo__deliver_exception_unwind_function_enter(self, function);
}
