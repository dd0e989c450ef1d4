// Writes a file for each interval, and removes the oldest. The folder is the list of the files, so
// a program that is restarted again and again fills it no further.
#include "cli/record/rotation.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "recording/reader.h"
#include "report/output/file_kind.h"
#include "report/output/finalize.h"
#include "report/output/output.h"
#include "util/command/file.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/text_pool.h"
#include "util/command_line.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char extension[] = ".cameo";
// What follows the stem, up to the pid. It is UTC, so that the names always sort by age.
static const char time_pattern[] = ".00000000T000000.000Z.";

typedef struct rotated_file {
    char *name;
    const char *program; // in the rotation's pool; NULL if the file is no finished recording
} rotated_file;

typedef struct {
    text_pool *text;
    uint64_t start_time;
    const char *program; // NULL if the recording does not say
} process_info;

bool record_rotation_open(record_rotation *rotation, const char *path, size_t keep)
{
    bool is_given = path != NULL;
    path = is_given ? path : "profile";
    const char *stem = str_keep(
        str_prefix(path, strlen(path) - (str_ends_with(path, extension) ? strlen(extension) : 0)));
    struct stat status;
    bool has_name = *cli_file_name(stem);
    bool is_folder = has_name && is_given && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    stem = is_folder ? str_permanent("%s/profile", path)
                     : str_permanent("%s%s", stem, has_name ? "" : "profile");
    const char *folder = str_permanent("%.*s.", (int)(cli_file_name(stem) - stem), stem);
    *rotation = (record_rotation){stem, folder, keep, .text = text_pool_new()};
    return access(folder, R_OK | W_OK | X_OK) == 0 ||
           cli_fail("name a file in a folder that you can write to, with -o",
                    "cannot keep recordings beside %s: %s", path, strerror(errno));
}

static bool has_our_name(const char *name, const char *stem)
{
    if (!str_starts_with(name, stem))
        return false;
    name += strlen(stem);
    for (const char *pattern = time_pattern; *pattern; pattern++, name++) {
        if (*pattern == '0' ? *name < '0' || *name > '9' : *name != *pattern)
            return false;
    }
    size_t digits = strspn(name, "0123456789");
    return digits > 0 && strcmp(name + digits, extension) == 0;
}

static void read_process(void *context, const recording_record *record)
{
    process_info *info = context;
    char name[PROGRAM_TEXT_SIZE];
    info->start_time = record->process.start_time;
    info->program = text_intern(info->text, program_name(record->process.command, name));
}

static process_info read_process_info(const record_rotation *rotation, byte_range recording)
{
    process_info info = {.text = rotation->text};
    recording_read(recording.data, recording.size, RECORDING_TYPE_BIT(RECORDING_PROCESS),
                   read_process, &info);
    return info;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const rotated_file *)a)->name, ((const rotated_file *)b)->name);
}

// Each file is read only once.
static const char *program_of(const record_rotation *rotation, char *name)
{
    const rotated_file *known = memory_floor(&(rotated_file){.name = name}, rotation->files,
                                             rotation->file_count, sizeof *known, by_name);
    if (known && strcmp(known->name, name) == 0)
        return known->program;
    char *path = str_format("%s/%s", rotation->folder, name);
    struct stat status;
    byte_range file = {0};
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        file_kind_at(path) == FILE_KIND_RECORDING)
        file = file_map(path);
    const char *program = NULL;
    if (file.data && recording_identify(file.data, file.size) == RECORDING_READABLE)
        program = read_process_info(rotation, file).program;
    file_unmap(file);
    free(path);
    return program;
}

static void free_files(record_rotation *rotation)
{
    for (size_t i = 0; i < rotation->file_count; i++)
        free(rotation->files[i].name);
    free(rotation->files);
}

static void list_files(record_rotation *rotation, DIR *listing)
{
    rotated_file *files = NULL;
    size_t count = 0;
    for (struct dirent *entry; (entry = readdir(listing));) {
        if (has_our_name(entry->d_name, cli_file_name(rotation->stem)))
            APPEND(files, count,
                   (rotated_file){str_copy(entry->d_name), program_of(rotation, entry->d_name)});
    }
    memory_sort(files, count, sizeof *files, by_name);
    free_files(rotation);
    rotation->files = files;
    rotation->file_count = count;
}

static bool has_recorded(const record_rotation *rotation, const char *program)
{
    for (size_t i = 0; i < rotation->program_count; i++)
        if (rotation->programs[i] == program)
            return true;
    return false;
}

// `newest` stays whatever its name, since the clock may have been set back.
static void remove_oldest(record_rotation *rotation, const char *newest)
{
    DIR *listing = opendir(rotation->folder);
    if (!listing)
        return;
    list_files(rotation, listing);
    for (size_t i = rotation->file_count, kept = 1; i-- > 0;) {
        const rotated_file *file = &rotation->files[i];
        if (has_recorded(rotation, file->program) &&
            strcmp(file->name, cli_file_name(newest)) != 0 && ++kept > rotation->keep)
            unlinkat(dirfd(listing), file->name, 0);
    }
    closedir(listing);
}

static char *path_for(const record_rotation *rotation, uint64_t start, int pid)
{
    time_t seconds = (time_t)(start / 1000000000);
    struct tm parts;
    char date[32];
    (void)strftime(date, sizeof date, "%Y%m%dT%H%M%S", gmtime_r(&seconds, &parts));
    return str_format("%s.%s.%03dZ.%d%s", rotation->stem, date, (int)(start / 1000000 % 1000), pid,
                      extension);
}

// The file takes its name only once it has its native names too, for whoever is watching for it.
static bool write_file(const char *path, byte_range recording, report_error *error)
{
    report_output output;
    if (!report_output_replace(&output, path, error))
        return false;
    (void)fwrite(recording.data, 1, recording.size, output.file);
    if (fflush(output.file) == 0)
        report_finalize(output.temporary, NULL, (report_view){0}, NULL, error);
    return report_output_close(&output, error);
}

void record_rotation_add(record_rotation *rotation, byte_range recording, int pid)
{
    process_info info = read_process_info(rotation, recording);
    if (info.program && !has_recorded(rotation, info.program))
        APPEND(rotation->programs, rotation->program_count, info.program);
    char *path = path_for(rotation, info.start_time, pid);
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
    free_files(rotation);
    if (rotation->text)
        text_pool_free(rotation->text);
    free((void *)rotation->programs);
}
