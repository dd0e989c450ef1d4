// Reads and checks --push and the options that go with it.
#ifndef CAMEO_CLI_RECORD_PUSH_OPTIONS_H
#define CAMEO_CLI_RECORD_PUSH_OPTIONS_H

#include "cli/base/options.h"
#include "cli/record/http.h"
#include "report/export/pyroscope.h"

#define RECORD_PASSWORD_VARIABLE "CAMEO_PUSH_PASSWORD"

typedef struct {
    record_http_settings http; ///< Its `url` is NULL without --push.
    const char *service;       ///< Or NULL.
    pyroscope_label labels[PYROSCOPE_MAX_LABELS];
    size_t label_count;
} record_push_options;

/// Explains a mistake. With or without --push, it takes the password out of our environment, which
/// a program inherits and can read in /proc.
bool record_push_options_read(const cli_args *args, record_push_options *options);

#endif
