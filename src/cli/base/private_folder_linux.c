// A folder with a secret name, inside one that other users can traverse but cannot list.
#include "cli/base/private_folder.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "cli/base/system.h"
#include "util/command/str.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TRAVERSE_ONLY = 0711
};

// Leaves errno as the failure set it.
static const char *make_in(const char *parent, uint64_t secret)
{
    char *outer = str_permanent("%s/cameo-XXXXXX", parent);
    if (!mkdtemp(outer))
        return NULL;
    const char *inner = str_permanent("%s/%016" PRIx64, outer, secret);
    const char *absolute = mkdir(inner, 0700) == 0 ? cli_absolute_path(inner) : NULL;
    int error = errno;
    if (absolute) {
        chmod(inner, TRAVERSE_ONLY);
        chmod(outer, TRAVERSE_ONLY);
    } else {
        rmdir(inner);
        rmdir(outer);
    }
    errno = error;
    return absolute;
}

const char *cli_private_folder_make(void)
{
    uint64_t secret = 0;
    if (!cli_random(&secret, sizeof secret))
        return NULL;
    const char *const parents[] = {cli_temporary_folder(), "/tmp", "/var/tmp", "/dev/shm"};
    int first_error = 0;
    for (size_t i = 0; i < sizeof parents / sizeof *parents; i++) {
        const char *folder = make_in(parents[i], secret);
        if (folder)
            return folder;
        first_error = first_error ? first_error : errno;
    }
    cli_error("cannot make a temporary folder in %s: %s", *parents, strerror(first_error));
    cli_fix("set TMPDIR to a folder that you can write to");
    return NULL;
}

void cli_private_folder_remove(const char *folder, const char *name)
{
    unlink(str_permanent("%s/%s", folder, name));
    rmdir(folder);
    rmdir(str_permanent("%.*s", (int)(strrchr(folder, '/') - folder), folder));
}
