/// Scopes, which own the strings, lists and COM references that the kit hands out.
///
/// Each callback is given a scope that is closed when the callback returns, so copy whatever must
/// live longer. A thread of your own opens and closes its own. A scope is for one thread at a time,
/// and is not for signal handlers.
#ifndef CAMEO_SCOPE_H
#define CAMEO_SCOPE_H

#include <cameo/values.h>

/// How many bytes a scope hands out before it turns to the heap. A release may change it.
#define CAMEO_SCOPE_INLINE_SIZE 2048

/// A point in a scope's life to go back to. Its fields are private.
typedef struct cameo_mark {
    unsigned char *next;
    unsigned char *end;
    struct cameo__cleanup *cleanups;
} cameo_mark;

/// Its fields are private; it is declared here so that it can live on the stack. Never copy one.
typedef struct cameo_scope {
    cameo_mark top;
    const char *failed_call;
    cameo_hr failure;
    _Alignas(16) unsigned char storage[CAMEO_SCOPE_INLINE_SIZE];
} cameo_scope;

/// Makes `s` an empty scope. Pair it with cameo_scope_close.
static inline void cameo_scope_open(cameo_scope *s)
{
    s->top.next = s->storage;
    s->top.end = s->storage + sizeof s->storage;
    s->top.cleanups = NULL;
    s->failed_call = NULL;
}

/// Releases all that `s` owns, newest first, and leaves it empty.
void cameo_scope_close(cameo_scope *s);

/// The present point, for cameo_scope_reset.
static inline cameo_mark cameo_scope_mark(const cameo_scope *s)
{
    return s->top;
}

/// Releases what `s` has come to own since `mark`, newest first. That keeps a long loop's memory
/// flat. `mark` stays usable; later marks do not.
void cameo_scope_reset(cameo_scope *s, cameo_mark mark);

/// Has `release(argument)` called when `s` is closed, or reset to an earlier mark. If there is no
/// memory to remember that, calls it at once and fails.
CAMEO_MUST_USE cameo_hr cameo_scope_defer(cameo_scope *s, void (*release)(void *), void *argument);

/// Uninitialised memory that `s` owns, aligned for any type; null if there is none.
CAMEO_MUST_USE void *cameo_scope_alloc(cameo_scope *s, size_t size);

/// Zeroed memory for `count` items of `size` bytes, which `s` owns; null if there is none.
CAMEO_MUST_USE void *cameo_scope_alloc_array(cameo_scope *s, size_t count, size_t size);

#endif
