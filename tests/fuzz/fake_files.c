// fake_files.h. A mapping is a copy on the heap, where ASan knows its bounds and sees it leak.
#include "fake_files.h"

#include "util/command/file.h"

static fuzz_input held;

void fake_files_hold(fuzz_input contents)
{
    held = contents;
}

int file_open_regular(const char *path)
{
    (void)path;
    return -1;
}

byte_range file_map(const char *path)
{
    static const uint8_t source[] = "\xef\xbb\xbf"
                                    "1\n2\r\n3\r4\n\n\n\n\n\t9\n\x1b[10\n11\n12";
    const char *dot = strrchr(path, '.');
    fuzz_input file =
        dot && strcmp(dot, ".cs") == 0 ? (fuzz_input){source, sizeof source - 1} : held;
    return (byte_range){file.size ? fuzz_copy(file) : NULL, file.size};
}

void file_unmap(byte_range bytes)
{
    free((void *)bytes.data);
}
