// Decides from a command line whether to profile the SDK's own processes.
#include "cli/load/sdk.h"

#include "cli/base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcasecmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

static char *const *skip_sdk_flags(char *const *arguments)
{
    static const char *const sdk_flags[] = {"-d", "--diagnostics", NULL};
    while (*arguments && is_among(*arguments, sdk_flags))
        arguments++;
    return arguments;
}

static bool starts_a_program(char *const *arguments)
{
    static const char *const verbs[] = {"run", "test", "watch", "vstest", "tool", "dnx", NULL};
    arguments = skip_sdk_flags(arguments);
    if (!*arguments)
        return false;
    const char *extension = strrchr(*arguments, '.');
    return is_among(*arguments, verbs) || (extension && strcasecmp(extension, ".cs") == 0);
}

// The host may follow a wrapper such as env, nice or taskset.
static char *const *find_host(char *const *program)
{
    static const char *const hosts[] = {"dotnet", "dotnet.exe", NULL};
    while (*program && !is_among(cli_file_name(*program), hosts))
        program++;
    return program;
}

bool cli_sdk_starts_the_program(char *const *program)
{
    char *const *host = find_host(program);
    return *host && starts_a_program(host + 1);
}

// Any other word before the host may give it another folder or file system, as `env -C` does.
static bool keeps_the_folder(const char *word)
{
    static const char *const wrappers[] = {"env",     "nice", "ionice",  "chrt",   "nohup",
                                           "taskset", "time", "timeout", "setsid", NULL};
    if (*word == '-')
        return strlen(word) == 2 && word[1] != 'C';
    return isdigit((unsigned char)*word) || strchr(word, '=') ||
           is_among(cli_file_name(word), wrappers);
}

const char *cli_sdk_named_assembly(char *const *program)
{
    static const char *const extensions[] = {".dll", ".exe", NULL};
    char *const *host = find_host(program);
    while (program < host && keeps_the_folder(*program))
        program++;
    const char *extension = program == host && *host && host[1] ? strrchr(host[1], '.') : NULL;
    return extension && *host[1] != '-' && is_among(extension, extensions) ? host[1] : NULL;
}

bool cli_sdk_is_incidental(char *const *program, const char *file)
{
    if (*find_host(program))
        return cli_sdk_starts_the_program(program);
    return !file || !(strstr(file, "/sdk/") || strstr(file, "\\sdk\\"));
}

cli_sdk_servers cli_sdk_servers_of(char *const *program)
{
    static const char *const builders[] = {"build", "publish", "pack",        "msbuild", "restore",
                                           "clean", "format",  "MSBuild.dll", NULL};
    static const char *const compilers[] = {"csc", "vbc", "csc.dll", "vbc.dll", NULL};
    char *const *host = find_host(program);
    char *const *tool = *host ? skip_sdk_flags(host + 1) : program;
    tool += *host && *tool && strcmp(*tool, "exec") == 0;
    if (!*tool)
        return CLI_SDK_SERVERS_UNUSED;
    const char *name = cli_file_name(*tool);
    if (*host && is_among(name, builders))
        return CLI_SDK_SERVERS_BY_DEFAULT;
    for (char *const *word = tool; is_among(name, compilers) && *word; word++)
        if (**word && strchr("-/", **word) &&
            strncasecmp(*word + 1, "shared", strlen("shared")) == 0)
            return CLI_SDK_SERVERS_ON_REQUEST;
    return CLI_SDK_SERVERS_UNUSED;
}
