// Finds the parts of cameo from the command's own path.
#include "cli/base/install.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "cli/base/platform_text.h"
#include "util/command/str.h"

#include <stdlib.h>

#define AGENT "libcameo-agent" CLI_SO

char *cli_find_installed(const char *name)
{
    char *command = cli_own_path();
    if (!command)
        return NULL;
    int folder_length = (int)(cli_file_name(command) - command);
    char *path = str_format("%.*s../lib/%s", folder_length, command, name);
    char *found = cli_absolute_path(path);
    free(path);
    free(command);
    return found;
}

/// The agents for other platforms are in folders that have .NET's names for those.
static char *find_other_agent(const cli_binary *program)
{
    if (program->libc == CLI_LIBC_UNKNOWN)
        return NULL;
    char *name =
        str_format("cameo/linux-%s%s/" AGENT, program->libc == CLI_LIBC_MUSL ? "musl-" : "",
                   cli_cpu_name(program->cpu));
    char *agent = cli_find_installed(name);
    free(name);
    return agent;
}

char *cli_find_agent(const cli_binary *program)
{
    char *agent = find_other_agent(program);
    if (!agent)
        agent = cli_find_installed(AGENT);
    if (!agent) {
        cli_error("the agent, " AGENT ", is not in the lib folder beside cameo's bin folder");
        cli_fix(
            "keep bin/ and lib/ together; to put cameo on PATH, link to it rather than copy it");
    }
    return agent;
}
