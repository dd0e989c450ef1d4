// Adds ReadyToRun images to the index. A composite one holds the code of many assemblies and is no
// module itself, so the runtime never says where it is: it is found among the process's mappings.
#include "agent/code/images.h"

#include "agent/code/mappings.h"
#include "agent/code/ready_to_run.h"
#include "agent/unwind/code_index.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    RECENT_MAPPINGS = 8, // between an image's headers and its code
    IMAGE_ALIGNMENT = 16,
};

static pthread_mutex_t owner_mutex = PTHREAD_MUTEX_INITIALIZER;
static char last_owner[sizeof(ready_to_run_code){0}.owner];

static bool is_known_image(uintptr_t address)
{
    unsigned ticket = code_index_enter();
    const code_entry *entry = code_index_find(address);
    bool known = entry && entry->kind == CODE_IMAGE;
    code_index_leave(ticket);
    return known;
}

static void add_code(const ready_to_run_code *code)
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
        ready_to_run_code code;
        if (memcmp(bytes + at % sizeof bytes, "MZ", 2) == 0 &&
            ready_to_run_read(page + at, false, &code) && code.start < code_end &&
            code.end > code_start) {
            // Any other may be a collectible assembly's, and walks read an image's tables in place.
            if (code.is_composite)
                add_code(&code);
            return true;
        }
    }
    return false;
}

// `context` holds the starts of the latest mappings, the last first.
static void try_mapping(const mapping *m, void *context)
{
    if (!m->may_hold_image)
        return;
    uintptr_t *recent = context;
    memmove(recent + 1, recent, (RECENT_MAPPINGS - 1) * sizeof *recent);
    recent[0] = m->start;
    if (!m->executable || is_known_image(m->start + (m->end - m->start) / 2))
        return;
    for (size_t i = 0; i < RECENT_MAPPINGS; i++)
        if (add_image_from_page(recent[i], m->start, m->end))
            return;
}

void images_add(uintptr_t base, bool flat)
{
    ready_to_run_code code;
    if (!ready_to_run_read(base, flat, &code))
        return;
    add_code(&code);
    if (code.owner[0] == '\0')
        return;
    pthread_mutex_lock(&owner_mutex);
    if (strcmp(code.owner, last_owner) != 0)
        mappings_visit(try_mapping, (uintptr_t[RECENT_MAPPINGS]){0});
    memcpy(last_owner, code.owner, sizeof last_owner);
    pthread_mutex_unlock(&owner_mutex);
}

void images_reset(void)
{
    pthread_mutex_lock(&owner_mutex);
    last_owner[0] = '\0';
    pthread_mutex_unlock(&owner_mutex);
}
