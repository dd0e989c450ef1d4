// gnu.h and dlfcn.h, over Windows's calls.
#include "gnu.h"

#include "dlfcn.h"

#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

FILE *fopen_utf8(const char *path, const char *mode)
{
    wchar_t wide_path[MAX_PATH] = L"", wide_mode[8] = L"";
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide_path, ARRAYSIZE(wide_path));
    MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, ARRAYSIZE(wide_mode));
    return _wfopen(wide_path, wide_mode);
}

int dprintf(int fd, const char *format, ...)
{
    char *text;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    if (length < 0)
        return length;
    length = write(fd, text, (unsigned)length);
    free(text);
    return length;
}

void *memmem(const void *whole, size_t size, const void *part, size_t part_size)
{
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp((const char *)whole + at, part, part_size) == 0)
            return (char *)whole + at;
    return NULL;
}

int gettid(void)
{
    return (int)GetCurrentThreadId();
}

void *dlopen(const char *name, int flags)
{
    (void)flags;
    char dll[MAX_PATH];
    name += strlen("lib");
    snprintf(dll, sizeof dll, "%.*s.dll", (int)strcspn(name, "."), name);
    return GetModuleHandleA(dll);
}

void *dlsym(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}
