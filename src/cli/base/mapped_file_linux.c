// Maps a file with mmap.
#include "cli/base/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

int cli_open_for_mapping(const char *path)
{
    return open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

int cli_map_open_file(int fd, byte_range *contents)
{
    struct stat file;
    if (fstat(fd, &file) != 0)
        return errno;
    if (!S_ISREG(file.st_mode))
        return S_ISDIR(file.st_mode) ? EISDIR : ENOEXEC;
    if (file.st_size == 0)
        return 0;
    void *bytes = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (bytes == MAP_FAILED)
        return errno;
    *contents = (byte_range){bytes, (size_t)file.st_size};
    return 0;
}

void cli_unmap_file(byte_range *contents)
{
    if (contents->size > 0)
        munmap((void *)contents->data, contents->size);
    *contents = (byte_range){0};
}

cli_binary cli_describe_self(void)
{
    return cli_describe_path("/proc/self/exe");
}
