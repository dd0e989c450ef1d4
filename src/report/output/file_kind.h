// Decides by its contents whether a file is one of cameo's own outputs, and so may be replaced.
#ifndef CAMEO_REPORT_OUTPUT_FILE_KIND_H
#define CAMEO_REPORT_OUTPUT_FILE_KIND_H

#include "recording/records.h"

#include <stdbool.h>

typedef enum {
    FILE_KIND_NONE, // there is no such file, or it is empty
    FILE_KIND_RECORDING,
    FILE_KIND_PAGE,
    FILE_KIND_REPORT,    // any other format of `report` or `diff` that has a heading
    FILE_KIND_COLLAPSED, // a guess, since other programs write lines of that shape too
    FILE_KIND_READ_ONLY, // whatever it holds
    FILE_KIND_IN_USE,    // another cameo, or an agent, is writing it
    FILE_KIND_FOREIGN,
} file_kind;

/// Follows links. What is not a regular file, or cannot be read, is foreign.
file_kind file_kind_at(const char *path);

/// `is_private` is whether the file has mode 0600, as cameo makes it.
file_kind file_kind_of(byte_range contents, bool is_private);

/// What follows a file's name in a refusal to replace it: "is a recording".
const char *file_kind_phrase(file_kind kind);

#endif
