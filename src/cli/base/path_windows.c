// Paths and folders on Windows. The manifest makes UTF-8 the process's code page, so the narrow
// calls take any path.
#include "cli/base/path.h"

#include "posix/handles.h"
#include "util/command/str.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PATH_BYTES = 3 * 32768
};

const char *cli_file_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (strchr("/\\:", *path))
            name = path + 1;
    return name;
}

const char *cli_absolute_path(const char *path)
{
    static char full[PATH_BYTES];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    if (length > 0 && length < sizeof full && GetFileAttributesA(full) != INVALID_FILE_ATTRIBUTES)
        return str_permanent("%s", full);
    posix_last_error();
    return NULL;
}

const char *cli_own_path(void)
{
    static char path[PATH_BYTES];
    DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    return length > 0 && length < sizeof path ? str_permanent("%s", path) : NULL;
}

const char *cli_find_program(const char *name)
{
    static char path[PATH_BYTES];
    DWORD length = SearchPathA(NULL, name, ".exe", sizeof path, path, NULL);
    return length > 0 && length < sizeof path ? str_permanent("%s", path) : NULL;
}

bool cli_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

FILE *cli_create_file(const char *path)
{
    int fd = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return fd < 0 ? NULL : _fdopen(fd, "w");
}

const char *cli_open_input(const char *path, FILE **file)
{
    return (*file = fopen(path, "rb")) ? NULL : strerror(errno);
}
