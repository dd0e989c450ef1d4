// Reads a file of the kernel's into a buffer, and finds its numbers. Calls libc only.
#include "util/kernel_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool kernel_file_read(const char *path, char *text, size_t capacity)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    size_t size = 0;
    ssize_t count = fd < 0 ? -1 : 1;
    while (count > 0 && size + 1 < capacity) {
        count = read(fd, text + size, capacity - 1 - size);
        size += count > 0 ? (size_t)count : 0;
    }
    if (fd >= 0)
        close(fd);
    while (count != 0 && size > 0 && text[size - 1] != '\n') // a cut number would be a wrong one
        size--;
    text[size] = '\0';
    return size > 0;
}

bool kernel_file_number(const char *text, const char *key, uint64_t *number)
{
    size_t length = strlen(key);
    while (length && (strncmp(text, key, length) != 0 || !strspn(text + length, " \t"))) {
        text = strchr(text, '\n');
        if (!text++)
            return false;
    }
    text += length + strspn(text + length, " \t");
    if (*text < '0' || *text > '9')
        return false;
    *number = strtoull(text, NULL, 10);
    return true;
}
