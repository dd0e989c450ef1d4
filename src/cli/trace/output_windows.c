// Opens a trace's output on Windows.
#include "cli/trace/output.h"

#include "posix/handles.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <string.h>
#include <sys/stat.h>

const char *cli_output_open(const char *path, cli_output *output)
{
    bool is_new = GetFileAttributesA(path) == INVALID_FILE_ATTRIBUTES;
    // Sharing it with readers alone keeps a second trace out.
    int fd = _sopen(path, _O_WRONLY | _O_CREAT | _O_NOINHERIT, _SH_DENYWR, _S_IREAD | _S_IWRITE);
    *output = (cli_output){.file = fd < 0 ? NULL : _fdopen(fd, "w")};
    if (!output->file)
        return strerror(errno);
    output->is_stream = !cli_output_is_regular(output->file);
    output->created = is_new && !output->is_stream ? path : NULL;
    return NULL;
}

void cli_output_truncate(const cli_output *output)
{
    if (!output->is_stream)
        SetEndOfFile(posix_handle(_fileno(output->file)));
}

bool cli_output_is_regular(FILE *file)
{
    return GetFileType(posix_handle(_fileno(file))) == FILE_TYPE_DISK;
}

bool cli_output_has_no_reader(FILE *file)
{
    (void)file;
    return false;
}
