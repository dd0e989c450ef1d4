// Prints help from the commands' tables.
#include "cli/help.h"
#include "cli/base/platform_text.h"
#include "recording/events.h"
#include "util/command/str.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    OPTION_HELP_COLUMN = 26
};

/// Prints each line of `text` from column `indent`; the cursor starts at `column`.
static void print_indented(const char *text, int indent, int column)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%*s%.*s\n", length ? indent - column : 0, "", length, text);
        text += length + (text[length] == '\n');
        column = 0;
    }
}

const char *cli_option_help(const cli_option *option)
{
    const struct {
        const char *mark;
        uint32_t events;
        const char *last_separator;
    } lists[] = {
        {"{events}", RECORDING_ALL_EVENTS, ", "},
        {"{events after cpu}", RECORDING_RECORDABLE_EVENTS & ~(1u << RECORDING_EVENT_CPU), ", "},
        {"{events with stacks}", recording_events_with_stacks(), " or "},
    };
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        const char *at = strstr(option->help, lists[i].mark);
        if (at)
            return str_permanent(
                "%.*s%s%s", (int)(at - option->help), option->help,
                recording_list_events(lists[i].events, lists[i].last_separator).text,
                at + strlen(lists[i].mark));
    }
    return option->help;
}

static void print_option(const cli_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s", option->name);
    if (option->value)
        column += printf(" %s", option->value);
    if (column > OPTION_HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    print_indented(cli_option_help(option), OPTION_HELP_COLUMN, column);
}

void cli_print_help(const cli_command *command)
{
    puts("Examples:");
    print_indented(command->examples, 2, 0);
    printf("\n%c%s.\n", toupper((unsigned char)*command->summary), command->summary + 1);
    printf("\nUsage: cameo %s%s%s\n\nOptions:\n", command->name, *command->usage ? " " : "",
           command->usage);
    for (const cli_option *option = command->options; option && option->name; option++)
        print_option(option);
    print_option(&(cli_option){"help", 'h', NULL, "print this help"});
    if (command->details)
        printf("\n%s", command->details);
}

void cli_print_overview(const cli_command *const *commands)
{
    puts("Examples:\n"
         "  " CLI_FIRST_EXAMPLE "\n"
         "  cameo trace -e exception -p 1234         watch a running process throw\n"
         "  cameo new hello                          start a profiler of your own, in C\n"
         "  cameo run ./libhello" CLI_SO " -- dotnet run    and run a program under it\n"
         "\n"
         "Usage: cameo COMMAND [OPTIONS]\n"
         "\n"
         "Commands:");
    for (; *commands; commands++)
        printf("  %-8s %s\n", (*commands)->name, (*commands)->summary);
    puts("\n`cameo COMMAND --help` describes one; `cameo --version` prints the version.");
}
