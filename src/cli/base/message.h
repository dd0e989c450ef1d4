// Prints errors, warnings and notes. All go to standard error, a line a call, with control
// characters escaped, so an argument may hold a name from the profiled program. A failure is
// printed as its cause, then its fix:
//
//     cameo: error: cannot read libhello.so: No such file or directory
//       fix: build the profiler, or correct the path
#ifndef CAMEO_CLI_BASE_MESSAGE_H
#define CAMEO_CLI_BASE_MESSAGE_H

#include <stdbool.h>

typedef enum {
    CLI_ERROR,
    CLI_WARNING,
    CLI_FIX,  ///< Follows an error or a warning: what to do about it.
    CLI_NOTE, ///< Progress or a result: "cameo: ...".
} cli_message_kind;

void cli_print(cli_message_kind kind, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#define cli_error(...) cli_print(CLI_ERROR, __VA_ARGS__)
#define cli_warning(...) cli_print(CLI_WARNING, __VA_ARGS__)
#define cli_fix(...) cli_print(CLI_FIX, __VA_ARGS__)
#define cli_note(...) cli_print(CLI_NOTE, __VA_ARGS__)

/// Prints an error and its fix, and returns false.
bool cli_fail(const char *fix, const char *format, ...) __attribute__((format(printf, 2, 3)));

/// Whether any error has been printed.
bool cli_has_printed_error(void);

/// The first of them, escaped, or NULL.
const char *cli_first_error(void);

/// A failure that is known before it is time to print it. Zeroes mean none.
typedef struct cli_problem {
    const char *cause, *fix;
} cli_problem;

void cli_problem_print(cli_problem problem);

#endif
