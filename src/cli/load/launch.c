// Starts a program under a profiler and gathers the evidence of whether it loaded: the kit's status
// file, and whether anything opened the library. Calls watch.h, profiler.h and environment.h.
#include "cli/load/launch.h"

#include "cli/base/command.h"
#include "cli/base/private_folder.h"
#include "cli/base/system.h"
#include "cli/base/words.h"
#include "cli/load/sdk.h"
#include "cli/load/status_file.h"
#include "cli/load/watch.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <cameo.h>
#include <cameo/launch.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STATUS_FILE_NAME "status"

struct cli_launch {
    const cli_profiler *profiler;
    const char *command;
    cli_binary program;
    char *folder, *status_path;
    FILE *status_file;
    int open_watch;
    int pid;
    bool changed_user;
    cli_problem veto;   // a variable that keeps .NET 8 and later from opening the library
    cli_problem misfit; // why the library will fail once it is opened
};

/// What the kit reported, over all processes.
typedef struct {
    bool started, wrong_guid, skipped;
    cameo_hr failure;
} outcomes;

static const char *own_variable(const void *context, const char *name)
{
    (void)context;
    return getenv(name);
}

static cli_problem find_veto(void)
{
    char *name = cli_environment_find_veto(own_variable, NULL, "_Profiler");
    if (!name)
        return (cli_problem){0};
    cli_problem veto = {str_format("%s=0 turns off diagnostics, and so profilers", name),
                        str_format("unset %s, or set it to 1", name)};
    free(name);
    return veto;
}

static cli_problem find_misfit(const cli_launch *launch)
{
    const cli_profiler *profiler = launch->profiler;
    if (profiler->is_agent && launch->program.libc) // it was picked for that program
        return cli_profiler_compare(profiler, &launch->program);
    cli_binary self = cli_describe_self();
    cli_problem with_us = cli_profiler_compare(profiler, &self);
    // A kit profiler reports for itself, so its code is not run here unless it has failed.
    if (!with_us.cause)
        return profiler->uses_kit ? with_us : cli_profiler_probe(profiler);
    if (launch->program.os == CLI_OS_NONE)
        return with_us;
    cli_problem_free(&with_us);
    return cli_profiler_compare(profiler, &launch->program);
}

static bool make_status_file(cli_launch *launch)
{
    if (!(launch->folder = cli_private_folder_make()))
        return false;
    launch->status_path = str_format("%s/" STATUS_FILE_NAME, launch->folder);
    if ((launch->status_file = cli_status_file_make(launch->status_path)))
        return true;
    cli_error("cannot make %s: %s", launch->status_path, strerror(errno));
    cli_fix("free some space, or set " CLI_TMPDIR " to another folder");
    return false;
}

