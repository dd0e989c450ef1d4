// Allocations that cannot fail. Calls libc only.
#include "cli/base/memory.h"

#include "cli/base/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *cli_resize(void *memory, size_t size)
{
    void *resized = realloc(memory, size ? size : 1);
    if (!resized) {
        fputs("cameo: error: out of memory\n", stderr);
        exit(CLI_EXIT_FAILURE);
    }
    return resized;
}

void *cli_alloc(size_t size)
{
    return memset(cli_resize(NULL, size), 0, size);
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
