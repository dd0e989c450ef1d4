// Works out why a launched program did not load its profiler, from evidence.h and from the files.
#include "cli/load/diagnosis.h"

#include "cli/base/mapped_file.h"
#include "cli/base/path.h"
#include "cli/base/platform_text.h"
#include "cli/base/private_folder.h"
#include "cli/load/evidence.h"
#include "cli/load/watch.h"
#include "util/command/str.h"

#include <cameo/launch.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STATUS_FILE_NAME "status"

/// What the kit reported, over all processes.
typedef struct {
    bool started, wrong_guid, skipped;
    cameo_hr failure;
} outcomes;

static cli_problem find_disabled(void)
{
    const char *name = cli_environment_find_disabling(NULL, "_Profiler");
    if (!name)
        return (cli_problem){0};
    return (cli_problem){str_permanent("%s=0 turns off diagnostics, and so profilers", name),
                         str_permanent("unset %s, or set it to 1", name)};
}

static cli_problem find_load_error(const cli_diagnosis *d)
{
    const cli_profiler *profiler = d->profiler;
    if (profiler->is_agent && d->program.libc) // it was picked for that program
        return cli_profiler_compare(profiler, &d->program);
    cli_binary self = cli_describe_self();
    cli_problem with_self = cli_profiler_compare(profiler, &self);
    // A kit profiler reports for itself, so its code is not run here unless it has failed.
    if (!with_self.cause)
        return profiler->uses_kit ? with_self : cli_profiler_probe(profiler);
    return d->program.os == CLI_OS_NONE ? with_self : cli_profiler_compare(profiler, &d->program);
}

bool cli_diagnosis_open(cli_diagnosis *d)
{
    if (!(d->folder = cli_private_folder_make()))
        return false;
    d->status_path = str_permanent("%s/" STATUS_FILE_NAME, d->folder);
    if ((d->status_file = cli_status_file_make(d->status_path)))
        return true;
    return cli_fail("free some space, or set " CLI_TMPDIR " to another folder",
                    "cannot make %s: %s", d->status_path, strerror(errno));
}

// These stay as the program's parent, so the user that our child ends with does not show it.
static bool changes_user(const char *command)
{
    static const char *const wrappers[] = {"su", "sudo", "runuser", "doas", NULL};
    return str_is_in(cli_file_name(command), wrappers);
}

