// Decides from a command line whether to profile the SDK's own processes. Calls system.h.
#include "cli/load/sdk.h"

#include "cli/base/system.h"

#include <string.h>
#include <strings.h>

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcasecmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

static bool starts_a_program(char *const *arguments)
{
    static const char *const verbs[] = {"run", "test", "watch", "vstest", "tool", "dnx", NULL};
    static const char *const sdk_flags[] = {"-d", "--diagnostics", NULL};
    while (*arguments && is_among(*arguments, sdk_flags))
        arguments++;
    if (!*arguments)
        return false;
    const char *extension = strrchr(*arguments, '.');
    return is_among(*arguments, verbs) || (extension && strcasecmp(extension, ".cs") == 0);
}

bool cli_sdk_is_incidental(char *const *program, const char *file)
{
    static const char *const hosts[] = {"dotnet", "dotnet.exe", NULL};
    // The host may follow a wrapper such as env, nice or taskset.
    for (; *program; program++)
        if (is_among(cli_file_name(*program), hosts))
            return starts_a_program(program + 1);
    return !file || !(strstr(file, "/sdk/") || strstr(file, "\\sdk\\"));
}
