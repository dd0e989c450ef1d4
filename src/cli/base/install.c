// Finds the parts of cameo from the command's own path.
#include "cli/base/install.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "cli/base/platform_text.h"
#include "util/command/str.h"

const char *cli_find_installed(const char *name)
{
    const char *command = cli_own_path();
    if (!command)
        return NULL;
    int folder_length = (int)(cli_file_name(command) - command);
    return cli_absolute_path(str_permanent("%.*s../lib/%s", folder_length, command, name));
}

/// The agents for other platforms are in folders that have .NET's names for those.
static const char *find_other_agent(const char *file, const cli_binary *program)
{
    if (program->libc == CLI_LIBC_UNKNOWN)
        return NULL;
    const char *libc = program->libc == CLI_LIBC_MUSL ? "musl-" : "";
    return cli_find_installed(
        str_permanent("cameo/linux-%s%s/%s", libc, cli_cpu_name(program->cpu), file));
}

const char *cli_find_agent(const char *name, const cli_binary *program)
{
    const char *file = str_permanent("libcameo-%s" CLI_SO, name);
    const char *agent = find_other_agent(file, program);
    if (!agent)
        agent = cli_find_installed(file);
    if (!agent)
        cli_fail(
            "keep bin/ and lib/ together; to put cameo on PATH, link to it rather than copy it",
            "the agent, %s, is not in the lib folder beside cameo's bin folder", file);
    return agent;
}
