// ReadyToRun images. A composite one holds the code of many assemblies and is no module itself, so
// the runtime never says where it is: it is found in /proc/self/maps.
#include "agent/code/images.h"

#include "agent/code/index.h"
#include "agent/code/pe.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RECENT_MAPPINGS = 8, // between an image's headers and its code
    IMAGE_ALIGNMENT = 16,
};

static pthread_mutex_t owner_mutex = PTHREAD_MUTEX_INITIALIZER;
static char last_owner[sizeof(pe_ready_to_run){0}.owner];

static bool is_known_image(uintptr_t address)
{
    unsigned ticket = code_index_enter();
    const code_entry *entry = code_index_find(address);
    bool known = entry && entry->kind == CODE_IMAGE;
    code_index_leave(ticket);
    return known;
}

static bool read_image(uintptr_t base, pe_ready_to_run *code)
{
    pe_image image;
    return pe_open(&image, base, false) && pe_read_ready_to_run(&image, code);
}

static void add_code(const pe_ready_to_run *code)
{
    if (code->functions.row_count == 0 || is_known_image(code->start))
        return;
    code_entry *entry = code_entry_new(CODE_IMAGE, code->start, code->end - code->start, 0);
    if (entry) {
        entry->functions = code->functions;
        code_index_add(entry);
    }
}

// In a single-file program, an image starts part-way into a page.
static bool add_image_from_page(uintptr_t page, uintptr_t code_start, uintptr_t code_end)
{
    size_t page_size = (size_t)getpagesize();
    char bytes[1024];
    for (size_t at = 0; at < page_size; at += IMAGE_ALIGNMENT) {
        if (at % sizeof bytes == 0 && !memory_read(page + at, bytes, sizeof bytes))
            return false;
        pe_ready_to_run code;
        if (memcmp(bytes + at % sizeof bytes, "MZ", 2) == 0 && read_image(page + at, &code) &&
            code.start < code_end && code.end > code_start) {
            add_code(&code);
            return true;
        }
    }
    return false;
}

static void add_composite_images(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return;
    uintptr_t recent[RECENT_MAPPINGS] = {0};
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, maps) > 0) {
        char *rest = NULL;
        uintptr_t start = strtoull(line, &rest, 16);
        uintptr_t end = strtoull(rest + 1, &rest, 16);
        // Private mappings only: that leaves out devices, and the JIT's own code.
        if (strlen(rest) < 5 || rest[1] != 'r' || rest[4] != 'p')
            continue;
        memmove(recent + 1, recent, sizeof recent - sizeof *recent);
        recent[0] = start;
        if (rest[3] != 'x' || is_known_image(start + (end - start) / 2))
            continue;
        for (size_t i = 0; i < RECENT_MAPPINGS; i++)
            if (add_image_from_page(recent[i], start, end))
                break;
    }
    free(line);
    (void)fclose(maps);
}

void images_add(uintptr_t base)
{
    pe_ready_to_run code;
    if (!read_image(base, &code))
        return;
    add_code(&code);
    if (code.owner[0] == '\0')
        return;
    pthread_mutex_lock(&owner_mutex);
    if (strcmp(code.owner, last_owner) != 0)
        add_composite_images();
    memcpy(last_owner, code.owner, sizeof last_owner);
    pthread_mutex_unlock(&owner_mutex);
}

void images_forget(void)
{
    pthread_mutex_lock(&owner_mutex);
    last_owner[0] = '\0';
    pthread_mutex_unlock(&owner_mutex);
}
