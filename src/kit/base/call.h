// What the scoped layer needs around a raw call: a buffer for the runtime to write into, which
// grows until the result fits, and tracking of the call that failed.
#ifndef KIT_BASE_CALL_H
#define KIT_BASE_CALL_H

#include <cameo/raw.h>
#include <cameo/text.h>

// Passes a status on. A failure's origin is kept, for the log line if the callback returns it.
static inline cameo_hr cameo__track(cameo_scope *s, const char *call, cameo_hr hr)
{
    if (cameo_failed(hr)) {
        s->failed_call = call;
        s->failure = hr;
    }
    return hr;
}

// The runtime counts bytes in 32 bits, and refuses a blob anywhere near that limit.
static inline uint32_t cameo__size32(cameo_bytes bytes)
{
    return bytes.size > UINT32_MAX ? UINT32_MAX : (uint32_t)bytes.size;
}

// Starts on the stack, and moves to the scope when it must grow or outlive the call.
typedef struct cameo__buffer {
    void *data;
    uint32_t capacity; // in items
    uint32_t length;
    uint32_t item_size;
    _Alignas(8) unsigned char first[512];
} cameo__buffer;

static inline void cameo__buffer_open(cameo__buffer *buffer, size_t item_size)
{
    buffer->data = buffer->first;
    buffer->capacity = (uint32_t)(sizeof buffer->first / item_size);
    buffer->length = 0;
    buffer->item_size = (uint32_t)item_size;
}

static inline void *cameo__buffer_end(const cameo__buffer *buffer)
{
    return (unsigned char *)buffer->data + (size_t)buffer->length * buffer->item_size;
}

// After a call that writes its whole result: true if the buffer may have been too small, and has
// grown.
bool cameo__buffer_grow(cameo_scope *s, cameo__buffer *buffer, cameo_hr *hr);

// After a call that wrote `*fetched` more items at the end: true if it should be made again.
bool cameo__buffer_more(cameo_scope *s, cameo__buffer *buffer, uint32_t *fetched, cameo_hr *hr);

// Fills the buffer from an enumerator, and releases that.
cameo_hr cameo__buffer_drain(cameo_scope *s, cameo__buffer *buffer, cameo_enumerator enumerator);

// Makes `data` live as long as the scope.
cameo_hr cameo__buffer_keep(cameo_scope *s, cameo__buffer *buffer);

// The buffer's UTF-16, up to its first NUL, as a string that the scope owns.
cameo_hr cameo__buffer_text(cameo_scope *s, const cameo__buffer *buffer, const char **text);

// The number of units before a NUL, looking at no more than `limit`.
size_t cameo__utf16_length(const cameo_char16 *text, size_t limit);

#endif
