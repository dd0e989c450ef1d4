// Reads a recording's file, and refuses what is not one.
#include "report/model/profile.h"

#include "recording/reader.h"
#include "report/load/load.h"
#include "util/command/memory.h"
#include "util/command/text.h"
#include "util/command/user_file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *cause, *fix;
} refusals[] = {
    [RECORDING_EMPTY] = {"is empty", "make a recording with `cameo record`"},
    [RECORDING_FOREIGN] = {"is not a cameo recording",
                           "give the .cameo file that `cameo record` wrote"},
    [RECORDING_NEWER] = {"is in a newer format than this cameo can read", "update cameo"},
};

bool report_fail(report_error *error, const char *fix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    error->fix = fix;
    return false;
}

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
        p = profile_from_bytes((recording_bytes){data, size}, path, options);
    if (p && options->managed)
        profile_keep_managed(p);
    if (file)
        fclose(file);
    free(data);
    return p;
}

void profile_free(profile *p)
{
    if (!p)
        return;
    for (int event = 0; event < RECORDING_EVENT_COUNT; event++)
        if (event != RECORDING_EVENT_LIVE) // whose samples are a snapshot's
            free(p->events[event].samples);
    for (size_t i = 0; i < p->snapshot_count; i++)
        free(p->snapshots[i].samples);
    free(p->snapshots);
    free(p->spans);
    free(p->stacks);
    free(p->frames);
    free(p->functions);
    free(p->mappings);
    free(p->threads);
    free(p->losses);
    free(p->notes);
    free((void *)p->warnings);
    free(p->found_symbols);
    free(p->found_lines);
    for (size_t i = 0; i < p->document_count; i++)
        free((void *)p->documents[i].embedded.data);
    free(p->documents);
    text_pool_free(p->text);
    free(p);
}

recording_event profile_default_event(const profile *p)
{
    for (int event = RECORDING_EVENT_CPU; event < RECORDING_EVENT_COUNT; event++)
        if (p->events[event].recorded)
            return (recording_event)event;
    return RECORDING_EVENT_CPU;
}
