// Prints errors, warnings and notes. All go to standard error, a line a call, with control
// characters escaped, so an argument may hold a name from the profiled program. A failure is
// printed as its cause, then its fix:
//
//     cameo: error: cannot read libhello.so: No such file or directory
//       fix: build the profiler, or correct the path
#ifndef CAMEO_CLI_BASE_MESSAGE_H
#define CAMEO_CLI_BASE_MESSAGE_H

#include <stdarg.h>
#include <stdbool.h>

void cli_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void cli_verror(const char *format, va_list values) __attribute__((format(printf, 1, 0)));
void cli_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

/// Follows an error or a warning: what to do about it.
void cli_fix(const char *format, ...) __attribute__((format(printf, 1, 2)));

/// Whether any error has been printed.
bool cli_has_printed_error(void);

/// Progress or a result: "cameo: ...".
void cli_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/// A failure that is known before it is time to print it. Owns its strings; zeroes mean none.
typedef struct cli_problem {
    char *cause, *fix;
} cli_problem;

/// Prints it as an error, and frees it.
void cli_problem_print(cli_problem *problem);
void cli_problem_free(cli_problem *problem);

#endif
