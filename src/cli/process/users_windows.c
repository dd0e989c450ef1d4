// Numbers the users seen so far by their SIDs, and looks up their names.
#include "cli/process/users.h"

#include "posix/handles.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <sddl.h>
#include <stdlib.h>
#include <string.h>

static char **sids; // user N is at N - 1
static unsigned count;

static unsigned number_for(const char *sid)
{
    for (unsigned i = 0; i < count; i++)
        if (strcmp(sids[i], sid) == 0)
            return i + 1;
    APPEND(sids, count, str_copy(sid));
    return count;
}

unsigned cli_user_of(void *process)
{
    TOKEN_USER *token = posix_token_information(process, TokenUser);
    char *sid = NULL;
    unsigned user = token && ConvertSidToStringSidA(token->User.Sid, &sid) ? number_for(sid) : 0;
    LocalFree(sid);
    free(token);
    return user;
}

const char *cli_user_sid(unsigned user)
{
    return user ? sids[user - 1] : NULL;
}

const char *cli_user_name(unsigned user)
{
    PSID sid = NULL;
    if (!user || !ConvertStringSidToSidA(cli_user_sid(user), &sid))
        return "?";
    char name[1024], domain[1024];
    DWORD name_size = sizeof name, domain_size = sizeof domain;
    SID_NAME_USE use;
    bool found = LookupAccountSidA(NULL, sid, name, &name_size, domain, &domain_size, &use);
    LocalFree(sid);
    return found ? str_permanent("%s", name) : cli_user_sid(user);
}
