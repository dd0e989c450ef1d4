// Interns strings by their hash.
#include "util/command/text_pool.h"

#include "util/command/escape.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct text_pool {
    char **strings;
    size_t count;
    index_map by_hash;
};

text_pool *text_pool_new(void)
{
    return memory_new(1, sizeof(text_pool));
}

void text_pool_free(text_pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        free(pool->strings[i]);
    free((void *)pool->strings);
    map_free(&pool->by_hash);
    free(pool);
}

const char *text_intern(text_pool *pool, const char *text)
{
    for (uint64_t hash = hash_bytes(map_hash(0), text, strlen(text));; hash++) {
        uint32_t index = map_intern(&pool->by_hash, hash, (uint32_t)pool->count);
        if (index == pool->count)
            APPEND(pool->strings, pool->count, str_copy(text));
        if (strcmp(pool->strings[index], text) == 0)
            return pool->strings[index];
    }
}

const char *text_safe(text_pool *pool, const char *text)
{
    char *escaped = escape_text(text, strlen(text));
    const char *interned = text_intern(pool, escaped);
    free(escaped);
    return interned;
}

const char *text_format(text_pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = str_vformat(format, arguments);
    va_end(arguments);
    const char *interned = text_safe(pool, text);
    free(text);
    return interned;
}
