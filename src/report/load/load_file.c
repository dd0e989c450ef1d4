// Reads a recording's file, and refuses what is not one.
#include "report/load/load.h"

#include "recording/reader.h"
#include "util/command/memory.h"
#include "util/command/user_file.h"

#include <errno.h>
#include <stdlib.h>

static const struct {
    const char *cause, *fix;
} refusals[] = {
    [RECORDING_EMPTY] = {"is empty", "make a recording with `cameo record`"},
    [RECORDING_FOREIGN] = {"is not a cameo recording",
                           "give the .cameo file that `cameo record` wrote"},
    [RECORDING_NEWER] = {"is in a newer format than this cameo can read", "update cameo"},
};

// The file is copied, not mapped, since its agent may yet cut it back. It may also be a pipe.
static recording_identity read_recording(FILE *file, uint8_t **data, size_t *size)
{
    size_t capacity = 1 << 16;
    *data = memory_new(capacity, 1);
    *size = fread(*data, 1, RECORDING_HEADER_SIZE, file);
    recording_identity identity = recording_identify(*data, *size);
    while (identity == RECORDING_READABLE) {
        *size += fread(*data + *size, 1, capacity - *size, file);
        if (*size < capacity)
            break;
        capacity *= 2;
        *data = memory_resize(*data, capacity, 1);
    }
    return identity;
}

static bool read_file(const char *path, byte_range *bytes, report_error *error)
{
    uint8_t *data = NULL;
    FILE *file = user_file_read(path);
    recording_identity identity =
        file ? read_recording(file, &data, &bytes->size) : RECORDING_EMPTY;
    bool failed = !file || ferror(file);
    if (failed)
        report_fail(error, refusals[RECORDING_FOREIGN].fix, "cannot read %s: %s", path,
                    user_file_error(errno));
    else if (identity != RECORDING_READABLE)
        report_fail(error, refusals[identity].fix, "%s %s", path, refusals[identity].cause);
    if (file)
        fclose(file);
    bytes->data = data;
    return !failed && identity == RECORDING_READABLE;
}

profile *profile_from_bytes(byte_range recording, const char *path, const profile_options *options)
{
    recording.data = memcpy(memory_new(recording.size, 1), recording.data, recording.size);
    return profile_take_bytes(recording, path, options);
}

static profile *load(byte_range recording, const char *path, const profile_options *options,
                     report_error *error)
{
    profile *p = profile_take_bytes(recording, path, options);
    if (p->heap.fault) {
        report_fail(error, "take another with `cameo heap`; part of a heap would give wrong sizes",
                    "the heap snapshot in %s %s", path, p->heap.fault);
        profile_free(p);
        return NULL;
    }
    if (options->managed)
        profile_keep_managed(p);
    if (options->by && !options->interactive)
        profile_add_roots(p, options->by);
    return p;
}

bool profile_load_alike(const char *const *paths, size_t count, const profile_options *options,
                        profile **profiles, report_error *error)
{
    byte_range *files = memory_new(count, sizeof *files);
    profile_options alike = *options;
    bool is_read = true;
    for (size_t i = 0; i < count && is_read; i++) {
        is_read = read_file(paths[i], &files[i], error);
        alike.physical |= is_read && !recording_has_awaiters(files[i].data);
    }
    size_t loaded = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_read) {
            profiles[loaded++] = load(files[i], paths[i], &alike, error);
            is_read = profiles[i] != NULL;
        } else {
            free((void *)files[i].data);
        }
    }
    while (!is_read && loaded--) {
        profile_free(profiles[loaded]);
        profiles[loaded] = NULL;
    }
    free(files);
    return is_read;
}

profile *profile_load(const char *path, const profile_options *options, report_error *error)
{
    profile *p = NULL;
    profile_load_alike(&path, 1, options, &p, error);
    return p;
}
