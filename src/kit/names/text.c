// Builds the text of a name, up to a limit. Calls the scope, and malloc for a name that outgrows
// its buffer.
#include "kit/base/call.h"
#include "kit/names/writer.h"
#include "util/utf8.h"

#include <stdlib.h>
#include <string.h>

static const char ellipsis[] = "...";

void cameo__name_begin(name_writer *w, cameo_scope *s)
{
    // Member by member, to leave the buffer alone.
    w->scope = s;
    w->start = cameo_scope_mark(s);
    w->hr = CAMEO_OK;
    w->depth = 0;
    w->full = false;
    w->size = 0;
    w->capacity = sizeof w->small;
    w->text = w->small;
}

static bool grow(name_writer *w)
{
    char *text = malloc(CAMEO_NAME_MAX_SIZE);
    if (!text)
        return name_ok(w, CAMEO_E_OUTOFMEMORY);
    w->text = memcpy(text, w->small, w->size);
    w->capacity = CAMEO_NAME_MAX_SIZE;
    return true;
}

void cameo__name_put_bytes(name_writer *w, const char *text, size_t size)
{
    if (size > w->capacity - w->size && w->text == w->small && !grow(w))
        return;
    if (size > w->capacity - w->size) {
        size = w->capacity - w->size;
        w->full = true;
    }
    memcpy(w->text + w->size, text, size);
    w->size += size;
}

void cameo__name_put(name_writer *w, const char *text)
{
    cameo__name_put_bytes(w, text, strlen(text));
}

bool cameo__name_enter(name_writer *w)
{
    if (!name_ok(w, CAMEO_OK))
        return false;
    if (w->depth == CAMEO_NAME_MAX_DEPTH) {
        cameo__name_put(w, ellipsis);
        return false;
    }
    w->depth++;
    return true;
}

// Makes room for the ellipsis without splitting a character.
static void cut(name_writer *w)
{
    w->size = utf8_whole_length(w->text, w->size - strlen(ellipsis));
    cameo__name_put(w, ellipsis);
}

cameo_string_result cameo__name_end(name_writer *w, const char *call)
{
    cameo_scope_reset(w->scope, w->start);
    if (w->full)
        cut(w);
    char *name = cameo_failed(w->hr) ? NULL : cameo_scope_alloc(w->scope, w->size + 1);
    if (name) {
        memcpy(name, w->text, w->size);
        name[w->size] = '\0';
    } else {
        name_ok(w, CAMEO_E_OUTOFMEMORY);
    }
    if (w->text != w->small)
        free(w->text);
    return (cameo_string_result){cameo__track(w->scope, call, w->hr), name ? name : ""};
}
