// The users of processes, as numbers: a uid on Linux. On Windows each SID that we meet is given a
// number, and 0 is a user that we cannot see.
#ifndef CAMEO_CLI_PROCESS_USERS_H
#define CAMEO_CLI_PROCESS_USERS_H

/// The user's name, or the id if it has none.
const char *cli_user_name(unsigned user);

/// The user of a process, given as a HANDLE. Windows only, as is the next.
unsigned cli_user_of(void *process);

/// The user's SID, as "S-1-...", or NULL for user 0. It lives as long as the command.
const char *cli_user_sid(unsigned user);

#endif
