// Tries a profiler library in a throw-away process, to learn what the runtime does not report.
// Windows cannot fork, so that process is this command again, which a variable diverts before main.
// Its exit status is the result.
#include "cli/base/path.h"
#include "cli/load/profiler.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define PATH_VARIABLE "CAMEO_PROBE_PATH"
#define GUID_VARIABLE "CAMEO_PROBE_GUID"

enum {
    PROBE_MS = 10000,
    RESULT_WRONG_GUID = 0x10000, // below it, an error of the loader's
};

typedef int32_t WINAPI get_class_object(const void *clsid, const void *iid, void **factory);

static DWORD probe(const char *path, const cli_guid *guid)
{
    static const uint8_t class_factory_iid[16] = {1, [8] = 0xc0, [15] = 0x46};
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    HMODULE library = LoadLibraryExA(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    FARPROC symbol = library ? GetProcAddress(library, "DllGetClassObject") : NULL;
    if (!symbol)
        return GetLastError();
    get_class_object *entry = NULL;
    memcpy((void *)&entry, (const void *)&symbol, sizeof entry);
    void *factory = NULL;
    return entry(guid->bytes, class_factory_iid, &factory) < 0 ? RESULT_WRONG_GUID : 0;
}

__attribute__((constructor)) static void probe_if_asked(void)
{
    const char *path = getenv(PATH_VARIABLE), *text = getenv(GUID_VARIABLE);
    cli_guid guid;
    if (path && text && cli_parse_guid(text, &guid))
        TerminateProcess(GetCurrentProcess(), probe(path, &guid));
}

static DWORD run_probe(const cli_profiler *profiler)
{
    const char *self = cli_own_path();
    STARTUPINFOA silent = {.cb = sizeof silent, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION started;
    SetEnvironmentVariableA(PATH_VARIABLE, profiler->path);
    SetEnvironmentVariableA(GUID_VARIABLE, profiler->guid.text);
    bool ok = self && CreateProcessA(self, NULL, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                                     &silent, &started);
    SetEnvironmentVariableA(PATH_VARIABLE, NULL);
    SetEnvironmentVariableA(GUID_VARIABLE, NULL);
    if (!ok)
        return 0;
    DWORD result = 0;
    if (WaitForSingleObject(started.hProcess, PROBE_MS) == WAIT_OBJECT_0)
        GetExitCodeProcess(started.hProcess, &result);
    else
        TerminateProcess(started.hProcess, 0);
    CloseHandle(started.hThread);
    CloseHandle(started.hProcess);
    return result;
}

static cli_problem cannot_load(const cli_profiler *profiler, const char *reason, const char *fix)
{
    return (cli_problem){
        str_permanent("the system cannot load %s: %s", cli_profiler_name(profiler), reason), fix};
}

cli_problem cli_profiler_probe(const cli_profiler *profiler)
{
    switch (run_probe(profiler)) {
    case RESULT_WRONG_GUID:
        return cli_profiler_wrong_guid(profiler);
    case ERROR_MOD_NOT_FOUND:
        return cannot_load(profiler, "a DLL that it needs is missing",
                           "`objdump -p` lists them: link it in, or put its folder on PATH");
    case ERROR_PROC_NOT_FOUND:
        return cannot_load(profiler, "a DLL that it needs lacks a function",
                           "use the version of that DLL which the profiler was built with");
    case ERROR_BAD_EXE_FORMAT:
        return cannot_load(profiler, "it, or a DLL that it needs, is for another CPU or damaged",
                           "use x64 builds of all of them");
    case ERROR_DLL_INIT_FAILED:
        return cannot_load(profiler, "its DllMain failed", "see what its DllMain needs");
    default:
        return (cli_problem){0};
    }
}
