#include "report/export.h"

#include "report/memory.h"
#include "report/summary.h"

#include <stdlib.h>
#include <string.h>

static int by_thread_then_time(const void *left, const void *right)
{
    const profile_sample *a = left, *b = right;
    if (a->thread != b->thread)
        return a->thread < b->thread ? -1 : 1;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->stack > b->stack) - (a->stack < b->stack);
}

profile_sample *export_samples_by_thread(const profile_event *event)
{
    profile_sample *samples = memory_new(event->sample_count, sizeof *samples);
    for (size_t i = 0; i < event->sample_count; i++)
        samples[i] = event->samples[i];
    qsort(samples, event->sample_count, sizeof *samples, by_thread_then_time);
    return samples;
}

size_t export_thread_run(const profile_sample *samples, size_t count)
{
    size_t run = 0;
    while (run < count && samples[run].thread == samples[0].thread)
        run++;
    return run;
}

void export_find_path(const profile *p, uint32_t stack, export_path *path)
{
    path->depth = 0;
    for (uint32_t at = stack; at != 0; at = p->stacks[at].parent)
        path->depth++;
    if (path->depth > path->capacity) {
        path->capacity = 2 * path->depth;
        path->functions = memory_resize(path->functions, path->capacity, sizeof *path->functions);
    }
    for (size_t depth = path->depth; depth > 0; stack = p->stacks[stack].parent)
        path->functions[--depth] = profile_leaf(p, stack);
}

char *export_caveats(const profile *p, recording_event event)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = memory_check(open_memstream(&text, &size));
    report_write_caveats(stream, p, event);
    if (fclose(stream) != 0)
        memory_check(NULL);
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\n')
            text[i] = '\0';
    return text;
}

export_label export_thread_label(const profile *p, uint32_t thread)
{
    export_label label;
    const char *name = *p->threads[thread].name ? p->threads[thread].name : "Thread";
    size_t length = strnlen(name, sizeof label.text - sizeof " (4294967295)");
    while (((unsigned char)name[length] & 0xC0) == 0x80) // inside a character
        length--;
    snprintf(label.text, sizeof label.text, "%.*s (%u)", (int)length, name, p->threads[thread].tid);
    return label;
}

const char *export_title(const profile *p)
{
    return *p->process.command ? p->process.command : p->path;
}
