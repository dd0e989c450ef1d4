// Looks up a user's name in the system's user database.
#include "cli/process/users.h"

#include "util/command/str.h"

#include <pwd.h>

const char *cli_user_name(unsigned user)
{
    const struct passwd *entry = getpwuid(user);
    return entry ? str_permanent("%s", entry->pw_name) : str_permanent("%u", user);
}
