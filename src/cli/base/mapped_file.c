// Maps a file, and describes the binary in it.
#include "cli/base/mapped_file.h"

#include <errno.h>
#include <unistd.h>

bool cli_map_file(int fd, byte_range *contents)
{
    *contents = (byte_range){(const uint8_t *)"", 0};
    if (fd < 0)
        return false;
    int error = cli_map_open_file(fd, contents);
    close(fd);
    errno = error;
    return error == 0;
}

cli_binary cli_describe_file(int fd)
{
    byte_range contents;
    if (!cli_map_file(fd, &contents))
        return (cli_binary){0};
    cli_binary binary = cli_binary_describe(contents);
    cli_unmap_file(&contents);
    return binary;
}

cli_binary cli_describe_path(const char *path)
{
    return cli_describe_file(path ? cli_open_for_mapping(path) : -1);
}
