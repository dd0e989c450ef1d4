// The cameo command: picks a command from the table, parses its arguments and runs it.
#include "cli/base/message.h"
#include "cli/base/options.h"
#include "cli/base/signals.h"
#include "cli/base/values.h"
#include "cli/help.h"
#include "cli/process/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const cli_command *const commands[] = {
    // clang-format off
    &cli_new_command,
    &cli_run_command,
    &cli_attach_command,
    &cli_env_command,
    &cli_ps_command,
    &cli_trace_command,
    &cli_record_command,
    &cli_heap_command,
    &cli_stacks_command,
    &cli_report_command,
    &cli_diff_command,
    NULL,
    // clang-format on
};

static const cli_command *find_command(const char *name)
{
    for (const cli_command *const *command = commands; *command; command++)
        if (strcasecmp((*command)->name, name) == 0)
            return *command;
    cli_error("'%s' is not a command", name);
    cli_fix("`cameo --help` lists the commands");
    return NULL;
}

/// The command's PID, which is an option's last value or an operand; or NULL.
static const char *find_pid(const cli_args *args)
{
    for (size_t i = 0; i < sizeof args->operands / sizeof *args->operands; i++)
        if (args->operands[i] && strcmp(args->command->operands[i], "PID") == 0)
            return args->operands[i];
    return cli_value(args, "pid");
}

static int run(cli_args *args)
{
    if (!cli_check_guids(args))
        return CLI_EXIT_USAGE;
    const char *process = args->program ? NULL : find_pid(args);
    int status = process ? cli_process_find(process, &args->pid) : CLI_EXIT_OK;
    return status == CLI_EXIT_OK ? args->command->run(args) : status;
}

static int dispatch(char *const *words)
{
    bool help = !words[0] || strcmp(words[0], "help") == 0 || strcmp(words[0], "--help") == 0 ||
                strcmp(words[0], "-h") == 0;
    if (help && (!words[0] || !words[1])) {
        cli_print_overview(commands);
        return words[0] ? CLI_EXIT_OK : CLI_EXIT_USAGE;
    }
    if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "version") == 0) {
        puts("cameo " CAMEO_VERSION);
        return CLI_EXIT_OK;
    }
    if (strcmp(words[0], "__complete") == 0) {
        cli_complete(commands, words + 1);
        return CLI_EXIT_OK;
    }
    const cli_command *command = find_command(words[help ? 1 : 0]);
    if (command && command->is_missing)
        return command->run(NULL);
    cli_signals_prepare(command && command->takes_program);
    cli_args args = {.wants_help = help};
    if (!command || (!help && !cli_parse_args(command, words + 1, &args)))
        return CLI_EXIT_USAGE;
    if (!args.wants_help)
        return run(&args);
    cli_print_help(command);
    return CLI_EXIT_OK;
}

int main(int argc, char **argv)
{
    int status = dispatch(argv + (argc > 0));
    if (status == CLI_EXIT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        cli_error("cannot write to standard output: %s", strerror(errno));
        cli_fix("free some space, or send the output elsewhere");
        return CLI_EXIT_FAILURE;
    }
    return status;
}
