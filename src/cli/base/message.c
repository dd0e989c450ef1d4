// Formats and escapes messages, and prints them on standard error.
#include "cli/base/message.h"

#include "util/command/escape.h"
#include "util/command/str.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *_Atomic first_error;

// One write, since the program may be writing to the same stream.
void cli_print(cli_message_kind kind, const char *format, ...)
{
    static const char *const prefixes[] = {
        "cameo: error: ", "cameo: warning: ", "  fix: ", "cameo: "};
    va_list values;
    va_start(values, format);
    char *text = str_vformat(format, values);
    va_end(values);
    char *escaped = escape_text(text, strlen(text));
    char *line = str_format("%s%s\n", prefixes[kind], escaped);
    fputs(line, stderr);
    fflush(stderr); // Windows buffers it, unless it is a console
    free(line);
    if (kind != CLI_ERROR ||
        !atomic_compare_exchange_strong(&first_error, &(char *){NULL}, escaped))
        free(escaped);
    free(text);
}

bool cli_has_printed_error(void)
{
    return first_error != NULL;
}

const char *cli_first_error(void)
{
    return first_error;
}

bool cli_fail(const char *fix, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *cause = str_vformat(format, values);
    va_end(values);
    cli_problem_print((cli_problem){cause, fix});
    free(cause);
    return false;
}

void cli_problem_print(cli_problem problem)
{
    cli_error("%s", problem.cause);
    cli_fix("%s", problem.fix);
}
