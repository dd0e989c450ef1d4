// What a command is: its help, its options and its entry point. Each lives in a file of its own,
// cmd_NAME.c, and has a line here and a line in the table in main.c.
#ifndef CAMEO_CLI_BASE_COMMAND_H
#define CAMEO_CLI_BASE_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

/// cameo's own exit statuses. A command that starts a program passes on the program's instead.
enum {
    CLI_EXIT_OK = 0,
    CLI_EXIT_FAILURE = 1,
    CLI_EXIT_USAGE = 2,
    CLI_EXIT_CANNOT_RUN = 126,
    CLI_EXIT_NOT_FOUND = 127,
    CLI_EXIT_SIGNAL_BASE = 128,
};

typedef struct cli_option {
    const char *name;  ///< "output" for --output.
    char letter;       ///< 'o' for -o, or 0.
    const char *value; ///< "FILE" if it takes a value, NULL for a flag.
    const char *help;  ///< A phrase; '\n' continues it on the next line. See cli_option_help.
} cli_option;

typedef struct cli_args cli_args;

typedef struct cli_command {
    const char *name;
    const char *summary;       ///< One line for `cameo --help`.
    const char *examples;      ///< Lines that open the help, each ending in '\n'.
    const char *usage;         ///< What follows "cameo NAME".
    const char *details;       ///< Lines that close the help, or NULL.
    const cli_option *options; ///< Ends with {0}. May be NULL.
    const char *operands[2];   ///< The name of each operand, such as "FILE". All are required.
    bool takes_program;        ///< Whether `-- CMD...` may follow.
    bool is_missing;           ///< On this system. `run` says so, and is given no arguments.
    int (*run)(const cli_args *args);
} cli_command;

extern const cli_command cli_new_command;
extern const cli_command cli_run_command;
extern const cli_command cli_env_command;
extern const cli_command cli_ps_command;
extern const cli_command cli_attach_command;
extern const cli_command cli_record_command;
extern const cli_command cli_heap_command;
extern const cli_command cli_stacks_command;
extern const cli_command cli_report_command;
extern const cli_command cli_diff_command;
extern const cli_command cli_trace_command;

#endif
