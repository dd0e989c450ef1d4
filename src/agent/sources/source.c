// Writes the notes of sources into the recording.
#include "agent/sources/source.h"

#include <stdarg.h>
#include <stdio.h>

void source_note(const source_context *context, recording_event event, const char *format, ...)
{
    char text[512];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    recording_write(context->writer, &(recording_note){.event = event, .text = text});
}
