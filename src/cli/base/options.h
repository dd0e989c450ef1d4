// Reads a command line against a command's table of options.
#ifndef CAMEO_CLI_BASE_OPTIONS_H
#define CAMEO_CLI_BASE_OPTIONS_H

#include "cli/base/command.h"

enum {
    CLI_MAX_OPTIONS_GIVEN = 256
};

/// A parsed command line. Its strings point into argv.
struct cli_args {
    const cli_command *command;
    const char *operands[2]; ///< One for each name in the command's `operands`.
    char *const *program;    ///< CMD and its arguments, NULL-terminated; NULL if there is none.
    bool wants_help;
    size_t given_count;
    struct {
        const cli_option *option;
        const char *value; ///< Empty for a flag.
    } given[CLI_MAX_OPTIONS_GIVEN];

    int pid; ///< The process that its PID names, by id or by name; or 0. Set before it runs.
};

/// Parses the NULL-terminated `words` that follow the command's name. Takes `-o X`, `-oX`,
/// `--output X` and `--output=X`, before or after the operands. A program starts after `--`, or at
/// the first word that is neither an option nor an operand. Explains a failure.
bool cli_parse_args(const cli_command *command, char *const *words, cli_args *args);

/// The option that `word`, a dash and more, names; or NULL. `*attached` is the value within the
/// same word, or NULL.
const cli_option *cli_find_option(const cli_command *command, const char *word,
                                  const char **attached);

/// Whether the option with this long name was given.
bool cli_flag(const cli_args *args, const char *name);

/// The option's last value, or NULL.
const char *cli_value(const cli_args *args, const char *name);

/// The value from the `index`th time that the option was given, or NULL after the last.
const char *cli_value_at(const cli_args *args, const char *name, size_t index);

/// Prints the cause, the command's usage and where its help is. Returns CLI_EXIT_USAGE.
int cli_usage_error(const cli_args *args, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
