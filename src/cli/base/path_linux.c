// Paths and folders on Linux.
#include "cli/base/path.h"

#include "util/command/str.h"
#include "util/command/user_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *cli_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *cli_absolute_path(const char *path)
{
    return str_keep(realpath(path, NULL));
}

const char *cli_own_path(void)
{
    return cli_absolute_path("/proc/self/exe");
}

const char *cli_find_program(const char *name)
{
    if (strchr(name, '/'))
        return cli_absolute_path(name);
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        int length = (int)strcspn(folder, ":");
        const char *path = str_permanent("%.*s%s%s", length, folder, length ? "/" : "", name);
        const char *found = access(path, X_OK) == 0 ? cli_absolute_path(path) : NULL;
        if (found)
            return found;
        folder += length + (folder[length] == ':');
    }
    return NULL;
}

const char *cli_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool cli_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

FILE *cli_create_file(const char *path)
{
    return fopen(path, "wx");
}

const char *cli_open_input(const char *path, FILE **file)
{
    return (*file = user_file_read(path)) ? NULL : user_file_error(errno);
}

bool cli_is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
