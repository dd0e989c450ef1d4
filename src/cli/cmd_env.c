// `cameo env`: prints the variables that load a profiler, for a shell or a Dockerfile.
#include "cli/base/options.h"
#include "cli/base/platform_text.h"
#include "cli/base/shell.h"
#include "cli/load/environment.h"

static bool print_variables(const cli_args *args, cli_shell shell, const cli_profiler *profiler)
{
    cli_environment variables = {0};
    bool ok = true;
    if (cli_flag(args, "notification-only"))
        ok = cli_environment_add_notified(&variables, profiler);
    else
        cli_environment_select(&variables, cli_flag(args, "framework") ? "COR" : "CORECLR",
                               profiler);

    for (size_t i = 0; ok && i < variables.count; i++)
        ok = cli_shell_can_hold(shell, variables.changes[i]) ||
             cli_fail("use a path with no line break and no double quote",
                      "%s has no way to write %s", cli_shell_names[shell], variables.changes[i]);
    for (size_t i = 0; ok && i < variables.count; i++)
        cli_shell_write_setting(stdout, shell, variables.changes[i]);
    cli_environment_free(&variables);
    return ok;
}

static int run(const cli_args *args)
{
    const char *name = cli_flag(args, "shell") ? cli_value(args, "shell") : CLI_DEFAULT_SHELL;
    size_t shell = 0;
    if (!cli_read_choice("--shell", name, cli_shell_names, &shell))
        return CLI_EXIT_USAGE;
    if (cli_flag(args, "framework") && cli_flag(args, "notification-only"))
        return cli_usage_error(args, ".NET Framework has no notification-only profilers");
    cli_profiler profiler;
    if (!cli_profiler_open(args->operands[0], cli_value(args, "guid"), &profiler))
        return CLI_EXIT_FAILURE;
    if (cli_flag(args, "path"))
        profiler.path = cli_value(args, "path");
    return print_variables(args, (cli_shell)shell, &profiler) ? CLI_EXIT_OK : CLI_EXIT_FAILURE;
}

const cli_command cli_env_command = {
    .name = "env",
    .summary = "print the environment variables that load a profiler library",
    .examples =
        CLI_ENV_EXAMPLE "\n"
                        "cameo env hello.dll --framework --shell powershell\n"
                        "cameo env build/libhello.so --shell docker --path /app/libhello.so\n",
    .usage = "LIB [OPTIONS]",
    .details = "Every .NET process that inherits the variables loads the profiler, the SDK's own\n"
               "included, and a failure to load is silent. `cameo run` explains a failure, and\n"
               "keeps a profiler that is built with the kit out of the SDK.\n",
    .options =
        (const cli_option[]){
            {"shell", 0, "SHELL",
             "sh, powershell, cmd (a batch file) or docker\n(a Dockerfile); the default "
             "is " CLI_DEFAULT_SHELL},
            {"framework", 0, NULL, "the COR_ variables of .NET Framework"},
            {"path", 0, "PATH", "where the library will be when the program runs"},
            {"guid", 0, "GUID", "the profiler's GUID, if it is not built with the kit"},
            {"notification-only", 0, NULL, "load it beside the main profiler"},
            {0},
        },
    .operands = {"LIB"},
    .run = run,
};