// The result comes only when the program ends, which for a server is too late.
void cli_diagnosis_start(cli_diagnosis *d, bool runs_the_sdk)
{
    d->changed_user = changes_user(d->command);
    d->disabled = find_disabled();
    d->load_error = find_load_error(d);
    const char *cause = d->disabled.cause ? d->disabled.cause : d->load_error.cause;
    if (cause)
        cli_warning("the profiler may not load: %s", cause);
    else if (!d->profiler->uses_kit)
        cli_note("%s is not built with the kit, so a failure of its Initialize may go unseen%s",
                 cli_profiler_name(d->profiler),
                 runs_the_sdk ? ", and the SDK's own processes load it too" : "");
    d->open_watch = cli_watch_for_open(d->profiler->path);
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
static void explain_other_user(const cli_diagnosis *d, bool opened)
{
    if (opened) {
        cli_error("the program ran as another user, who has no permission to reach %s", d->folder);
        cli_fix("set " CLI_TMPDIR
                " to a folder that every user can enter, or run cameo as that user");
    } else {
        cli_error("the program ran as another user, and did not load %s", d->profiler->path);
        cli_fix("that user must be able to read the library, and must get the CORECLR_ and CAMEO_ "
                "variables; or run cameo as that user");
    }
}

// Any process may have opened the library, so that is no proof that this one did.
static void explain_no_report(const cli_diagnosis *d)
{
    cli_error("the profiler's file was opened, but no report came: %s cannot see %s, or it ran no "
              ".NET program",
              d->command, d->folder);
    cli_fix("if a sandbox gives it its own temporary folder, set " CLI_TMPDIR " to one that both "
            "see; otherwise name a .NET program, such as `-- dotnet app.dll`");
}

static void explain_no_runtime(const cli_diagnosis *d)
{
    if (d->program.is_native_aot) {
        cli_error("%s is a NativeAOT program, which has no profiling API", d->command);
        cli_fix("build it without PublishAot, or use a native profiler such as perf");
    } else {
        cli_error("%s never started .NET, or started it with profiling turned off", d->command);
        cli_fix("name a .NET program, such as `-- dotnet app.dll`; a script must pass on the "
                "CORECLR_ variables, and not set DOTNET_EnableDiagnostics=0");
    }
}

/// Something opened a kit library, and the kit in it wrote no report.
static void explain_opened_without_report(cli_diagnosis *d)
{
    if (!d->load_error.cause)
        d->load_error = cli_profiler_probe(d->profiler);
    if (d->load_error.cause)
        cli_problem_print(d->load_error);
    else if (d->disabled.cause)
        cli_problem_print(d->disabled);
    else if (d->changed_user)
        explain_other_user(d, true);
    else if (d->open_watch >= 0 && !d->program.is_native_aot)
        explain_no_report(d);
    else
        explain_no_runtime(d);
}

bool cli_diagnosis_conclude(cli_diagnosis *d)
{
    bool opened = cli_was_opened(d->open_watch);
    const cli_profiler *profiler = d->profiler;
    outcomes seen = read_outcomes(d->status_file);
    if (seen.started || (!profiler->uses_kit && opened && !d->load_error.cause))
        return true;
    if (cameo_failed(seen.failure)) {
        cli_profiler_explain_failure(profiler, "Initialize", seen.failure);
    } else if (seen.wrong_guid) {
        cli_problem_print(cli_profiler_wrong_guid(profiler));
    } else if (seen.skipped) {
        cli_error("%s started only the SDK's own processes, which are left alone", d->command);
        cli_fix("check that the build succeeded; to profile the SDK itself, name it directly, as "
                "in `-- dotnet build`");
    } else if (opened) {
        explain_opened_without_report(d);
    } else if (d->disabled.cause) {
        cli_problem_print(d->disabled);
    } else if (d->changed_user) {
        explain_other_user(d, false);
    } else {
        explain_no_runtime(d);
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
static void watch_for_unloading(cli_diagnosis *d, int pid)
{
    enum {
        POLL_MS = 5,
        MAX_POLLS = 2000
    };
    static const char first_reference[] = "System.Runtime.dll";
    for (int polls = 0; !is_mapped(pid, first_reference); polls++) {
        if (polls == MAX_POLLS || cli_watch_has_ended())
            return;
        cli_watch_poll(NULL, 0, POLL_MS);
    }
    const char *name = cli_profiler_name(d->profiler);
    // Many profilers decline the SDK on purpose. The last check rules out a process that ended.
    if (is_mapped(pid, name) || is_mapped(pid, "dotnet.dll") || !is_mapped(pid, first_reference))
        return;
    d->load_error = (cli_problem){
        str_permanent("the runtime unloaded %s at start-up: its Initialize failed, or declined",
                      name),
        "see the profiler's own log, and the settings that it needs"};
    cli_warning("the program is running without %s", name);
}

void cli_diagnosis_observe(cli_diagnosis *d, int pid)
{
    if (!d->profiler->uses_kit && !d->load_error.cause)
        watch_for_unloading(d, pid);
    d->changed_user |= cli_watch_ends_as_another_user();
}

void cli_diagnosis_close(cli_diagnosis *d)
{
    if (d->open_watch >= 0)
        close(d->open_watch);
    if (d->status_file)
        fclose(d->status_file);
    if (d->folder)
        cli_private_folder_remove(d->folder, STATUS_FILE_NAME);
}
