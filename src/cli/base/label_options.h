// The options that choose and group samples by their labels.
#ifndef CAMEO_CLI_BASE_LABEL_OPTIONS_H
#define CAMEO_CLI_BASE_LABEL_OPTIONS_H

#include "cli/base/options.h"
#include "report/model/profile.h"

// clang-format off
#define CLI_LABEL_OPTIONS \
    {"thread", 0, "THREAD", "only the threads with this id, or with this in their name"}, \
    {"route", 0, "TEXT", "only requests with TEXT in their route, as in GET /orders/{id};\n" \
                         "matches as --include does; may be repeated"}, \
    {"trace-id", 0, "ID", "only this trace: its id or a traceparent; may be repeated"}, \
    {"by", 0, "LABEL", "what to put at the root of each stack: route or thread"}
// clang-format on

/// Reads them into the options' filter and `by`. Explains a failure.
bool cli_read_label_options(const cli_args *args, profile_options *options);

/// Warns of each route or trace id that the options ask for and the recording lacks, and says what
/// it has. Returns whether it did.
bool cli_warn_of_unknown_labels(const profile *p, const profile_options *options);

#endif
