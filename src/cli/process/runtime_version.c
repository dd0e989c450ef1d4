// Reads the runtime's version from its folder's name, or from its file.
#include "cli/process/runtime_version.h"

#include "cli/base/mapped_file.h"
#include "cli/process/target_files.h"
#include "util/command/str.h"

#include <ctype.h>
#include <string.h>

static char *from_folder(const char *path)
{
    static const char shared[] = "Microsoft.NETCore.App";
    const char *folder = strstr(path, shared);
    if (!folder || !folder[strlen(shared)])
        return NULL;
    const char *version = folder + strlen(shared) + 1;
    if (!isdigit((unsigned char)*version))
        return NULL;
    return str_format("%.*s", (int)strcspn(version, "/\\"), version);
}

/// The runtime carries its file version, whose first two numbers are the product's.
static char *from_contents(byte_range file)
{
    size_t start = cli_find_text(file, 0, "@(#)Version "), end = start;
    for (int dots = 0; start && end < file.size; end++)
        if (!isdigit(file.data[end]) && (file.data[end] != '.' || ++dots == 2))
            break;
    return end > start ? str_format("%.*s", (int)(end - start), file.data + start) : NULL;
}

char *cli_runtime_version(const cli_process *process)
{
    char *version = process->runtime_path ? from_folder(process->runtime_path) : NULL;
    byte_range file;
    if (!version && cli_map_file(cli_target_open_runtime(process), &file)) {
        version = from_contents(file);
        cli_unmap_file(&file);
    }
    return version;
}
