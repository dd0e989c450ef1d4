// Formats and escapes messages, and prints them on standard error.
#include "cli/base/message.h"

#include "util/command/escape.h"
#include "util/command/str.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool has_printed_error;

// One write, since the program may be writing to the same stream.
void cli_print(cli_message_kind kind, const char *format, ...)
{
    static const char *const prefixes[] = {
        "cameo: error: ", "cameo: warning: ", "  fix: ", "cameo: "};
    if (kind == CLI_ERROR)
        has_printed_error = true;
    va_list values;
    va_start(values, format);
    char *text = str_vformat(format, values);
    va_end(values);
    char *escaped = escape_text(text, strlen(text));
    char *line = str_format("%s%s\n", prefixes[kind], escaped);
    fputs(line, stderr);
    fflush(stderr); // Windows buffers it, unless it is a console
    free(line);
    free(escaped);
    free(text);
}

bool cli_has_printed_error(void)
{
    return has_printed_error;
}

void cli_problem_print(cli_problem *problem)
{
    cli_error("%s", problem->cause);
    cli_fix("%s", problem->fix);
    cli_problem_free(problem);
}

void cli_problem_free(cli_problem *problem)
{
    free(problem->cause);
    free(problem->fix);
    *problem = (cli_problem){0};
}
