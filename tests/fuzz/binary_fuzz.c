// An ELF or PE file that is offered as a profiler or a program, and the search for text in it.
#include "fuzz.h"

#include "cli/base/binary.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    byte_range file = {data, size};
    cli_binary found = cli_binary_describe(file);
    CHECK(*cli_os_name(found.os) && *cli_cpu_name(found.cpu) && *cli_libc_name(found.libc));
    CHECK(found.os != CLI_OS_NONE || (!found.is_library && !found.has_class_factory));
    CHECK(!found.holds_runtime || cli_find_text(file, 0, "DotNetRuntimeInfo"));
    const uint8_t *at = memmem(data, size, "libc", 4);
    CHECK(cli_find_text(file, 0, "libc") == (at ? (size_t)(at - data) + 4 : 0));
    return 0;
}
