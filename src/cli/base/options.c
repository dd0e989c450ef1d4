// Reads a command line against a command's table of options.
#include "cli/base/options.h"

#include "cli/base/message.h"
#include "util/command/str.h"
#include "util/parse.h"

#include <string.h>
#include <strings.h>

int cli_usage_error(const cli_args *args, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    cli_error("%s", str_keep(str_vformat(format, values)));
    va_end(values);
    const cli_command *command = args->command;
    cli_fix("use `cameo %s%s%s`; `cameo %s --help` has examples", command->name,
            *command->usage ? " " : "", command->usage, command->name);
    return CLI_EXIT_USAGE;
}

/// `--event` and `--events` are one option, and `--process-id` is dotnet-trace's name for `--pid`.
static bool is_named(const cli_option *option, const char *text, size_t length)
{
    const char *name = option->name;
    return parse_is_word(text, length, name) ||
           (length > 0 && strncasecmp(name, text, length) == 0 &&
            strcmp(name + length, "s") == 0) ||
           (strcmp(name, "pid") == 0 && parse_is_word(text, length, "process-id"));
}

const cli_option *cli_find_option(const cli_command *command, const char *word,
                                  const char **attached)
{
    size_t length = strcspn(word + 2, "=");
    for (const cli_option *option = command->options; option && option->name; option++) {
        if (word[1] == '-' && is_named(option, word + 2, length)) {
            *attached = word[2 + length] ? word + 3 + length : NULL;
            return option;
        }
        if (word[1] == option->letter) {
            *attached = word[2] ? word + 2 + (word[2] == '=') : NULL;
            return option;
        }
    }
    return NULL;
}

/// Takes the option at `words[0]`. Returns how many words it used, or 0 after a failure.
static size_t take_option(cli_args *args, char *const *words)
{
    const char *value = NULL;
    const cli_option *option = cli_find_option(args->command, words[0], &value);
    size_t used = 1;
    if (option && option->value && !value && words[1] && strcmp(words[1], "--") != 0)
        value = words[used++];

    if (!option)
        cli_usage_error(args, "%s has no option %s", args->command->name, words[0]);
    else if (option->value && !value)
        cli_usage_error(args, "%s needs a value: %s", words[0], option->value);
    else if (!option->value && value)
        cli_usage_error(args, "--%s takes no value", option->name);
    else if (args->given_count == CLI_MAX_OPTIONS_GIVEN)
        cli_usage_error(args, "more than %d options were given", CLI_MAX_OPTIONS_GIVEN);
    else {
        args->given[args->given_count].option = option;
        args->given[args->given_count++].value = value ? value : "";
        return used;
    }
    return 0;
}

/// The index of the first operand that has yet to be given, or -1.
static int missing_operand(const cli_args *args)
{
    for (size_t i = 0; i < sizeof args->operands / sizeof *args->operands; i++)
        if (args->command->operands[i] && !args->operands[i])
            return (int)i;
    return -1;
}

bool cli_parse_args(const cli_command *command, char *const *words, cli_args *args)
{
    *args = (cli_args){.command = command};
    bool options_ended = false;
    while (*words && !args->program) {
        const char *word = *words;
        size_t used = 1;
        if (!options_ended && word[0] == '-' && word[1]) {
            if (strcmp(word, "-h") == 0 || strcmp(word, "--help") == 0) {
                args->wants_help = true;
                return true;
            }
            options_ended = strcmp(word, "--") == 0;
            if (!options_ended && (used = take_option(args, words)) == 0)
                return false;
        } else if (missing_operand(args) >= 0 && !(options_ended && command->takes_program)) {
            args->operands[missing_operand(args)] = word;
        } else if (command->takes_program) {
            args->program = words;
        } else {
            cli_usage_error(args, "'%s' is one argument too many", word);
            return false;
        }
        words += used;
    }
    if (missing_operand(args) < 0)
        return true;
    cli_usage_error(args, "%s is missing", command->operands[missing_operand(args)]);
    return false;
}

bool cli_flag(const cli_args *args, const char *name)
{
    return cli_value(args, name) != NULL;
}

const char *cli_value(const cli_args *args, const char *name)
{
    for (size_t i = args->given_count; i-- > 0;)
        if (strcmp(args->given[i].option->name, name) == 0)
            return args->given[i].value;
    return NULL;
}

const char *cli_value_at(const cli_args *args, const char *name, size_t index)
{
    for (size_t i = 0; i < args->given_count; i++)
        if (strcmp(args->given[i].option->name, name) == 0 && index-- == 0)
            return args->given[i].value;
    return NULL;
}
