// The parts of system.h that are the same on every system.
#include "cli/base/system.h"

#include <limits.h>

cli_binary cli_describe_file(int fd)
{
    cli_contents contents;
    if (!cli_map_file(fd, &contents))
        return (cli_binary){0};
    cli_binary binary = cli_binary_describe(contents);
    cli_unmap_file(&contents);
    return binary;
}

int cli_ms_until(uint64_t deadline_ns)
{
    uint64_t now = cli_now_ns();
    uint64_t left = now < deadline_ns ? (deadline_ns - now + 999999) / 1000000 : 0;
    return left < INT_MAX ? (int)left : INT_MAX;
}
