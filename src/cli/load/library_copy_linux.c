// Copies a library that a process cannot open into a new folder of the process's own.
#include "cli/load/library_path.h"

#include "cli/base/mapped_file.h"
#include "cli/process/target_files.h"
#include "util/command/str.h"
#include "util/hash_table.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/// The name of a library's copy distinguishes its versions, by the FNV-1a hash of its contents.
static const char *name_of_copy(const cli_profiler *profiler, byte_range library)
{
    uint64_t hash = hash_bytes(HASH_BYTES_START, library.data, library.size);
    return str_permanent("%016" PRIx64 "-%s", hash, cli_profiler_name(profiler));
}

static cli_offer_result offer_new_copy(const cli_process *process, const char *name,
                                       byte_range library, cli_offer *offer, void *context)
{
    cli_target_folder folder;
    if (!cli_target_folder_make(process, true, &folder))
        return CLI_OFFER_FAILED;
    const char *path = str_permanent("%s/%s", folder.path, name);
    cli_offer_result result = CLI_OFFER_FAILED;
    if (cli_target_folder_write(process, &folder, name, library)) {
        result = offer(context, path);
    } else {
        cli_error("cannot copy the library to %s for process %d: %s", path, process->pid,
                  strerror(errno));
        cli_fix("free some space there");
    }
    cli_target_folder_remove(&folder, name);
    return result;
}

cli_offer_result cli_offer_copy(const cli_process *process, const cli_profiler *profiler,
                                cli_offer *offer, void *context)
{
    byte_range library;
    if (!cli_map_file(cli_open_for_mapping(profiler->path), &library)) {
        cli_error("cannot read %s: %s", profiler->path, strerror(errno));
        cli_fix("try again once it is built");
        return CLI_OFFER_FAILED;
    }
    // A library that is never unloaded would be loaded again for each attach. glibc's loader finds
    // the first copy by its old path without reading the disk; musl's would open that path, which
    // by now anyone could have made.
    const char *name = name_of_copy(profiler, library);
    bool can_reuse = profiler->binary.stays_loaded && process->executable.libc == CLI_LIBC_GLIBC;
    const char *earlier = can_reuse ? str_keep(cli_process_find_mapping(process, name)) : NULL;
    cli_offer_result result = earlier ? offer(context, earlier) : CLI_OFFER_NOT_LOADED;
    if (result == CLI_OFFER_NOT_LOADED)
        result = offer_new_copy(process, name, library, offer, context);
    cli_unmap_file(&library);
    return result;
}
