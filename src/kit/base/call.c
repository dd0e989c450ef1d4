// Grows the buffers that the runtime writes into. It may call the scope, and the raw layer's
// enumerators.
#include "kit/base/call.h"

#include <string.h>

// Moves to a block of `capacity` items in the scope, copying the first `kept`.
static cameo_hr move(cameo_scope *s, cameo__buffer *buffer, uint64_t capacity, uint32_t kept)
{
    if (capacity > UINT32_MAX || capacity > SIZE_MAX / buffer->item_size)
        return CAMEO_E_LIMIT;
    void *data = cameo_scope_alloc(s, (size_t)capacity * buffer->item_size);
    if (!data)
        return CAMEO_E_OUTOFMEMORY;
    buffer->data = memcpy(data, buffer->data, (size_t)kept * buffer->item_size);
    buffer->capacity = (uint32_t)capacity;
    buffer->length = kept;
    return CAMEO_OK;
}

bool cameo__buffer_grow(cameo_scope *s, cameo__buffer *buffer, cameo_hr *hr)
{
    // Calls differ in how they report a buffer that is too small, and some report only what they
    // wrote. A full buffer is the one sign that all of them give.
    bool refused = cameo_hr_equal(*hr, CAMEO_E_INSUFFICIENT_BUFFER);
    bool full = cameo_succeeded(*hr) && buffer->length >= buffer->capacity;
    if (!refused && !full)
        return false;
    bool size_is_known = buffer->length > buffer->capacity;
    *hr = move(s, buffer,
               size_is_known ? buffer->length + UINT64_C(1) : buffer->capacity * UINT64_C(2), 0);
    return cameo_succeeded(*hr);
}

bool cameo__buffer_more(cameo_scope *s, cameo__buffer *buffer, uint32_t *fetched, cameo_hr *hr)
{
    if (cameo_failed(*hr))
        return false;
    buffer->length += *fetched;
    *fetched = 0;
    if (buffer->length < buffer->capacity)
        return false;
    *hr = move(s, buffer, buffer->capacity * UINT64_C(2), buffer->length);
    return cameo_succeeded(*hr);
}

cameo_hr cameo__buffer_drain(cameo_scope *s, cameo__buffer *buffer, cameo_enumerator enumerator)
{
    if (!enumerator.object)
        return CAMEO_E_NOINTERFACE;
    uint32_t count = 0;
    cameo_hr hr = cameo_raw_enumerator_get_count(enumerator, &count);
    if (cameo_succeeded(hr))
        hr = move(s, buffer, count, 0);
    if (cameo_succeeded(hr) && count > 0)
        hr = cameo_raw_enumerator_next(enumerator, count, buffer->data, &buffer->length);
    cameo_raw_release(enumerator.object);
    return cameo_failed(hr) ? hr : CAMEO_OK;
}

cameo_hr cameo__buffer_keep(cameo_scope *s, cameo__buffer *buffer)
{
    return buffer->data == buffer->first ? move(s, buffer, buffer->length, buffer->length)
                                         : CAMEO_OK;
}

size_t cameo__utf16_length(const cameo_char16 *text, size_t limit)
{
    size_t length = 0;
    while (text && length < limit && text[length] != 0)
        length++;
    return length;
}

cameo_hr cameo__buffer_text(cameo_scope *s, const cameo__buffer *buffer, const char **text)
{
    cameo_string_result converted =
        cameo_to_utf8(s, buffer->data, cameo__utf16_length(buffer->data, buffer->length));
    *text = converted.value;
    return converted.hr;
}
