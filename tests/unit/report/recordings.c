// Reads a test's file into memory, and compares a profile's collapsed stacks with a text.
#include "recordings.h"

#include "report/export/formats.h"

#include "unit.h"

#include <stdlib.h>
#include <unistd.h>

byte_range read_and_close(int fd)
{
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    uint8_t *data = malloc(size + 1);
    assert_int_equal(pread(fd, data, size, 0), size);
    close(fd);
    return (byte_range){data, size};
}

void expect_collapsed(const profile *p, recording_event event, const char *wanted)
{
    char text[512] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    report_write_collapsed(out, p, &(report_options){.event = event});
    fclose(out);
    assert_string_equal(text, wanted);
}
