// Finds the parts of cameo from the command's own path. Calls system.h.
#include "cli/install.h"

#include "cli/memory.h"
#include "cli/message.h"
#include "cli/system.h"
#include "cli/words.h"

#include <stdlib.h>
#include <string.h>

#define AGENT "libcameo-agent" CLI_SO

char *cli_find_installed(const char *name)
{
    char *command = cli_own_path();
    if (!command)
        return NULL;
    int folder_length = (int)(cli_file_name(command) - command);
    char *path = cli_format("%.*s../lib/%s", folder_length, command, name);
    char *found = cli_absolute_path(path);
    free(path);
    free(command);
    return found;
}

char *cli_find_agent(void)
{
    char *agent = cli_find_installed(AGENT);
    if (!agent) {
        cli_error("the agent, " AGENT ", is not in the lib folder beside cameo's bin folder");
        cli_fix(
            "keep bin/ and lib/ together; to put cameo on PATH, link to it rather than copy it");
    }
    return agent;
}
