// The text of the `request` event. Each part comes after a blank line. A limit of 0 shows all.
#ifndef CAMEO_REPORT_TEXT_REQUESTS_H
#define CAMEO_REPORT_TEXT_REQUESTS_H

#include "report/model/requests.h"
#include "report/model/writer.h"
#include "util/command/units.h"

/// For `top`: the routes, where their time goes, and the slowest requests.
void report_write_requests(FILE *out, const profile *p, const report_options *options);

/// For the end of `cameo record`: the same in fewer lines.
void report_write_request_summary(FILE *out, const profile *p);

/// The amount for each of `count` requests: after `~` if it rests on few samples, `-` if on none.
units_text report_format_each(value_unit unit, request_amount amount, uint64_t count);

/// The share of each kind of time on one line, then at most `limit` places, each with its time for
/// one of `count` requests.
void report_write_request_time(FILE *out, const profile *p, const request_time *time,
                               uint64_t count, size_t limit);

#endif
