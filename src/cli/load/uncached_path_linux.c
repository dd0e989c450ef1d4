// Spells a path so that it misses the loader's cache. For a path that it has seen before, glibc's
// loader returns the library that it loaded then, and does not read the disk. A new spelling makes
// it open the file and compare inodes. Unlike a copy, that keeps the library in its folder, beside
// those that it needs. Reads /proc.
#include "cli/load/library_path.h"

#include "cli/process/proc.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// An earlier build may since have been deleted, renamed in its folder, or moved to another.
static bool may_have_loaded_a_build(const cli_process *process, const char *path)
{
    const char *name = strrchr(path, '/');
    const size_t folder_length = (size_t)(name - path) + 1;
    char *maps = cli_proc_read(process->pid, "maps", NULL);
    bool found = !maps;
    for (char *rest = maps, *line; !found && (line = strsep(&rest, "\n"));) {
        const char *mapped = strchr(line, '/');
        found = mapped && (strstr(mapped, name) || strncmp(mapped, path, folder_length) == 0);
    }
    free(maps);
    return found;
}

const char *cli_uncached_path(const cli_process *process, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !may_have_loaded_a_build(process, path))
        return path;
    // The bits of the inode's number, which no other file has while this one is loaded.
    char steps[2 * 64 + 1];
    size_t length = 0;
    for (uint64_t bits = file.st_ino; bits; bits >>= 1) {
        if (bits & 1)
            steps[length++] = '.';
        steps[length++] = '/';
    }
    steps[length] = '\0';
    const char *name = strrchr(path, '/') + 1;
    return str_permanent("%.*s%s%s", (int)(name - path), path, steps, name);
}
