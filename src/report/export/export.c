// Walks stacks, names tracks and escapes frames for the exports and the page.
#include "report/export/export.h"

#include "util/command/memory.h"
#include "util/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_THREAD_NAME = 140 // leaves room in a track's name for the id and the stride
};

size_t export_depth(const profile *p, uint32_t stack)
{
    size_t depth = 0;
    for (; stack != 0; stack = p->stacks[stack].parent)
        depth++;
    return depth;
}

void export_find_path(const profile *p, uint32_t stack, export_path *path)
{
    path->depth = export_depth(p, stack);
    if (path->depth > path->capacity) {
        path->capacity = 2 * path->depth;
        path->functions = memory_resize(path->functions, path->capacity, sizeof *path->functions);
    }
    for (size_t depth = path->depth; depth > 0; stack = p->stacks[stack].parent)
        path->functions[--depth] = profile_leaf(p, stack);
}

uint32_t *export_rank_stacks(const profile *p)
{
    // For each stack, first the number of its descendants, then the last rank given out under it.
    uint32_t *last = memory_new(p->stack_count, sizeof *last);
    uint32_t *rank = memory_new(p->stack_count, sizeof *rank);
    for (size_t i = p->stack_count - 1; i > 0; i--)
        last[p->stacks[i].parent] += last[i] + 1;
    last[0] = 0;
    for (size_t i = 1; i < p->stack_count; i++) {
        uint32_t *of_parent = &last[p->stacks[i].parent];
        rank[i] = *of_parent + 1;
        *of_parent = rank[i] + last[i];
        last[i] = rank[i];
    }
    free(last);
    return rank;
}

export_track_name export_thread_name(const profile *p, uint32_t thread)
{
    export_track_name track;
    const char *name = *p->threads[thread].name ? p->threads[thread].name : "Thread";
    size_t length = utf8_whole_length(name, MAX_THREAD_NAME);
    snprintf(track.text, sizeof track.text, "%.*s (%u)", (int)length, name, p->threads[thread].tid);
    return track;
}

export_track_name export_downsampled_name(const char *name, size_t stride)
{
    export_track_name track;
    snprintf(track.text, sizeof track.text, stride > 1 ? "%s, 1 sample in %zu" : "%s", name,
             stride);
    return track;
}

const char *export_title(const profile *p)
{
    return *p->process.command ? p->process.command : p->path;
}

char *export_put_frame(char *to, const char *name)
{
    static const char semicolon[] = "\\x3b";
    for (;; name++) {
        size_t plain = strcspn(name, ";");
        to = (char *)memcpy(to, name, plain) + plain;
        name += plain;
        if (!*name)
            break;
        to = (char *)memcpy(to, semicolon, sizeof semicolon - 1) + sizeof semicolon - 1;
    }
    *to = ';';
    return to + 1;
}
