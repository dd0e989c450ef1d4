// Tries a profiler library in a throw-away process, to learn what the runtime does not report.
#include "cli/load/profiler.h"
#include "util/command/str.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PROBE_SECONDS = 10
};
enum {
    RESULT_LOADER_ERROR = 'L',
    RESULT_WRONG_GUID = 'G'
};

typedef int32_t get_class_object(const void *clsid, const void *iid, void **factory);

static void probe(const cli_profiler *profiler, int report)
{
    static const uint8_t class_factory_iid[16] = {1, [8] = 0xc0, [15] = 0x46};
    int nothing = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nothing, stream);
    signal(SIGALRM, SIG_DFL);
    alarm(PROBE_SECONDS);

    void *library = dlopen(profiler->path, RTLD_LAZY);
    void *symbol = library ? dlsym(library, "DllGetClassObject") : NULL;
    if (!symbol) {
        dprintf(report, "%c%s", RESULT_LOADER_ERROR, dlerror());
        return;
    }
    get_class_object *entry = NULL;
    memcpy((void *)&entry, (const void *)&symbol, sizeof entry);
    void *factory = NULL;
    if (entry(profiler->guid.bytes, class_factory_iid, &factory) < 0)
        dprintf(report, "%c", RESULT_WRONG_GUID);
}

static const char *loader_fix(const char *reason)
{
    if (strstr(reason, "undefined symbol") || strstr(reason, "symbol not found"))
        return "link the profiler with the library that defines that symbol";
    if (strstr(reason, "version `"))
        return "build the profiler on a system no newer than this one";
    if (strstr(reason, "failed to map"))
        return "move the profiler to a file system that is not mounted noexec";
    return "install the library that it needs, or add that library's folder to LD_LIBRARY_PATH";
}

cli_problem cli_profiler_probe(const cli_profiler *profiler)
{
    int report[2];
    if (pipe2(report, O_CLOEXEC | O_NONBLOCK) != 0)
        return (cli_problem){0};
    fflush(NULL);
    int pid = fork();
    if (pid == 0) {
        probe(profiler, report[1]);
        _exit(0);
    }
    char result[4096] = "";
    if (pid > 0)
        waitpid(pid, NULL, 0);
    bool has_result = read(report[0], result, sizeof result - 1) > 0;
    close(report[0]);
    close(report[1]);
    if (!has_result)
        return (cli_problem){0};
    if (*result == RESULT_WRONG_GUID)
        return cli_profiler_wrong_guid(profiler);
    return (cli_problem){
        str_permanent("the system cannot load %s: %s", cli_profiler_name(profiler), result + 1),
        loader_fix(result + 1)};
}
