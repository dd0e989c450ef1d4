// A pool that holds one copy of each string, until the pool is freed.
#ifndef CAMEO_UTIL_COMMAND_TEXT_POOL_H
#define CAMEO_UTIL_COMMAND_TEXT_POOL_H

typedef struct text_pool text_pool;

text_pool *text_pool_new(void);
void text_pool_free(text_pool *pool);

/// The pool's copy of `text`. Equal strings get the same pointer.
const char *text_intern(text_pool *pool, const char *text);

/// The same, after escape_text.
const char *text_safe(text_pool *pool, const char *text);

/// text_safe of a formatted string.
__attribute__((format(printf, 2, 3))) const char *text_format(text_pool *pool, const char *format,
                                                              ...);

#endif
