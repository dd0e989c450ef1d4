// The files of one `cameo record` or `cameo heap`: a recording for each process, and a page beside
// each.
#ifndef CAMEO_CLI_RECORD_FILES_H
#define CAMEO_CLI_RECORD_FILES_H

#include "report/output/finalize.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct record_file {
    const char *path;
    int pid;
    bool started;
    uint64_t end_ns; ///< When its agent closed it, by cli_now_ns.
} record_file;

typedef struct record_files {
    record_file *files; ///< The main one first.
    size_t count;
    int main_fd; ///< Keeps the main file marked as in use until it is complete.
    const char
        *replaces; ///< The name that the main file takes once its recording has started, or NULL.
} record_files;

/// Makes the main file now, so that a bad path is found before the program runs. An earlier file at
/// `path` must be empty or a finished recording, and stays until the new one has started. A NULL
/// `path` means a new name from `stem` and the time of day. Explains a failure. Close `files`
/// either way.
bool record_files_open(record_files *files, const char *path, const char *stem);

/// The descriptor for the `index`th process, which the caller closes. Explains a failure.
int record_files_take(record_files *files, size_t index, int pid);

void record_files_mark_started(record_files *files, size_t index);
void record_files_mark_ended(record_files *files, size_t index);

/// Completes each recording, prints the main one's summary, and says where everything is. Explains
/// a failure.
bool record_files_finish(const record_files *files, bool with_pages, report_view view);

/// Removes the files in which no recording started.
void record_files_close(record_files *files);

#endif
