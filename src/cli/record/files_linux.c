// files.h on Linux.
#include "cli/record/files.h"

#include "cli/base/memory.h"
#include "cli/base/message.h"
#include "cli/base/report_options.h"
#include "cli/base/system.h"
#include "cli/load/watch.h"
#include "recording/create.h"
#include "report/finish.h"
#include "report/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool ends_with(const char *text, const char *end)
{
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

static int add_file(record_files *files, const char *path, int pid)
{
    char chosen[RECORDING_PATH_SIZE];
    int fd = recording_create(path, pid, chosen);
    if (fd < 0) {
        cli_error("cannot create %s: %s", path, strerror(errno));
        cli_fix("name a file in a folder that you can write to, with -o");
        return -1;
    }
    files->files = cli_resize(files->files, (files->count + 1) * sizeof *files->files);
    files->files[files->count++] = (record_file){.path = cli_copy(chosen), .pid = pid};
    return fd;
}

static bool check_path(const char *path, bool *exists)
{
    struct stat facts;
    *exists = stat(path, &facts) == 0;
    if (!*path || strcmp(path, "-") == 0 || (*exists && !S_ISREG(facts.st_mode))) {
        cli_error("cannot record to '%s': it is not a regular file", path);
        cli_fix("name a file, such as app.cameo");
        return false;
    }
    if (ends_with(path, ".html")) {
        cli_error("-o names the recording, and %s looks like a page", path);
        cli_fix("use -o NAME.cameo: its page is written to NAME.html");
        return false;
    }
    const report_format *format = report_format_for_path(path);
    if (format) {
        cli_warning("%s will hold a recording, whatever its extension", path);
        cli_fix("for the %s format, record to NAME.cameo and give that to `cameo report`",
                format->name);
    }
    return true;
}

bool record_files_open(record_files *files, const char *path)
{
    *files = (record_files){.main_fd = -1};
    bool exists = false;
    char dated[64];
    if (!path) {
        time_t now = time(NULL);
        (void)strftime(dated, sizeof dated, "profile-%Y%m%d-%H%M%S.cameo", localtime(&now));
        path = dated;
    } else if (!check_path(path, &exists)) {
        return false;
    }

    // A link is followed, so that the new file is made beside the one that it is to replace.
    struct stat link;
    if (exists && lstat(path, &link) == 0)
        files->replaces = S_ISLNK(link.st_mode) ? realpath(path, NULL) : cli_copy(path);
    files->main_fd = add_file(files, files->replaces ? files->replaces : path, getpid());
    if (files->main_fd < 0)
        free(files->replaces);
    return files->main_fd >= 0;
}

int record_files_take(record_files *files, size_t index, int pid)
{
    if (index > 0)
        return add_file(files, files->replaces ? files->replaces : files->files[0].path, pid);
    int fd = files->main_fd;
    files->main_fd = -1;
    files->files[0].pid = pid;
    return fd;
}

void record_files_mark_started(record_files *files, size_t index)
{
    record_file *file = &files->files[index];
    file->started = true;
    if (index > 0 || !files->replaces)
        return;
    if (rename(file->path, files->replaces) == 0) {
        free(file->path);
        file->path = files->replaces;
    } else {
        cli_warning("cannot replace %s: %s", files->replaces, strerror(errno));
        free(files->replaces);
    }
    files->replaces = NULL;
}

void record_files_mark_ended(record_files *files, size_t index)
{
    files->files[index].end_ns = cli_now_ns();
}

// A child that crashed some time before the signal came is still told as cut short.
static bool ended_with_the_program(const record_file *file, uint64_t now_ns)
{
    const uint64_t moment_ns = UINT64_C(2000000000);
    return now_ns - file->end_ns < moment_ns;
}

static char *page_beside(const char *path)
{
    size_t stem = strlen(path) - (ends_with(path, ".cameo") ? strlen(".cameo") : 0);
    return cli_format("%.*s.html", (int)stem, path);
}

static bool finish_file(const record_file *file, bool is_main, bool with_page)
{
    char *page = with_page ? page_beside(file->path) : NULL;
    report_error error;
    if (is_main)
        (void)fputc('\n', stderr);
    report_outcome outcome = report_finish(file->path, page, is_main ? stderr : NULL, &error);
    if (is_main)
        (void)fputc('\n', stderr);

    if (outcome == REPORT_UNREADABLE)
        cli_report_failure(&error);
    else if (outcome == REPORT_FINISHED && page)
        cli_note("recorded process %d in %s; its flame graph is %s", file->pid, file->path, page);
    else
        cli_note("recorded process %d in %s", file->pid, file->path);
    if (outcome == REPORT_PAGE_FAILED) {
        cli_error("%s", error.text);
        cli_fix("the recording is saved; write its page elsewhere with "
                "`cameo report %s -o PAGE.html`",
                file->path);
    }
    free(page);
    return outcome == REPORT_FINISHED;
}

bool record_files_finish(const record_files *files, bool with_pages)
{
    bool ok = true, was_told_to_end = cli_watch_was_told_to_end();
    uint64_t now_ns = cli_now_ns();
    for (const record_file *file = files->files; file < files->files + files->count; file++) {
        if (!file->started)
            continue;
        if (was_told_to_end && ended_with_the_program(file, now_ns))
            report_mark_interrupted(file->path);
        ok &= finish_file(file, file == files->files, with_pages);
    }
    return ok;
}

void record_files_close(record_files *files)
{
    if (files->main_fd >= 0)
        close(files->main_fd);
    for (size_t i = 0; i < files->count; i++) {
        if (!files->files[i].started)
            unlink(files->files[i].path);
        free(files->files[i].path);
    }
    free(files->files);
    free(files->replaces);
}
