// Checks a profiler library by reading it.
#include "cli/load/profiler.h"

#include "cli/base/mapped_file.h"
#include "cli/base/path.h"
#include "cli/base/platform_text.h"
#include "util/command/str.h"

#include <cameo/launch.h>
#include <errno.h>
#include <string.h>

/// Finds the GUIDs that CAMEO_PROFILER left in the file, and keeps the one in use if it is among
/// them. Returns whether they differ.
static bool find_own_guid(byte_range file, cli_profiler *profiler)
{
    bool several = false;
    for (size_t at = 0; (at = cli_find_text(file, at, CAMEO_GUID_MARKER));) {
        char text[sizeof profiler->guid.text + 1] = "";
        memcpy(text, file.data + at,
               file.size - at < sizeof text ? file.size - at : sizeof text - 1);
        cli_guid guid;
        if (!cli_parse_guid(text, &guid))
            continue;
        several |= *profiler->own_guid.text && strcmp(guid.text, profiler->own_guid.text) != 0;
        if (!*profiler->own_guid.text || strcmp(guid.text, profiler->guid.text) == 0)
            profiler->own_guid = guid;
    }
    return several;
}

static bool check_kind(const char *path, const cli_binary *binary)
{
    if (binary->os == CLI_OS_MACOS)
        return cli_fail("build it on the system where the program runs", "%s is built for macOS",
                        path);
    if (binary->is_damaged)
        return cli_fail("build it or copy it again", "%s is cut short or damaged", path);
    if (binary->is_managed)
        return cli_fail("name the profiler's native library first, and the program after --",
                        "%s is a .NET assembly, not a profiler", path);
    if (!binary->is_library)
        return cli_fail(
            "name the library that the profiler's build made, such as build/libNAME" CLI_SO,
            "%s is not a shared library, so it is not a profiler", path);
    if (!binary->has_class_factory)
        return cli_fail("add CAMEO_PROFILER(...) to its source; `cameo new NAME` writes an example",
                        "%s is not a profiler: it does not export DllGetClassObject", path);
    return true;
}

static bool inspect(const char *path, byte_range file, cli_profiler *profiler)
{
    profiler->binary = cli_binary_describe(file);
    if (!check_kind(path, &profiler->binary))
        return false;
    profiler->uses_kit = cli_find_text(file, 0, CAMEO_STATUS_FILE_VARIABLE) != 0;
    bool several = find_own_guid(file, profiler);
    if (*profiler->guid.text)
        return true;
    static const char fix[] =
        "add --guid GUID, with the value that its authors give for CORECLR_PROFILER";
    if (several)
        return cli_fail(fix, "%s holds several profilers", path);
    if (!*profiler->own_guid.text)
        return cli_fail(fix, "%s does not name its GUID, as one made with CAMEO_PROFILER does",
                        path);
    profiler->guid = profiler->own_guid;
    return true;
}

bool cli_profiler_open(const char *path, const char *guid, cli_profiler *profiler)
{
    *profiler = (cli_profiler){0};
    if (guid)
        cli_parse_guid(guid, &profiler->guid);
    byte_range file;
    profiler->path = cli_absolute_path(path);
    if (!profiler->path || !cli_map_file(cli_open_for_mapping(path), &file))
        return cli_fail(errno == ENOENT   ? "build it first, or correct the path"
                        : errno == EACCES ? "give your user permission to read it"
                                          : "name the library's file, such as build/libNAME" CLI_SO,
                        "cannot read the profiler %s: %s", path, strerror(errno));
    bool ok = inspect(path, file, profiler);
    cli_unmap_file(&file);
    return ok;
}

const char *cli_profiler_name(const cli_profiler *profiler)
{
    return cli_file_name(profiler->path);
}

bool cli_profiler_check_os(const cli_profiler *profiler)
{
    cli_os ours = cli_describe_self().os;
    if (ours == CLI_OS_NONE || profiler->binary.os == ours)
        return true;
    cli_error("%s is built for %s", profiler->path, cli_os_name(profiler->binary.os));
    cli_fix("use a build for %s", cli_os_name(ours));
    return false;
}

cli_problem cli_profiler_compare(const cli_profiler *profiler, const cli_binary *program)
{
    const cli_binary *library = &profiler->binary;
    const char *has = NULL, *needs = NULL;
    if (program->os != CLI_OS_NONE && library->cpu != program->cpu) {
        has = cli_cpu_name(library->cpu);
        needs = cli_cpu_name(program->cpu);
    } else if (library->libc && program->libc && library->libc != program->libc) {
        has = cli_libc_name(library->libc);
        needs = cli_libc_name(program->libc);
    } else {
        return (cli_problem){0};
    }
    return (cli_problem){
        str_permanent("%s is built for %s, but the program uses %s", cli_profiler_name(profiler),
                      has, needs),
        profiler->is_agent
            ? str_permanent("use an agent for %s: the packages of `make package` hold them all",
                            needs)
            : str_permanent("use a build of it for %s", needs)};
}

cli_problem cli_profiler_wrong_guid(const cli_profiler *profiler)
{
    const char *own = profiler->own_guid.text;
    return (cli_problem){str_permanent("%s does not answer to the GUID %s",
                                       cli_profiler_name(profiler), profiler->guid.text),
                         *own && strcmp(own, profiler->guid.text) != 0
                             ? str_permanent("its GUID is %s: leave out --guid", own)
                             : "give --guid the one that its DllGetClassObject accepts"};
}

void cli_profiler_explain_failure(const cli_profiler *profiler, const char *callback,
                                  cameo_hr status)
{
    const char *name = cli_profiler_name(profiler);
    if (profiler->is_agent && cameo_hr_equal(status, CAMEO_E_OUTOFMEMORY)) {
        cli_error("the program has no memory left for the agent");
        cli_fix("check the program's limits on memory");
    } else if (status.code != CAMEO_E_PROFILER_CANCEL_ACTIVATION.code) {
        if (profiler->is_agent)
            return;
        cli_error("%s failed in %s, with %s (0x%08X), so the runtime unloaded it", name, callback,
                  cameo_hr_name(status), (unsigned)status.code);
        cli_fix("see what its %s needs; the status means: %s", callback, cameo_hr_message(status));
    } else if (profiler->is_agent) {
        if (cli_has_printed_error()) // the command refused it, and has printed why
            return;
        cli_error("the agent was loaded, but had no answer from this command");
        cli_fix("the program must run as your user and see your temporary folder; or start it "
                "first, and use -p");
    } else {
        cli_error("%s declined to profile the program, in %s", name, callback);
        cli_fix("see in which cases it returns CORPROF_E_PROFILER_CANCEL_ACTIVATION");
    }
}
