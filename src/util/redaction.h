// Takes a program's arguments out of text that is about to be saved. Any argument may be a secret,
// and a message or a thread's name may quote one. Calls libc only, and allocates nothing.
#ifndef CAMEO_UTIL_REDACTION_H
#define CAMEO_UTIL_REDACTION_H

#include <stdbool.h>
#include <stddef.h>

/// The most that redaction_write needs for a text of that length.
#define REDACTION_SIZE(length) ((length)*4 + 1)

typedef enum {
    REDACTION_MESSAGE,
    REDACTION_THREAD_NAME, // may have been cut inside an argument; keeps words such as "Worker"
} redaction_subject;

/// Sets the flag of each byte of `text` that quotes a word after the program's name, or a part of
/// one between `=`, `;` and other separators: as it is, or with a URL's or JSON's escapes added or
/// taken away. Leaves out what is shorter than three bytes.
void redaction_mark(const char *command_line, redaction_subject subject, const char *text,
                    bool *is_hidden);

/// Writes `text` with "[argument]" in place of each run of hidden bytes, and returns `out`.
char *redaction_write(const char *text, const bool *is_hidden, char *out);

#endif
