// Sets up a program's environment so that it loads a profiler, and starts it.
#include "cli/load/launch.h"

#include "cli/base/command.h"
#include "cli/base/mapped_file.h"
#include "cli/base/path.h"
#include "cli/base/platform_text.h"
#include "cli/load/sdk.h"
#include "cli/load/watch.h"

#include <cameo/launch.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// A server that an earlier build left running would do the work, where no profiler is. MSBuild
// takes a variable as a property, so a project or a -p can still override these.
static void disable_build_servers(cli_environment *changes)
{
    static const char *const settings[] = {"UseSharedCompilation=false",
                                           "UseRazorBuildServer=false", "MSBUILDDISABLENODEREUSE=1",
                                           "DOTNET_CLI_USE_MSBUILD_SERVER=0", "MSBUILDUSESERVER=0"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        cli_environment_put(changes, "%s", settings[i]);
    cli_note("build servers are turned off so that their work is seen; a project or a -p that "
             "sets UseSharedCompilation=true still hides the compiler in its server");
}

static bool make_environment(const cli_diagnosis *d, const cli_launch_request *request,
                             bool skips_sdk, cli_environment *changes)
{
    cli_environment_put(changes, CAMEO_STATUS_FILE_VARIABLE "=%s", d->status_path);
    cli_environment_put(changes, CAMEO_SKIP_SDK_VARIABLE "%s", skips_sdk ? "=1" : "");
    for (const char *const *variable = request->variables; variable && *variable; variable++)
        cli_environment_put(changes, "%s", *variable);
    cli_sdk_servers servers = cli_sdk_servers_of(request->program);
    if (servers == CLI_SDK_SERVERS_BY_DEFAULT)
        disable_build_servers(changes);
    else if (servers == CLI_SDK_SERVERS_ON_REQUEST)
        cli_note("with -shared, a compiler server that is already running does the work unseen");
    if (request->notification_only)
        return cli_environment_add_notified(changes, request->profiler);
    cli_environment_clear_selection(changes);
    cli_environment_select(changes, "CORECLR", request->profiler);
    // Only .NET Framework starts an assembly with no host before it.
    if (d->program.is_managed)
        cli_environment_select(changes, "COR", request->profiler);
    return true;
}

// The host treats a missing assembly as a command of the SDK, which would be profiled instead.
static bool check_assembly(char *const *program)
{
    const char *assembly = cli_sdk_named_assembly(program);
    if (!assembly || cli_absolute_path(assembly))
        return true;
    return cli_fail("build the program, or correct the path", "cannot run %s: %s", assembly,
                    strerror(errno));
}

static void explain_spawn_failure(const char *name, int error)
{
    const char *extension = strrchr(name, '.');
    cli_error("cannot start %s: %s", name, strerror(error));
    if (extension && strcasecmp(extension, ".dll") == 0)
        cli_fix("a .dll is started by the host: `-- dotnet %s`", name);
    else if (error == ENOENT && strcasecmp(name, "dotnet") == 0)
        cli_fix("install .NET, or put its folder on PATH");
    else if (error == ENOENT && !strchr(name, '/') && access(name, X_OK) == 0)
        cli_fix("it is not on PATH: write ./%s", name);
    else if (error == ENOENT)
        cli_fix("check the command's name and path" CLI_SCRIPT_HINT);
    else
        cli_fix("check that it is a program, and that you may run it");
}

bool cli_launch_start(cli_launch *launch, const cli_launch_request *request, int *exit_status)
{
    launch->pid = 0;
    cli_diagnosis *d = &launch->diagnosis;
    const char *file = cli_find_program(request->program[0]);
    bool skips_sdk = cli_sdk_is_incidental(request->program, file);
    *d = (cli_diagnosis){request->profiler, request->program[0], cli_describe_path(file),
                         .open_watch = -1};

    *exit_status = CLI_EXIT_FAILURE;
    cli_environment changes = {0};
    if (check_assembly(request->program) && cli_profiler_check_os(request->profiler) &&
        cli_diagnosis_open(d) && make_environment(d, request, skips_sdk, &changes)) {
        cli_diagnosis_start(d, cli_sdk_starts_the_program(request->program));
        launch->pid = cli_watch_start(request->program, &changes);
        if (!launch->pid) {
            *exit_status = errno == ENOENT ? CLI_EXIT_NOT_FOUND : CLI_EXIT_CANNOT_RUN;
            explain_spawn_failure(request->program[0], errno);
        }
    }
    cli_environment_free(&changes);
    if (!launch->pid)
        cli_diagnosis_close(d);
    return launch->pid != 0;
}

int cli_launch_finish(cli_launch *launch)
{
    cli_diagnosis_observe(&launch->diagnosis, launch->pid);
    int status = cli_watch_finish();
    bool was_active = cli_diagnosis_conclude(&launch->diagnosis);
    cli_diagnosis_close(&launch->diagnosis);
    return status == CLI_EXIT_OK && !was_active ? CLI_EXIT_FAILURE : status;
}
