// Posts to one address, through libcurl. That is loaded only when needed: linking it brings some
// thirty libraries, which add 7 ms to the start of every command.
#ifndef CAMEO_CLI_RECORD_HTTP_H
#define CAMEO_CLI_RECORD_HTTP_H

#include "recording/records.h"

#include <stdbool.h>

typedef struct record_http record_http;

/// All but `url` may be NULL. The strings must outlive the record_http.
typedef struct {
    const char *url;
    const char *tenant;
    const char *user;
    const char *password, *password_file; ///< The file is read again whenever access is denied.
    const char *ca_file;
} record_http_settings;

typedef struct {
    long status;          ///< 0 if no answer came.
    uint64_t retry_after; ///< In seconds; 0 if the server did not say.
    char text[320];       ///< The status and the start of the body, or why there was no answer.
    const char *fix;      ///< Or NULL.
} record_http_answer;

/// Asked about once a second during a request. True cancels it.
typedef bool record_http_cancel_check(void *context);

/// Explains a failure. Connects to nothing yet.
record_http *record_http_open(const record_http_settings *settings);

/// Takes 30 seconds at most, and follows no redirect. For one thread at a time.
record_http_answer record_http_post(record_http *http, byte_range body,
                                    record_http_cancel_check *is_cancelled, void *context);

void record_http_close(record_http *http);

#endif