// A server that an earlier build left running would do the work, where no profiler is. MSBuild
// takes a variable as a property, so a project or a -p can still overrule these.
static void keep_build_servers_out(cli_environment *changes)
{
    static const char *const settings[] = {"UseSharedCompilation=false",
                                           "UseRazorBuildServer=false", "MSBUILDDISABLENODEREUSE=1",
                                           "DOTNET_CLI_USE_MSBUILD_SERVER=0", "MSBUILDUSESERVER=0"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        cli_environment_put(changes, "%s", settings[i]);
    cli_note("build servers are turned off so that their work is seen; a project or a -p that "
             "sets UseSharedCompilation=true still hides the compiler in its server");
}

static bool make_environment(const cli_launch *launch, const cli_launch_request *request,
                             bool skips_sdk, cli_environment *changes)
{
    cli_environment_put(changes, CAMEO_STATUS_FILE_VARIABLE "=%s", launch->status_path);
    cli_environment_put(changes, CAMEO_SKIP_SDK_VARIABLE "%s", skips_sdk ? "=1" : "");
    for (const char *const *variable = request->variables; variable && *variable; variable++)
        cli_environment_put(changes, "%s", *variable);
    cli_sdk_servers servers = cli_sdk_servers_of(request->program);
    if (servers == CLI_SDK_SERVERS_BY_DEFAULT)
        keep_build_servers_out(changes);
    else if (servers == CLI_SDK_SERVERS_ON_REQUEST)
        cli_note("with -shared, a compiler server that is already running does the work unseen");
    if (request->notification_only)
        return cli_environment_add_notified(changes, request->profiler);
    cli_environment_clear_selection(changes);
    cli_environment_select(changes, "CORECLR", request->profiler);
    // Only .NET Framework starts an assembly with no host before it.
    if (launch->program.is_managed)
        cli_environment_select(changes, "COR", request->profiler);
    return true;
}

static void free_launch(cli_launch *launch)
{
    if (launch->status_file)
        fclose(launch->status_file);
    if (launch->folder)
        cli_private_folder_remove(launch->folder, STATUS_FILE_NAME);
    cli_problem_free(&launch->veto);
    cli_problem_free(&launch->misfit);
    free(launch->status_path);
    free(launch);
}

/// The verdict comes when the program ends, which for a server is too late to be the first word.
static void warn_early(const cli_launch *launch, bool runs_the_sdk)
{
    const char *doubt = launch->veto.cause ? launch->veto.cause : launch->misfit.cause;
    if (doubt)
        cli_warning("the profiler may not load: %s", doubt);
    else if (!launch->profiler->uses_kit)
        cli_note("%s is not built with the kit, so a failure of its Initialize may go unseen%s",
                 cli_profiler_name(launch->profiler),
                 runs_the_sdk ? ", and the SDK's own processes load it too" : "");
}

// The host takes a missing assembly for a command of the SDK, which would be profiled in its place.
static bool check_assembly(char *const *program)
{
    const char *assembly = cli_sdk_named_assembly(program);
    if (!assembly)
        return true;
    char *path = cli_absolute_path(assembly);
    if (path) {
        free(path);
        return true;
    }
    cli_error("cannot run %s: %s", assembly, strerror(errno));
    cli_fix("build the program, or correct the path");
    return false;
}

// These stay as the program's parent, so the user that our child ends with does not show it.
static bool changes_user(const char *command)
{
    static const char *const wrappers[] = {"su", "sudo", "runuser", "doas", NULL};
    return str_is_in(cli_file_name(command), wrappers);
}

cli_launch *cli_launch_start(const cli_launch_request *request, int *exit_status)
{
    cli_launch *launch = memory_new(1, sizeof *launch);
    launch->profiler = request->profiler;
    launch->command = request->program[0];
    launch->changed_user = changes_user(launch->command);
    char *file = cli_find_program(launch->command);
    bool skips_sdk = cli_sdk_is_incidental(request->program, file);
    if (file)
        launch->program = cli_describe_file(cli_open_for_mapping(file));
    free(file);

    *exit_status = CLI_EXIT_FAILURE;
    cli_environment changes = {0};
    if (check_assembly(request->program) && cli_profiler_check_os(request->profiler) &&
        make_status_file(launch) && make_environment(launch, request, skips_sdk, &changes)) {
        launch->veto = find_veto();
        launch->misfit = find_misfit(launch);
        warn_early(launch, cli_sdk_starts_the_program(request->program));
        launch->open_watch = cli_watch_for_open(request->profiler->path);
        launch->pid = cli_watch_start(request->program, &changes, exit_status);
        if (!launch->pid)
            cli_was_opened(launch->open_watch);
    }
    cli_environment_free(&changes);
    if (launch->pid)
        return launch;
    free_launch(launch);
    return NULL;
}

static outcomes read_outcomes(FILE *file)
{
    outcomes seen = {0};
    char outcome[32], status[32];
    while (fscanf(file, "%*s %31s %31s", outcome, status) == 2) {
        seen.started |= strcmp(outcome, CAMEO_OUTCOME_STARTED) == 0;
        seen.wrong_guid |= strcmp(outcome, CAMEO_OUTCOME_WRONG_GUID) == 0;
        seen.skipped |= strcmp(outcome, CAMEO_OUTCOME_SKIPPED) == 0;
        if (strcmp(outcome, CAMEO_OUTCOME_FAILED) == 0)
            seen.failure.code = (int32_t)strtoul(status, NULL, 16);
    }
    return seen;
}

/// Under another user, .NET may have started with no way to load the profiler, or to say so.
static void explain_other_user(const cli_launch *launch, bool opened)
{
    if (opened) {
        cli_error("the program ran as another user, who has no permission to reach %s",
                  launch->folder);
        cli_fix("set " CLI_TMPDIR
                " to a folder that every user can enter, or run cameo as that user");
    } else {
        cli_error("the program ran as another user, and did not load %s", launch->profiler->path);
        cli_fix("that user must be able to read the library, and must get the CORECLR_ and CAMEO_ "
                "variables; or run cameo as that user");
    }
}

// Any process may have opened the library, so that is no proof that this one did.
static void explain_no_report(const cli_launch *launch)
{
    cli_error("the profiler's file was opened, but no report came: %s cannot see %s, or it ran no "
              ".NET program",
              launch->command, launch->folder);
    cli_fix("if a sandbox gives it its own temporary folder, set " CLI_TMPDIR " to one that both "
            "see; otherwise name a .NET program, such as `-- dotnet app.dll`");
}

static void explain_no_runtime(const cli_launch *launch)
{
    if (launch->program.is_native_aot) {
        cli_error("%s is a NativeAOT program, which has no profiling API", launch->command);
        cli_fix("build it without PublishAot, or use a native profiler such as perf");
    } else {
        cli_error("%s never started .NET, or started it with profiling turned off",
                  launch->command);
        cli_fix("name a .NET program, such as `-- dotnet app.dll`; a script must pass on the "
                "CORECLR_ variables, and not set DOTNET_EnableDiagnostics=0");
    }
}

/// Something opened a kit library, and the kit in it never spoke.
static void explain_silence(cli_launch *launch)
{
    if (!launch->misfit.cause)
        launch->misfit = cli_profiler_probe(launch->profiler);
    if (launch->misfit.cause)
        cli_problem_tell(&launch->misfit);
    else if (launch->veto.cause)
        cli_problem_tell(&launch->veto);
    else if (launch->changed_user)
        explain_other_user(launch, true);
    else if (launch->open_watch >= 0 && !launch->program.is_native_aot)
        explain_no_report(launch);
    else
        explain_no_runtime(launch);
}

/// Whether the profiler was active, as far as can be known. Explains why not.
static bool judge(cli_launch *launch, bool opened)
{
    const cli_profiler *profiler = launch->profiler;
    outcomes seen = read_outcomes(launch->status_file);
    if (seen.started || (!profiler->uses_kit && opened && !launch->misfit.cause))
        return true;
    if (cameo_failed(seen.failure)) {
        cli_profiler_tell_failure(profiler, "Initialize", seen.failure);
    } else if (seen.wrong_guid) {
        cli_problem problem = cli_profiler_wrong_guid(profiler);
        cli_problem_tell(&problem);
    } else if (seen.skipped) {
        cli_error("%s started only the SDK's own processes, which are left alone", launch->command);
        cli_fix("check that the build succeeded; to profile the SDK itself, name it directly, as "
                "in `-- dotnet build`");
    } else if (opened) {
        explain_silence(launch);
    } else if (launch->veto.cause) {
        cli_problem_tell(&launch->veto);
    } else if (launch->changed_user) {
        explain_other_user(launch, false);
    } else {
        explain_no_runtime(launch);
    }
    return false;
}

static bool is_mapped(int pid, const char *name)
{
    char *path = cli_process_find_mapping(&(cli_process){.pid = pid}, name);
    bool found = path != NULL;
    free(path);
    return found;
}

/// All that can be seen of a profiler that does not report: the runtime unloads one whose
/// Initialize fails. This looks at the launched process alone, once its managed code is running.
static void watch_for_unloading(cli_launch *launch)
{
    enum {
        LOOK_EVERY_MS = 5,
        MAX_LOOKS = 2000
    };
    static const char first_reference[] = "System.Runtime.dll";
    for (int looks = 0; !is_mapped(launch->pid, first_reference); looks++) {
        if (looks == MAX_LOOKS || cli_watch_has_ended())
            return;
        cli_watch_poll(NULL, 0, LOOK_EVERY_MS);
    }
    const char *name = cli_profiler_name(launch->profiler);
    // Many profilers decline the SDK on purpose. The last look rules out a process that just ended.
    if (is_mapped(launch->pid, name) || is_mapped(launch->pid, "dotnet.dll") ||
        !is_mapped(launch->pid, first_reference))
        return;
    launch->misfit = (cli_problem){
        str_format("the runtime unloaded %s at start-up: its Initialize failed, or declined", name),
        str_copy("see the profiler's own log, and the settings that it needs")};
    cli_warning("the program is running without %s", name);
}

int cli_launch_finish(cli_launch *launch)
{
    if (!launch->profiler->uses_kit && !launch->misfit.cause)
        watch_for_unloading(launch);
    launch->changed_user |= cli_watch_ends_as_another_user();
    int status = cli_watch_finish();
    bool was_active = judge(launch, cli_was_opened(launch->open_watch));
    free_launch(launch);
    return status == CLI_EXIT_OK && !was_active ? CLI_EXIT_FAILURE : status;
}
