// rotation.h on Linux. The folder is the only list of the files, so a program that is
// restarted again and again fills it no further.
#include "cli/record/rotation.h"

#include "cli/base/memory.h"
#include "cli/base/message.h"
#include "cli/base/system.h"
#include "recording/reader.h"
#include "report/finish.h"
#include "report/memory.h"
#include "report/output.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char extension[] = ".cameo";
// What follows the stem, up to the pid. It is UTC, so that the names always sort by age.
static const char time_shape[] = ".00000000T000000.000Z.";

static char *folder_of(const char *stem)
{
    return cli_format("%.*s.", (int)(cli_file_name(stem) - stem), stem);
}

bool record_rotation_open(record_rotation *rotation, const char *path, size_t keep)
{
    bool is_given = path != NULL;
    path = is_given ? path : "profile";
    const char *dot = strrchr(path, '.');
    size_t length = dot && strcmp(dot, extension) == 0 ? (size_t)(dot - path) : strlen(path);
    char *stem = cli_format("%.*s", (int)length, path);
    struct stat facts;
    bool has_name = *cli_file_name(stem);
    bool is_folder = has_name && is_given && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
    *rotation =
        (record_rotation){.stem = is_folder ? cli_format("%s/profile", path)
                                            : cli_format("%s%s", stem, has_name ? "" : "profile"),
                          .keep = keep};
    free(stem);
    char *folder = folder_of(rotation->stem);
    bool is_usable = access(folder, R_OK | W_OK | X_OK) == 0;
    if (!is_usable) {
        cli_error("cannot keep recordings beside %s: %s", path, strerror(errno));
        cli_fix("name a file in a folder that you can write to, with -o");
        record_rotation_close(rotation);
    }
    free(folder);
    return is_usable;
}

static bool is_one_of_ours(const char *name, const char *stem)
{
    if (strncmp(name, stem, strlen(stem)) != 0)
        return false;
    name += strlen(stem);
    for (const char *shape = time_shape; *shape; shape++, name++) {
        if (*shape == '0' ? *name < '0' || *name > '9' : *name != *shape)
            return false;
    }
    size_t digits = strspn(name, "0123456789");
    return digits > 0 && strcmp(name + digits, extension) == 0;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// `newest` stays whatever its name, since the clock may have been set back.
static void remove_oldest(const record_rotation *rotation, const char *newest)
{
    char *folder = folder_of(rotation->stem);
    DIR *listing = opendir(folder);
    free(folder);
    if (!listing)
        return;
    char **names = NULL;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (is_one_of_ours(entry->d_name, cli_file_name(rotation->stem)) &&
            strcmp(entry->d_name, cli_file_name(newest)) != 0)
            APPEND(names, count, cli_copy(entry->d_name));
    }
    memory_sort((void *)names, count, sizeof *names, by_name);
    for (size_t i = 0; i < count; i++) {
        if (count - i >= rotation->keep)
            unlinkat(dirfd(listing), names[i], 0);
        free(names[i]);
    }
    free((void *)names);
    closedir(listing);
}

static void read_start_time(void *context, const recording_record *record)
{
    *(uint64_t *)context = record->process.start_time;
}

static char *path_for(const record_rotation *rotation, recording_bytes recording, int pid)
{
    uint64_t start = 0;
    recording_read(recording.data, recording.size, RECORDING_TYPE_BIT(RECORDING_PROCESS),
                   read_start_time, &start);
    time_t seconds = (time_t)(start / 1000000000);
    struct tm parts;
    char date[32];
    (void)strftime(date, sizeof date, "%Y%m%dT%H%M%S", gmtime_r(&seconds, &parts));
    return cli_format("%s.%s.%03dZ.%d%s", rotation->stem, date, (int)(start / 1000000 % 1000), pid,
                      extension);
}

// The file takes its name only once it has its native names too, for whoever is watching for it.
static bool write_file(const char *path, recording_bytes recording, report_error *error)
{
    report_output output;
    if (!report_output_replace(&output, path, error))
        return false;
    (void)fwrite(recording.data, 1, recording.size, output.file);
    if (fflush(output.file) == 0)
        report_finish(output.draft, NULL, NULL, error);
    return report_output_close(&output, error);
}

void record_rotation_add(record_rotation *rotation, recording_bytes recording, int pid)
{
    char *path = path_for(rotation, recording, pid);
    report_error error;
    bool is_written = write_file(path, recording, &error);
    if (is_written) {
        remove_oldest(rotation, path);
    } else if (!rotation->is_failing) {
        cli_warning("%s", error.text);
        cli_fix("make room, or lower --rotate; until then intervals are lost, and counted");
    }
    rotation->written += is_written;
    rotation->failed += !is_written;
    rotation->is_failing = !is_written;
    free(path);
}

bool record_rotation_finish(const record_rotation *rotation)
{
    if (rotation->failed)
        cli_warning("intervals that could not be written: %zu", rotation->failed);
    if (rotation->written)
        cli_note("wrote %zu recording%s as %s.*%s, of which at most %zu stay%s", rotation->written,
                 rotation->written == 1 ? "" : "s", rotation->stem, extension, rotation->keep,
                 rotation->keep == 1 ? "s" : "");
    return rotation->written || !rotation->failed;
}

void record_rotation_close(record_rotation *rotation)
{
    free(rotation->stem);
    rotation->stem = NULL;
}
