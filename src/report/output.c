// Writes a report to a file, so that a failure spoils nothing that was there.
#include "report/output.h"

#include "report/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const report_output *output, report_error *error)
{
    return report_fail(error, "choose another place with -o", "cannot write %s: %s",
                       output->path ? output->path : "to standard output", strerror(errno));
}

static bool adopt(report_output *output, int fd, report_error *error)
{
    if (fd >= 0) {
        output->file = memory_check(fdopen(fd, "wb"));
        return true;
    }
    fail(output, error);
    free(output->draft);
    return false;
}

bool report_output_replace(report_output *output, const char *path, report_error *error)
{
    size_t size = strlen(path) + sizeof ".XXXXXX";
    *output = (report_output){.path = path, .draft = memory_new(size, 1)};
    snprintf(output->draft, size, "%s.XXXXXX", path);
    return adopt(output, mkostemp(output->draft, O_CLOEXEC), error);
}

bool report_output_open(report_output *output, const char *path, report_error *error)
{
    if (!path || strcmp(path, "-") == 0) {
        *output = (report_output){.file = stdout};
        return true;
    }
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return report_output_replace(output, path, error);
    *output = (report_output){.path = path}; // a pipe, a device or a link, which must stay one
    return adopt(output, open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY | O_CLOEXEC, 0600),
                 error);
}

bool report_output_close(report_output *output, report_error *error)
{
    bool written = (fflush(output->file) == 0 && !ferror(output->file)) || fail(output, error);
    if (output->path && fclose(output->file) != 0 && written)
        written = fail(output, error);
    if (output->draft && written && rename(output->draft, output->path) != 0)
        written = fail(output, error);
    if (output->draft && !written)
        unlink(output->draft);
    free(output->draft);
    return written;
}

bool report_write_file(const char *path, report_writer *write, const profile *p,
                       const report_options *options, report_error *error)
{
    report_output output;
    if (!report_output_open(&output, path, error))
        return false;
    write(output.file, p, options);
    return report_output_close(&output, error);
}
