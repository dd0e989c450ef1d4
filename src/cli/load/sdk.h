// Recognises commands that start the user's program through the SDK, and builds that use servers.
#ifndef CAMEO_CLI_LOAD_SDK_H
#define CAMEO_CLI_LOAD_SDK_H

#include <stdbool.h>

/// True of `dotnet run`, `dotnet test` and their like.
bool cli_sdk_starts_the_program(char *const *program);

/// The APP.dll of `dotnet APP.dll`. NULL for any other command, and behind a wrapper that may
/// change what the path means.
const char *cli_sdk_named_assembly(char *const *program);

/// Whether the SDK's own processes only start the program of interest in this command: true of
/// `dotnet run`, `dotnet test` and any script, false of `dotnet build` and `dotnet csc.dll`.
/// `file` is what program[0] resolves to, or NULL.
bool cli_sdk_is_incidental(char *const *program, const char *file);

typedef enum {
    CLI_SDK_SERVERS_UNUSED, ///< The command is no build, or the build only precedes the program.
    CLI_SDK_SERVERS_BY_DEFAULT, ///< `dotnet build`, `dotnet MSBuild.dll` and their like.
    CLI_SDK_SERVERS_ON_REQUEST, ///< A compiler that is given -shared.
} cli_sdk_servers;

/// Whether the work to be profiled may be handed to a build server that is already running.
cli_sdk_servers cli_sdk_servers_of(char *const *program);

#endif
