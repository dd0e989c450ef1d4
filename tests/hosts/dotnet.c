// The `dotnet` program that NuGet's runtime packs lack: hands its command line to their hostfxr.
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

typedef int hostfxr_main(int count, char **words, const char *host, const char *root,
                         const char *app);

int main(int argc, char **argv)
{
    glob_t found;
    if (glob(DOTNET_ROOT "/host/fxr/*/libhostfxr.so", 0, NULL, &found) != 0) {
        fputs("there is no runtime in " DOTNET_ROOT "; see scripts/setup\n", stderr);
        return 1;
    }
    void *library = dlopen(found.gl_pathv[0], RTLD_LAZY);
    void *symbol = library ? dlsym(library, "hostfxr_main_startupinfo") : NULL;
    if (!symbol) {
        fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    hostfxr_main *start = NULL;
    memcpy((void *)&start, (const void *)&symbol, sizeof start);
    return start(argc, argv, argv[0], DOTNET_ROOT, DOTNET_ROOT "/dotnet.dll");
}
