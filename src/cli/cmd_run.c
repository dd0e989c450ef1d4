// `cameo run`: runs a program under a profiler library.
#include "cli/base/options.h"
#include "cli/base/platform_text.h"
#include "cli/load/launch.h"

static int run(const cli_args *args)
{
    if (!args->program)
        return cli_usage_error(args, "there is no program to run");
    cli_profiler profiler;
    if (!cli_profiler_open(args->operands[0], cli_value(args, "guid"), &profiler))
        return CLI_EXIT_FAILURE;

    cli_launch_request request = {
        .profiler = &profiler,
        .program = args->program,
        .notification_only = cli_flag(args, "notification-only"),
    };
    int status = CLI_EXIT_FAILURE;
    cli_launch launch;
    return cli_launch_start(&launch, &request, &status) ? cli_launch_finish(&launch) : status;
}

const cli_command cli_run_command = {
    .name = "run",
    .summary = "run a program under a profiler library",
    .examples = "cameo run build/libhello" CLI_SO " -- dotnet app.dll\n"
                "cameo run build/libhello" CLI_SO " -- dotnet test\n"
                "cameo run other" CLI_SO " --guid 6b1f3c52-9d0e-4a77-8c21-5e4d7a90b3f6 -- ./app\n",
    .usage = "LIB [OPTIONS] -- CMD...",
    .details = "The program keeps its streams, its signals and its exit status. If the profiler\n"
               "does not load, cameo says why, and the status is not zero.\n",
    .options =
        (const cli_option[]){
            {"guid", 0, "GUID", "the profiler's GUID, if it is not built with the kit"},
            {"notification-only", 0, NULL,
             "load it beside the profiler that the environment names"},
            {0},
        },
    .operands = {"LIB"},
    .takes_program = true,
    .run = run,
};
