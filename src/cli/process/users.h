// Windows's users, as the small numbers that process.h deals in. 0 is a user that we cannot see.
#ifndef CAMEO_CLI_PROCESS_USERS_H
#define CAMEO_CLI_PROCESS_USERS_H

/// The user of a process, given as a HANDLE.
unsigned cli_user_of(void *process);

/// The user's SID, as "S-1-...", or NULL for user 0. It lives as long as the command.
const char *cli_user_sid(unsigned user);

#endif
