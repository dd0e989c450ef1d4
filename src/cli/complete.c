// Completes a command line as options.c would read it.
#include "cli/help.h"

#include "cli/base/options.h"
#include "cli/process/process.h"
#include "util/command/escape.h"
#include "util/command/str.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The word being typed. Its first `fixed` bytes, such as "--events=cpu,", are complete.
typedef struct {
    const char *text;
    size_t fixed;
} partial_word;

static void offer(partial_word typed, const char *word, const char *description)
{
    const char *rest = typed.text + typed.fixed;
    if (str_starts_with(word, rest))
        printf("%.*s%s\t%.*s\n", (int)typed.fixed, typed.text, word,
               (int)strcspn(description, "\n"), description);
}

static void offer_processes(partial_word typed)
{
    size_t count = 0;
    int *ids = cli_process_list(&count);
    for (size_t i = 0; i < count; i++) {
        cli_process process;
        if (cli_process_read(ids[i], &process) == 0 && process.is_dotnet)
            offer(typed, str_permanent("%d", ids[i]), escape_permanent(process.command_line));
        cli_process_free(&process);
    }
    free(ids);
}

/// An option's choices are the single words that its help lists, as in "a (default), b or c".
static void offer_choices(partial_word typed, const char *help)
{
    char *list = str_permanent("%s", help);
    for (char *at = list; (at = strchr(at, '('));)
        memset(at, ' ', strcspn(at, ")") + (strchr(at, ')') != NULL));
    for (char *at = list; (at = strchr(at, '\n'));)
        *at = ' ';
    for (char *at = list; (at = strstr(at, " or "));)
        memset(at, ',', strlen(" or"));
    for (char *item = strtok(list, ",:;"); item; item = strtok(NULL, ",:;")) {
        item += strspn(item, " ");
        char *end = item + strspn(item, "abcdefghijklmnopqrstuvwxyz");
        if (end > item && end[strspn(end, " ")] == '\0') {
            *end = '\0';
            offer(typed, item, "");
        }
    }
}

static bool is_path(const char *placeholder)
{
    static const char *const paths[] = {"FILE", "OUT",    "DIR",   "PATH",
                                        "LIB",  "BEFORE", "AFTER", NULL};
    return str_is_in(placeholder, paths);
}

static void complete_value(partial_word typed, const char *placeholder, const char *help)
{
    if (is_path(placeholder)) {
        puts("files");
        return;
    }
    puts("words");
    const char *comma = strrchr(typed.text, ',');
    if (comma && strstr(help, "joined by commas"))
        typed.fixed = (size_t)(comma + 1 - typed.text);
    if (strcmp(placeholder, "PID") == 0)
        offer_processes(typed);
    else
        offer_choices(typed, help);
}

static void complete_option(partial_word typed, const cli_command *command)
{
    puts("words");
    for (const cli_option *option = command->options; option && option->name; option++)
        offer(typed, str_permanent("--%s", option->name), cli_option_help(option));
    offer(typed, "--help", "print this help");
}

/// As cli_find_option, for any word, but only if the option takes a value.
static const cli_option *option_with_value(const cli_command *command, const char *word,
                                           const char **attached)
{
    const cli_option *option =
        word[0] == '-' && word[1] ? cli_find_option(command, word, attached) : NULL;
    return option && option->value ? option : NULL;
}

static void complete_arguments(const cli_command *command, char *const *words)
{
    const size_t max_operands = sizeof command->operands / sizeof *command->operands;
    const cli_option *waiting = NULL;
    const char *attached = NULL;
    size_t at = 1, operands = 0;
    for (; words[at + 1]; at++) {
        bool is_dashes = strcmp(words[at], "--") == 0;
        if (waiting) {
            waiting = NULL;
        } else if (*words[at] == '-' && !is_dashes) {
            waiting = option_with_value(command, words[at], &attached);
            waiting = attached ? NULL : waiting;
        } else if (!is_dashes && operands < max_operands && command->operands[operands]) {
            operands++;
        } else if (command->takes_program) {
            printf("program %zu\n", at + is_dashes);
            return;
        }
    }
    partial_word typed = {words[at], 0};
    const cli_option *joined = option_with_value(command, typed.text, &attached);
    if (waiting)
        complete_value(typed, waiting->value, cli_option_help(waiting));
    else if (joined && attached && attached[-1] == '=')
        complete_value((partial_word){typed.text, (size_t)(attached - typed.text)}, joined->value,
                       cli_option_help(joined));
    else if (*typed.text != '-' && operands < max_operands && command->operands[operands])
        complete_value(typed, command->operands[operands], "");
    else if (*typed.text && *typed.text != '-' && command->takes_program)
        printf("program %zu\n", at);
    else
        complete_option(typed, command);
}

void cli_complete(const cli_command *const *commands, char *const *words)
{
    if (words[0] && words[1] && strcmp(words[0], "help") == 0)
        words++;
    bool wants_command = words[0] && !words[1];
    for (const cli_command *const *command = commands; *command; command++) {
        if (words[0] && words[1] && strcmp((*command)->name, words[0]) == 0) {
            complete_arguments(*command, words);
            return;
        }
    }
    puts("words");
    for (; wants_command && *commands; commands++)
        offer((partial_word){words[0], 0}, (*commands)->name, (*commands)->summary);
    if (wants_command && *words[0] == '-') {
        offer((partial_word){words[0], 0}, "--help", "list the commands");
        offer((partial_word){words[0], 0}, "--version", "print the version");
    }
}
