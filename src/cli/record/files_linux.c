// Names, creates and completes the recordings and pages of one `cameo record`.
#include "cli/record/files.h"

#include "cli/base/message.h"
#include "cli/base/report_options.h"
#include "cli/base/system.h"
#include "cli/load/watch.h"
#include "recording/create.h"
#include "report/output/file_kind.h"
#include "report/output/finalize.h"
#include "report/output/format.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/user_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int add_file(record_files *files, const char *path, int pid)
{
    char chosen[RECORDING_PATH_SIZE];
    int fd = recording_create(path, pid, chosen);
    if (fd < 0) {
        cli_error("cannot create %s: %s", path, strerror(errno));
        cli_fix("name a file in a folder that you can write to, with -o");
        return -1;
    }
    APPEND(files->files, files->count,
           (record_file){.path = str_keep(str_copy(chosen)), .pid = pid});
    return fd;
}

static bool may_replace(file_kind kind)
{
    return kind == FILE_KIND_NONE || kind == FILE_KIND_RECORDING;
}

static bool check_path(const char *path, bool *exists)
{
    struct stat status;
    *exists = stat(path, &status) == 0;
    if (!*path || strcmp(path, "-") == 0 || (*exists && !S_ISREG(status.st_mode)))
        return cli_fail("name a file, such as app.cameo",
                        "cannot record to '%s': it is not a regular file", path);
    if (str_ends_with(path, ".html"))
        return cli_fail("use -o NAME.cameo: its page is written to NAME.html",
                        "-o names the recording, and %s looks like a page", path);
    file_kind kind = file_kind_at(path);
    if (!may_replace(kind))
        return cli_fail("give -o another name, such as app.cameo, or remove that file first",
                        "will not replace %s: it %s", path, file_kind_phrase(kind));
    const report_format *format = report_format_for_path(path);
    if (format) {
        cli_warning("%s will hold a recording, whatever its extension", path);
        cli_fix("for the %s format, record to NAME.cameo and give that to `cameo report`",
                format->name);
    }
    return true;
}

bool record_files_open(record_files *files, const char *path, const char *stem)
{
    *files = (record_files){.main_fd = -1};
    bool exists = false;
    char dated[64];
    if (!path) {
        time_t now = time(NULL);
        (void)strftime(dated, sizeof dated, "%Y%m%d-%H%M%S", localtime(&now));
        path = str_permanent("%s-%s.cameo", stem, dated);
    } else if (!check_path(path, &exists)) {
        return false;
    }

    // A link is followed, so that the new file is made beside the one that it is to replace.
    if (exists)
        files->replaces = str_keep(user_file_follow(path));
    files->main_fd = add_file(files, files->replaces ? files->replaces : path, getpid());
    return files->main_fd >= 0;
}

int record_files_take(record_files *files, size_t index, int pid)
{
    if (index > 0)
        return add_file(files, files->replaces ? files->replaces : files->files[0].path, pid);
    files->files[0].pid = pid;
    int fd = fcntl(files->main_fd, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        cli_fail("raise `ulimit -n`", "cannot pass %s to the agent: %s", files->files[0].path,
                 strerror(errno));
    return fd;
}

void record_files_mark_started(record_files *files, size_t index)
{
    record_file *file = &files->files[index];
    file->started = true;
    if (index > 0 || !files->replaces)
        return;
    // A build may have run since the first check.
    file_kind kind = file_kind_at(files->replaces);
    if (!may_replace(kind))
        cli_warning("will not replace %s: it %s", files->replaces, file_kind_phrase(kind));
    else if (rename(file->path, files->replaces) == 0)
        file->path = files->replaces;
    else
        cli_warning("cannot replace %s: %s", files->replaces, strerror(errno));
    files->replaces = NULL;
}

void record_files_mark_ended(record_files *files, size_t index)
{
    files->files[index].end_ns = cli_now_ns();
}

// A child that crashed some time before the signal came is still reported as cut short.
static bool ended_with_the_program(const record_file *file, uint64_t now_ns)
{
    const uint64_t margin_ns = UINT64_C(2000000000);
    return now_ns - file->end_ns < margin_ns;
}

// NAME.html; or NAME.cameo.html, if the first is taken by anything but a page.
static const char *page_beside(const char *path)
{
    size_t stem = strlen(path) - (str_ends_with(path, ".cameo") ? strlen(".cameo") : 0);
    const char *page = str_permanent("%.*s.html", (int)stem, path);
    file_kind kind = file_kind_at(page);
    struct stat status;
    bool is_broken_link = stat(page, &status) != 0 && lstat(page, &status) == 0;
    if (!is_broken_link && (kind == FILE_KIND_NONE || kind == FILE_KIND_PAGE))
        return page;
    cli_note("%s is not one of cameo's pages, so it is left as it is", page);
    return str_permanent("%.*s.cameo.html", (int)stem, path);
}

static bool finalize_file(const record_files *files, const record_file *file, bool with_page,
                          report_view view)
{
    bool is_main = file == files->files;
    const char *page = with_page ? page_beside(file->path) : NULL;
    report_error error;
    view.pid = file->pid;
    if (is_main)
        (void)fputc('\n', stderr);
    report_outcome outcome =
        report_finalize(file->path, page, view, is_main ? stderr : NULL, &error);
    if (is_main) {
        recording_mark_finished(files->main_fd); // after -d, the program may run on for days
        (void)fputc('\n', stderr);
    }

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
    return outcome == REPORT_FINISHED;
}

bool record_files_finish(const record_files *files, bool with_pages, report_view view)
{
    bool ok = true, ended_by_signal = cli_watch_ended_by_signal();
    uint64_t now_ns = cli_now_ns();
    for (const record_file *file = files->files; file < files->files + files->count; file++) {
        if (!file->started)
            continue;
        if (ended_by_signal && ended_with_the_program(file, now_ns))
            report_mark_interrupted(file->path);
        ok &= finalize_file(files, file, with_pages, view);
    }
    return ok;
}

void record_files_close(record_files *files)
{
    if (files->main_fd >= 0)
        close(files->main_fd);
    for (size_t i = 0; i < files->count; i++)
        if (!files->files[i].started)
            unlink(files->files[i].path);
    free(files->files);
}
