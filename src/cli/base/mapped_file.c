// Describes a binary by mapping its file.
#include "cli/base/mapped_file.h"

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
