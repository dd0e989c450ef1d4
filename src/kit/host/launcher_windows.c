// Reports to a launcher, and tells the SDK's own processes from the user's, on Windows. Paths stay
// in UTF-16, since the program's code page may have no way to write them.
#include "kit/host/launcher.h"

#include <cameo/launch.h>
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum {
    PATH_UNITS = 4096,
    NAME_UNITS = 32
};

// `name` is narrow because a launcher knows a kit profiler by finding it in the library's file.
static bool read_variable(const char *name, wchar_t value[PATH_UNITS])
{
    wchar_t wide[NAME_UNITS];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, NAME_UNITS))
        return false;
    DWORD length = GetEnvironmentVariableW(wide, value, PATH_UNITS);
    return length > 0 && length < PATH_UNITS;
}

void cameo__report_to_launcher(const char *outcome, cameo_hr hr)
{
    wchar_t path[PATH_UNITS];
    if (!read_variable(CAMEO_STATUS_FILE_VARIABLE, path))
        return;
    // Should the path name a pipe, its server must not be able to act as this process's user.
    HANDLE file = CreateFileW(
        path, FILE_APPEND_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
        OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT | SECURITY_SQOS_PRESENT | SECURITY_ANONYMOUS,
        NULL);
    if (file == INVALID_HANDLE_VALUE)
        return;
    char line[64];
    int length = snprintf(line, sizeof line, "%lu %s 0x%08X\n", GetCurrentProcessId(), outcome,
                          (unsigned)hr.code);
    DWORD written;
    WriteFile(file, line, (DWORD)length, &written, NULL);
    CloseHandle(file);
}

// Copies the word that `*line` starts with, less its quotes, and moves past it. An escaped quote
// is taken for a plain one: no path or option of the host holds any.
static bool next_word(const wchar_t **line, wchar_t word[PATH_UNITS])
{
    const wchar_t *at = *line + wcsspn(*line, L" \t");
    if (!*at)
        return false;
    size_t length = 0;
    for (bool quoted = false; *at && (quoted || !wcschr(L" \t", *at)); at++) {
        if (*at == L'"')
            quoted = !quoted;
        else if (length < PATH_UNITS - 1)
            word[length++] = *at;
    }
    word[length] = L'\0';
    *line = at;
    return true;
}

// The assembly in `dotnet [exec] [--option value]... APP.dll`; false if the line names a verb.
static bool find_hosted_assembly(wchar_t word[PATH_UNITS])
{
    const wchar_t *line = GetCommandLineW();
    next_word(&line, word);
    while (next_word(&line, word)) {
        if (wcsncmp(word, L"--", 2) == 0) {
            next_word(&line, word);
        } else if (wcscmp(word, L"exec") != 0) {
            const wchar_t *dot = wcsrchr(word, L'.');
            return dot && (_wcsicmp(dot, L".dll") == 0 || _wcsicmp(dot, L".exe") == 0);
        }
    }
    return false;
}

// Whether a file is no test host, and lies below a folder that holds the SDK's own assembly.
static bool is_part_of_sdk(const wchar_t *path)
{
    static const wchar_t sign[] = L"\\dotnet.dll";
    wchar_t folder[PATH_UNITS + ARRAYSIZE(sign)], *name = NULL;
    DWORD length = GetFullPathNameW(path, PATH_UNITS, folder, &name);
    if (length == 0 || length >= PATH_UNITS || !name || _wcsnicmp(name, L"testhost", 8) == 0)
        return false;
    for (wchar_t *slash; (slash = wcsrchr(folder, L'\\')); *slash = L'\0') {
        wmemcpy(slash, sign, ARRAYSIZE(sign));
        if (wcsstr(folder, L"\\sdk\\") && GetFileAttributesW(folder) != INVALID_FILE_ATTRIBUTES)
            return true;
    }
    return false;
}

bool cameo__launcher_skips_process(void)
{
    wchar_t text[PATH_UNITS];
    if (!read_variable(CAMEO_SKIP_SDK_VARIABLE, text) || wcscmp(text, L"1") != 0)
        return false;
    DWORD length = GetModuleFileNameW(NULL, text, PATH_UNITS);
    if (length == 0 || length == PATH_UNITS)
        return false;
    const wchar_t *name = wcsrchr(text, L'\\');
    bool is_host = name && _wcsicmp(name, L"\\dotnet.exe") == 0;
    return (is_host && !find_hosted_assembly(text)) || is_part_of_sdk(text);
}
