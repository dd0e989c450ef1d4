// Reads and lists the files of /proc, whose sizes are not known beforehand.
#include "cli/process/proc.h"

#include "cli/base/values.h"
#include "util/command/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

cli_proc_path cli_proc_path_of(int pid, const char *name)
{
    cli_proc_path path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", pid, name);
    return path;
}

char *cli_proc_read(int pid, const char *name, size_t *size)
{
    int fd = open(cli_proc_path_of(pid, name).text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    size_t used = 0, capacity = 4096;
    char *text = memory_new(capacity, 1);
    for (ssize_t got; (got = read(fd, text + used, capacity - used - 1)) > 0;) {
        used += (size_t)got;
        if (used == capacity - 1)
            text = memory_resize(text, capacity *= 2, 1);
    }
    close(fd);
    text[used] = '\0';
    if (size)
        *size = used;
    return text;
}

int *cli_proc_list(const char *folder, size_t *count)
{
    int *ids = NULL;
    *count = 0;
    DIR *listing = opendir(folder);
    uint64_t id;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (cli_parse_number(entry->d_name, 1, INT_MAX, &id))
            APPEND(ids, *count, (int)id);
    if (listing)
        closedir(listing);
    return ids;
}
