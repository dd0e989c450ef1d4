// Tells a command that starts the user's program through the SDK from one that names its program.
#ifndef CAMEO_CLI_LOAD_SDK_H
#define CAMEO_CLI_LOAD_SDK_H

#include <stdbool.h>

/// True of `dotnet run`, `dotnet test` and their like.
bool cli_sdk_starts_the_program(char *const *program);

/// The APP.dll of `dotnet APP.dll`. NULL for any other command, and behind a wrapper that may
/// change what the path means.
const char *cli_sdk_named_assembly(char *const *program);

/// Whether the SDK's own processes are only a means to an end in this command: true of
/// `dotnet run`, `dotnet test` and any script, false of `dotnet build` and `dotnet csc.dll`.
/// `file` is what program[0] resolves to, or NULL.
bool cli_sdk_is_incidental(char *const *program, const char *file);

#endif
