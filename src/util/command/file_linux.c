// Opens and maps regular files.
#include "util/command/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int file_open_regular(const char *path)
{
    // Merely opening a device can have effects, so look first.
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

byte_range file_map(const char *path)
{
    int fd = file_open_regular(path);
    if (fd < 0)
        return (byte_range){0};
    off_t size = lseek(fd, 0, SEEK_END);
    void *data = size > 0 ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fd, 0) : MAP_FAILED;
    close(fd);
    return data == MAP_FAILED ? (byte_range){0} : (byte_range){data, (size_t)size};
}

void file_unmap(byte_range bytes)
{
    if (bytes.data)
        munmap((void *)bytes.data, bytes.size);
}
