// Completes a command line as options.c would read it. Calls process.h, to offer process ids.
#include "cli/complete.h"

#include "cli/help.h"
#include "cli/process/process.h"
#include "util/command/str.h"
#include "util/command/text_pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The word being typed. Its first `kept` bytes, such as "--events=cpu,", are complete.
typedef struct {
    const char *text;
    size_t kept;
} stem;

static void offer(stem typed, const char *word, const char *description)
{
    const char *rest = typed.text + typed.kept;
    if (str_starts_with(word, rest))
        printf("%.*s%s\t%.*s\n", (int)typed.kept, typed.text, word, (int)strcspn(description, "\n"),
               description);
}

static void offer_processes(stem typed)
{
    size_t count = 0;
    int *ids = cli_process_list(&count);
    text_pool *texts = text_pool_new();
    for (size_t i = 0; i < count; i++) {
        cli_process process;
        if (cli_process_read(ids[i], &process) == 0 && process.is_dotnet) {
            char id[16];
            snprintf(id, sizeof id, "%d", ids[i]);
            offer(typed, id, text_safe(texts, process.command_line));
        }
        cli_process_free(&process);
    }
    text_pool_free(texts);
    free(ids);
}

/// An option's choices are the single words that its help lists, as in "a (default), b or c".
static void offer_choices(stem typed, const char *help)
{
    char *list = str_copy(help);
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
    free(list);
}

static bool is_path(const char *placeholder)
{
    static const char *const paths[] = {"FILE", "OUT",    "DIR",   "PATH",
                                        "LIB",  "BEFORE", "AFTER", NULL};
    return str_is_in(placeholder, paths);
}

static void complete_value(stem typed, const char *placeholder, const char *help)
{
    if (is_path(placeholder)) {
        puts("files");
        return;
    }
    puts("words");
    const char *comma = strrchr(typed.text, ',');
    if (comma && strstr(help, "joined by commas"))
        typed.kept = (size_t)(comma + 1 - typed.text);
    if (strcmp(placeholder, "PID") == 0)
        offer_processes(typed);
    else
        offer_choices(typed, help);
}

static void complete_option(stem typed, const cli_command *command)
{
    puts("words");
    for (const cli_option *option = command->options; option && option->name; option++) {
        char *word = str_format("--%s", option->name);
        offer(typed, word, cli_option_help(option).text);

        free(word);
    }
    offer(typed, "--help", "print this help");
}

/// The option that `word` names, if it takes a value. `*length` is that of the name in the word.
static const cli_option *option_with_value(const cli_command *command, const char *word,
                                           size_t *length)
{
    if (word[0] != '-' || !word[1])
        return NULL;
    bool is_long = word[1] == '-';
    *length = is_long ? strcspn(word, "=") : 2;
    for (const cli_option *option = command->options; option && option->name; option++)
        if (is_long ? strlen(option->name) == *length - 2 &&
                          strncmp(option->name, word + 2, *length - 2) == 0
                    : option->letter == word[1])
            return option->value ? option : NULL;
    return NULL;
}

static void complete_arguments(const cli_command *command, char *const *words)
{
    const size_t max_operands = sizeof command->operands / sizeof *command->operands;
    const cli_option *waiting = NULL;
    size_t at = 1, operands = 0, length = 0;
    for (; words[at + 1]; at++) {
        bool is_dashes = strcmp(words[at], "--") == 0;
        if (waiting) {
            waiting = NULL;
        } else if (*words[at] == '-' && !is_dashes) {
            waiting = option_with_value(command, words[at], &length);
            waiting = waiting && !words[at][length] ? waiting : NULL;
        } else if (!is_dashes && operands < max_operands && command->operands[operands]) {
            operands++;
        } else if (command->takes_program) {
            printf("program %zu\n", at + is_dashes);
            return;
        }
    }
    stem typed = {words[at], 0};
    const cli_option *joined = option_with_value(command, typed.text, &length);
    if (waiting)
        complete_value(typed, waiting->value, cli_option_help(waiting).text);
    else if (joined && typed.text[length] == '=')
        complete_value((stem){typed.text, length + 1}, joined->value, cli_option_help(joined).text);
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
        offer((stem){words[0], 0}, (*commands)->name, (*commands)->summary);
    if (wants_command && *words[0] == '-') {
        offer((stem){words[0], 0}, "--help", "list the commands");
        offer((stem){words[0], 0}, "--version", "print the version");
    }
}
