// Formats and escapes messages, and prints them on standard error.
#include "cli/base/message.h"

#include "util/command/escape.h"
#include "util/command/str.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool has_printed_error;

/// One write, since the program may be writing to the same stream.
__attribute__((format(printf, 2, 0))) static void print_line(const char *prefix, const char *format,
                                                             va_list values)
{
    char *text = str_vformat(format, values);
    char *escaped = escape_text(text, strlen(text));
    char *line = str_format("%s%s\n", prefix, escaped);
    fputs(line, stderr);
    fflush(stderr); // Windows buffers it, unless it is a console
    free(line);
    free(escaped);
    free(text);
}

void cli_verror(const char *format, va_list values)
{
    has_printed_error = true;
    print_line("cameo: error: ", format, values);
}

bool cli_has_printed_error(void)
{
    return has_printed_error;
}

void cli_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    cli_verror(format, values);
    va_end(values);
}

void cli_warning(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("cameo: warning: ", format, values);
    va_end(values);
}

void cli_fix(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("  fix: ", format, values);
    va_end(values);
}

void cli_note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("cameo: ", format, values);
    va_end(values);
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
