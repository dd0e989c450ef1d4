// Opens, flushes and closes a write buffer.
#include "util/command/sink.h"

#include "util/command/memory.h"

#include <stdlib.h>

sink *sink_open(FILE *out)
{
    sink *s = memory_resize(NULL, 1, sizeof *s); // not zeroed: a trace opens one for each line
    s->out = out;
    s->used = 0;
    return s;
}

void sink_write_through(sink *s, const void *data, size_t size)
{
    fwrite(s->buffer, 1, s->used, s->out);
    fwrite(data, 1, size, s->out);
    s->used = 0;
}

FILE *sink_close(sink *s)
{
    FILE *out = s->out;
    fwrite(s->buffer, 1, s->used, out);
    free(s);
    return out;
}
