// Builds and compares C strings, with libc's calls and a check for running out of memory.
#include "util/command/str.h"

#include "util/command/memory.h"
#include "util/parse.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct kept {
    char *text;
    struct kept *next;
};

char *str_copy(const char *text)
{
    return memory_check(strdup(text));
}

char *str_prefix(const char *text, size_t length)
{
    length = strnlen(text, length); // MinGW has no strndup
    return memcpy(memory_new(length + 1, 1), text, length);
}

char *str_trim(const char *text)
{
    text += strspn(text, PARSE_BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(PARSE_BLANKS, text[length - 1]))
        length--;
    return str_prefix(text, length);
}

char *str_vformat(const char *format, va_list values)
{
    char *text;
    return memory_check(vasprintf(&text, format, values) < 0 ? NULL : text);
}

char *str_format(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = str_vformat(format, values);
    va_end(values);
    return text;
}

char *str_keep(char *text)
{
    static _Atomic(struct kept *) newest; // a list, so that a leak checker finds them
    if (!text)
        return NULL; // with errno as it was
    struct kept *link = memory_new(1, sizeof *link);
    *link = (struct kept){text, atomic_exchange(&newest, link)};
    return text;
}

void str_join(char **list, const char *separator, const char *item)
{
    char *longer = *list ? str_format("%s%s%s", *list, separator, item) : str_copy(item);
    free(*list);
    *list = longer;
}

bool str_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

bool str_is_in(const char *text, const char *const *list)
{
    while (*list && strcmp(text, *list) != 0)
        list++;
    return *list != NULL;
}

const char *str_base_name(const char *path)
{
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\')
            path = c + 1;
    return path;
}
