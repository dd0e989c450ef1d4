// The parts that the page of a recording and the page of a comparison share. viewer/profile.js
// describes the JSON.
#ifndef CAMEO_REPORT_HTML_HTML_PAGE_H
#define CAMEO_REPORT_HTML_HTML_PAGE_H

#include "report/html/html_rows.h"

/// Writes the viewer, and opens the object that it will read.
json html_begin_page(FILE *out, const profile *p, recording_event opens_on, html_buckets buckets);
void html_end_page(FILE *out, json *j);

/// One element of an array of strings.
__attribute__((format(printf, 2, 3))) void html_write_text(json *j, const char *format, ...);

/// One element of "methods".
void html_write_method(json *j, const profile *p, uint32_t function);
void html_write_named_method(json *j, const char *name, profile_kind kind, const char *module);

/// The caveats of `p`, as elements of "warnings". Each begins with `prefix`.
void html_write_warnings(json *j, const profile *p, recording_event event, const char *prefix);

/// One element of "events".
void html_write_event(json *j, const profile *p, recording_event event, const html_rows *rows);

/// The page's own tree of stacks, which has only those in use. Start it zeroed.
typedef struct {
    struct html_link *links;
    size_t count;
} html_stacks;

/// Returns the new stack. The empty one is 0.
uint32_t html_add_stack(html_stacks *stacks, uint32_t parent, uint32_t method);

/// Moves `rows` from the stacks of `p` to those of the page, adding what they need. `method_of`
/// gives each function's place in "methods"; NULL means its own index.
void html_renumber_stacks(html_stacks *stacks, const profile *p, const uint32_t *method_of,
                          html_rows *rows, size_t row_set_count);

/// Writes "stackUp" and "stackFrame", and frees `stacks`.
void html_write_stacks(json *j, html_stacks *stacks);

#endif
