// Finds, makes and opens files and folders by path, the same way on Linux and Windows. Each path
// that is returned is permanent, as in util/command/str.h.
#ifndef CAMEO_CLI_BASE_PATH_H
#define CAMEO_CLI_BASE_PATH_H

#include <stdbool.h>
#include <stdio.h>

/// The part of `path` after its last separator.
const char *cli_file_name(const char *path);

/// The absolute path of a file that exists, or NULL with errno set.
const char *cli_absolute_path(const char *path);

/// The command's own file, or NULL.
const char *cli_own_path(void);

/// The file that starting `name` would run, or NULL.
const char *cli_find_program(const char *name);

/// Whether both paths lead to one file that exists. Linux only.
bool cli_is_same_file(const char *path, const char *other);

/// The user's temporary folder. Linux only.
const char *cli_temporary_folder(void);

/// Makes a folder with the user's usual permissions. Returns false with errno set.
bool cli_make_folder(const char *path);

/// Makes a text file that must not exist yet. NULL and errno on failure.
FILE *cli_create_file(const char *path);

/// Opens a file or a pipe to read as bytes. Returns NULL, or why it failed.
const char *cli_open_input(const char *path, FILE **file);

#endif
