// Writes a report to a temporary file, and renames that once it is complete.
#include "report/output/output.h"

#include "report/output/file_kind.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/user_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Atomic(const char *) unfinished;

static bool fail(const report_output *output, report_error *error)
{
    const char *fix = errno == EFBIG ? "raise the limit on a file's size, `ulimit -f`"
                      : errno == ENOSPC || errno == EDQUOT
                          ? "free some space, or choose another place with -o"
                          : "choose another place with -o";
    return report_fail(error, fix, "cannot write %s: %s",
                       output->path ? output->path : "to standard output", user_file_error(errno));
}

static void free_names(report_output *output)
{
    unfinished = NULL;
    free(output->temporary);
    free(output->target);
}

static bool open_stream(report_output *output, int fd, report_error *error)
{
    if (fd >= 0) {
        output->file = memory_check(fdopen(fd, "wb"));
        return true;
    }
    fail(output, error);
    free_names(output);
    return false;
}

static bool open_temporary(report_output *output, const char *path, unsigned replaceable_kinds,
                           report_error *error)
{
    *output = (report_output){.path = path};
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return fail(output, error);
    }
    file_kind kind = file_kind_at(path);
    if (kind != FILE_KIND_NONE && !(replaceable_kinds & 1u << kind))
        return report_fail(error, "give -o another name, or remove that file first",
                           "will not replace %s: it %s", path, file_kind_phrase(kind));
    if (!(output->target = user_file_follow(path)))
        return fail(output, error);

    output->temporary = str_format("%s.XXXXXX", output->target);
    int fd = mkostemp(output->temporary, O_CLOEXEC);
    unfinished = fd >= 0 ? output->temporary : NULL;
    return open_stream(output, fd, error);
}

bool report_output_replace(report_output *output, const char *path, report_error *error)
{
    return open_temporary(output, path, 1u << FILE_KIND_PAGE, error);
}

bool report_output_open(report_output *output, const char *path, bool is_collapsed,
                        report_error *error)
{
    if (!path || strcmp(path, "-") == 0) {
        *output = (report_output){.file = stdout};
        return true;
    }
    unsigned kinds = 1u << FILE_KIND_PAGE | 1u << FILE_KIND_REPORT |
                     (is_collapsed ? 1u << FILE_KIND_COLLAPSED : 0);
    if (!user_file_is_stream(path))
        return open_temporary(output, path, kinds, error);
    *output = (report_output){.path = path};
    return open_stream(output, user_file_open_stream(path), error);
}

void report_output_discard(void)
{
    const char *temporary = unfinished;
    if (temporary)
        unlink(temporary);
}

bool report_output_close(report_output *output, report_error *error)
{
    bool written = (fflush(output->file) == 0 && !ferror(output->file)) || fail(output, error);
    if (output->path && fclose(output->file) != 0 && written)
        written = fail(output, error);
    if (output->temporary && written && rename(output->temporary, output->target) != 0)
        written = fail(output, error);
    if (output->temporary && !written)
        unlink(output->temporary);
    free_names(output);
    return written;
}
