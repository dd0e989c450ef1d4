// Reports to a launcher, and tells the SDK's own processes from the user's.
#include "kit/host/launcher.h"

#include <cameo/launch.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

void cameo__report_to_launcher(const char *outcome, cameo_hr hr)
{
    const char *path = getenv(CAMEO_STATUS_FILE_VARIABLE);
    int file = path ? open(path, O_WRONLY | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    dprintf(file, "%d %s 0x%08X\n", (int)getpid(), outcome, (unsigned)hr.code);
    close(file);
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_assembly(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".dll") == 0 || strcasecmp(dot, ".exe") == 0);
}

// The assembly in `dotnet [exec] [--option value]... APP.dll`; null if the line names a verb.
static const char *hosted_assembly(const char *line, const char *end)
{
    bool is_value = false;
    for (const char *word = line + strlen(line) + 1; word < end; word += strlen(word) + 1) {
        bool is_option = !is_value && strncmp(word, "--", 2) == 0;
        if (!is_value && !is_option && strcmp(word, "exec") != 0)
            return is_assembly(word) ? word : NULL;
        is_value = is_option;
    }
    return NULL;
}

// Whether a file lies below an SDK's folder, which is known by its command-line assembly.
static bool is_in_sdk(const char *path)
{
    static const char sign[] = "/dotnet.dll";
    char folder[PATH_MAX + sizeof sign];
    if (!realpath(path, folder))
        return false;
    for (char *slash; (slash = strrchr(folder, '/')); *slash = '\0') {
        memcpy(slash, sign, sizeof sign);
        if (access(folder, F_OK) == 0 && strstr(folder, "/sdk/"))
            return true;
    }
    return false;
}

static bool is_sdk_process(void)
{
    char host[PATH_MAX], line[2 * PATH_MAX];
    if (!realpath("/proc/self/exe", host))
        return false;
    const char *program = host;
    if (strcmp(base_name(host), "dotnet") == 0) {
        int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
        if (file < 0)
            return false;
        ssize_t size = read(file, line, sizeof line - 1);
        close(file);
        if (size <= 0)
            return false;
        line[size] = '\0';
        program = hosted_assembly(line, line + size);
    }
    return !program || (strncmp(base_name(program), "testhost", 8) != 0 && is_in_sdk(program));
}

bool cameo__launcher_skips_process(void)
{
    const char *skip = getenv(CAMEO_SKIP_SDK_VARIABLE);
    return skip && strcmp(skip, "1") == 0 && is_sdk_process();
}
