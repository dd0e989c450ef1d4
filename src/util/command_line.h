// The part of a command line that names the program. Any other argument may be a secret, so this
// part is all that a recording holds and that a report shows. Calls libc only.
#ifndef CAMEO_UTIL_COMMAND_LINE_H
#define CAMEO_UTIL_COMMAND_LINE_H

#include <stddef.h>

enum {
    PROGRAM_TEXT_SIZE = 1024
};

// Each of these returns `text`, cut to fit.

/// `shop`, `dotnet bin/Shop.dll` or `dotnet build`, from the program's file and the `size` bytes
/// of its arguments, each ended by a NUL. A word that holds a space is put in double quotes.
const char *program_describe(const char *file, const char *arguments, size_t size,
                             char text[PROGRAM_TEXT_SIZE]);

/// The same, from a line of words joined by spaces: the result of program_describe, a Windows
/// command line, or the whole command line that some recordings hold.
const char *program_describe_line(const char *line, char text[PROGRAM_TEXT_SIZE]);

/// The name of the line's assembly, or else of its file, with no folder, ".dll" or ".exe".
const char *program_name(const char *line, char text[PROGRAM_TEXT_SIZE]);

/// The same of the line's file alone: `dotnet` for a program that the host runs.
const char *program_file_name(const char *line, char text[PROGRAM_TEXT_SIZE]);

/// The rest of the line, from the space after the last word that names the program.
const char *program_skip_name(const char *line);

#endif
