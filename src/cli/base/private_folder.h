// A temporary folder through which a program that we start can reach us, even after it has changed
// its user. Only a process that is given the path can find it: the last part is a secret.
#ifndef CAMEO_CLI_BASE_PRIVATE_FOLDER_H
#define CAMEO_CLI_BASE_PRIVATE_FOLDER_H

/// Makes one in the user's temporary folder or, if that is unusable, in another standard one.
/// Returns its absolute path, or NULL after explaining.
const char *cli_private_folder_make(void);

/// Removes the file `name` and then the folder.
void cli_private_folder_remove(const char *folder, const char *name);

#endif
