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

profile *profile_load(const char *path, const profile_options *options, report_error *error)
{
    uint8_t *data = NULL;
    size_t size = 0;
    FILE *file = user_file_read(path);
    recording_identity identity = file ? read_recording(file, &data, &size) : RECORDING_EMPTY;
    profile *p = NULL;
    if (!file || ferror(file))
        report_fail(error, refusals[RECORDING_FOREIGN].fix, "cannot read %s: %s", path,
                    user_file_error(errno));
    else if (identity != RECORDING_READABLE)
        report_fail(error, refusals[identity].fix, "%s %s", path, refusals[identity].cause);
    else
        p = profile_from_bytes((byte_range){data, size}, path, options);
    if (p && options->managed)
        profile_keep_managed(p);
    if (p && options->by && !options->interactive)
        profile_add_roots(p, options->by);
    if (file)
        fclose(file);
    free(data);
    return p;
}
