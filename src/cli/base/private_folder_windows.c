// A folder with a random name. It takes its permissions from the temporary folder, which is the
// user's own.
#include "cli/base/private_folder.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "cli/base/system.h"
#include "posix/handles.h"
#include "util/command/str.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

const char *cli_private_folder_make(void)
{
    char parent[3 * (MAX_PATH + 1)] = "";
    uint64_t token = 0;
    GetTempPathA(sizeof parent, parent);
    if (!cli_random(&token, sizeof token))
        return NULL;
    const char *path = str_permanent("%scameo-%016" PRIx64, parent, token);
    if (cli_make_folder(path))
        return path;
    cli_error("cannot make a temporary folder in %s: %s", parent, strerror(errno));
    cli_fix("set TMP to a folder that you can write to");
    return NULL;
}

void cli_private_folder_remove(const char *folder, const char *name)
{
    remove(str_permanent("%s/%s", folder, name));
    rmdir(folder);
}
