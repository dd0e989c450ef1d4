// Escapes what is not plain UTF-8 text, and interns strings.
#include "util/command/text.h"

#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/utf8.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ESCAPE = 4
}; // bytes written for each one read

struct text_pool {
    char **strings;
    size_t count;
    index_map by_hash;
};

/// The caller frees it.
static char *escape(const char *text, size_t size)
{
    char *escaped = memory_new(size + 1, MAX_ESCAPE);
    char *out = escaped;
    for (size_t at = 0; at < size;) {
        uint32_t c;
        size_t length = utf8_decode(text + at, size - at, &c);
        if (!utf8_is_unsafe(c)) {
            memcpy(out, text + at, length);
            out += length;
        } else if (length > 1 && c != UTF8_MALFORMED) {
            out += snprintf(out, sizeof "\\u0000", "\\u%04x", (uint16_t)c);
        } else {
            out += snprintf(out, sizeof "\\x00", "\\x%02x", (uint8_t)text[at]);
            length = 1;
        }
        at += length;
    }
    return escaped;
}

void text_write_safe(FILE *out, const char *text, size_t size)
{
    char *escaped = escape(text, size);
    fputs(escaped, out);
    free(escaped);
}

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

const char *text_keep(text_pool *pool, const char *text)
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
    char *escaped = escape(text, strlen(text));
    const char *kept = text_keep(pool, escaped);
    free(escaped);
    return kept;
}

const char *text_format(text_pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = str_vformat(format, arguments);
    va_end(arguments);
    const char *kept = text_safe(pool, text);
    free(text);
    return kept;
}

const char *text_base_name(const char *path)
{
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\')
            path = c + 1;
    return path;
}

bool text_starts_with_any(const char *name, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (strncmp(name, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}
