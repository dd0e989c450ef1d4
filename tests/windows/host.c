// Does what the dotnet.exe in DOTNET_FOLDER does, but loads the runtime before anything else can
// take its preferred address. Wine would move it below 2 GB, where Windows never puts it, and there
// the JIT gives up optimising any method that makes a call: no inlining, and no tail calls.
#include <stdio.h>
#include <windows.h>

#define FOLDER L"Z:" DOTNET_FOLDER

// Loads PARENT/VERSION/NAME, for the one version that there is.
static HMODULE load(const wchar_t *parent, const wchar_t *name)
{
    wchar_t path[4096], full[4096];
    WIN32_FIND_DATAW found;
    swprintf(path, ARRAYSIZE(path), L"%ls/%ls/*.0.*", FOLDER, parent);
    FindClose(FindFirstFileW(path, &found));
    swprintf(path, ARRAYSIZE(path), L"%ls/%ls/%ls/%ls", FOLDER, parent, found.cFileName, name);
    GetFullPathNameW(path, ARRAYSIZE(full), full, NULL);
    return LoadLibraryW(full);
}

int wmain(int count, wchar_t **words);
int wmain(int count, wchar_t **words)
{
    HMODULE runtime = load(L"shared/Microsoft.NETCore.App", L"coreclr.dll");
    int (*start)(int, wchar_t **, const wchar_t *, const wchar_t *, const wchar_t *) =
        (void *)GetProcAddress(load(L"host/fxr", L"hostfxr.dll"), "hostfxr_main_startupinfo");
    if (!runtime || !start) {
        fputs("no runtime in " DOTNET_FOLDER ". Run: scripts/setup windows\n", stderr);
        return 1;
    }
    wchar_t root[4096];
    GetFullPathNameW(FOLDER, ARRAYSIZE(root), root, NULL);
    return start(count, words, FOLDER "/dotnet.exe", root, FOLDER "/dotnet.dll");
}
