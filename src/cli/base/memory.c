// Allocations that cannot fail. Calls util/command/memory.h.
#include "cli/base/memory.h"

#include "util/command/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *cli_resize(void *memory, size_t size)
{
    return memory_resize(memory, size, 1);
}

void *cli_alloc(size_t size)
{
    return memory_new(size, 1);
}

char *cli_copy(const char *text)
{
    return cli_format("%s", text);
}

char *cli_vformat(const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = cli_alloc(size);
    vsnprintf(text, size, format, values);
    return text;
}

char *cli_format(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = cli_vformat(format, values);
    va_end(values);
    return text;
}
