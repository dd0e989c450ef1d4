// Reads --thread, --route, --trace-id and --by, and says why a recording has nothing for them.
#include "cli/base/label_options.h"

#include "cli/base/message.h"
#include "cli/base/values.h"
#include "util/command/str.h"
#include "util/parse.h"
#include "util/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define AROUND_ID PARSE_BLANKS "\"'{}|"
#define HEXADECIMAL "0123456789abcdefABCDEF"

enum {
    TRACE_ID_DIGITS = 32,
    MIN_TRACE_ID_DIGITS = 8,
    MAX_LISTED = 10
};

/// The first run of exactly 32 digits, as in a traceparent or a line of a log; or NULL.
static const char *find_whole_id(const char *text)
{
    while (*(text += strcspn(text, HEXADECIMAL))) {
        size_t length = strspn(text, HEXADECIMAL);
        if (length == TRACE_ID_DIGITS)
            return text;
        text += length;
    }
    return NULL;
}

static bool parse_trace_id(const char *text, char id[TRACE_ID_DIGITS + 1])
{
    const char *whole = find_whole_id(text);
    text = whole ? whole : text + strspn(text, AROUND_ID);
    text += strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    size_t length = whole ? TRACE_ID_DIGITS : strspn(text, HEXADECIMAL "-");
    if (!whole && text[length + strspn(text + length, AROUND_ID)])
        return false;
    size_t digits = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '-' && digits == TRACE_ID_DIGITS)
            return false;
        if (text[i] != '-')
            id[digits++] = (char)tolower((unsigned char)text[i]);
    }
    id[digits] = '\0';
    return digits >= MIN_TRACE_ID_DIGITS;
}

static void add_filter(profile_filter *filter, const char *key, const char *wanted)
{
    if (wanted)
        filter->labels[filter->label_count++] = (profile_label_filter){key, wanted};
}

static bool read_routes(const cli_args *args, profile_filter *filter)
{
    char *routes = NULL;
    const char *text;
    for (size_t i = 0; (text = cli_value_at(args, "route", i)); i++)
        str_join(&routes, "\n", cli_trim_name(text));
    add_filter(filter, RECORDING_LABEL_ROUTE, str_keep(routes));
    for (size_t i = 0; (text = cli_value_at(args, "route", i)); i++)
        if (!*cli_trim_name(text))
            return cli_fail("give part of a route, as in --route 'GET /orders'",
                            "--route cannot be empty");
    return true;
}

static bool read_trace_ids(const cli_args *args, profile_filter *filter)
{
    char *ids = NULL;
    char id[TRACE_ID_DIGITS + 1];
    const char *text;
    for (size_t i = 0; (text = cli_value_at(args, "trace-id", i)) && parse_trace_id(text, id); i++)
        str_join(&ids, "\n", id);
    add_filter(filter, RECORDING_LABEL_TRACE_ID, str_keep(ids));
    return !text || cli_fail("give its 32 hexadecimal digits, at least 8 of them, or a whole "
                             "traceparent header",
                             "'%.80s' is not a trace id", text);
}

bool cli_read_label_options(const cli_args *args, profile_options *options)
{
    static const char *const keys[] = {RECORDING_LABEL_ROUTE, "thread", NULL};
    const char *thread, *by;
    size_t key = 0;
    if (!cli_read_once(args, "thread", &thread) || !cli_read_once(args, "by", &by) ||
        (by && !cli_read_choice("--by", by, keys, &key)))
        return false;
    options->by = by ? keys[key] : NULL;
    add_filter(&options->filter, "thread", cli_trim_name(thread));
    return read_routes(args, &options->filter) && read_trace_ids(args, &options->filter);
}

/// Whether any label of `key`, kept by the filter or not, matches `pattern`.
static bool has_label(const profile *p, const char *key, const char *pattern)
{
    for (size_t i = 0; i < p->other_label_count; i++)
        if (strcmp(p->other_labels[i].key, key) == 0 &&
            pattern_matches(pattern, p->other_labels[i].text))
            return true;
    return false;
}

static void warn_of_none(const profile *p, const char *key)
{
    bool is_route = strcmp(key, RECORDING_LABEL_ROUTE) == 0;
    cli_warning("%s has no %s", p->path, is_route ? "routes" : "trace ids");
    if (!p->has_awaiters)
        cli_fix("an older cameo made it: record again");
    else if (is_route)
        cli_fix("record an ASP.NET Core program, on .NET 8 or later, while it serves requests");
    else
        cli_fix("ASP.NET Core makes them only if the program has a logger or a tracer: add one");
}

static void list_routes(const profile *p)
{
    const char *routes[MAX_LISTED + 2] = {0};
    size_t count = 0;
    char *list = NULL;
    for (size_t i = 0; i < p->other_label_count && count <= MAX_LISTED; i++) {
        profile_label label = p->other_labels[i];
        if (strcmp(label.key, RECORDING_LABEL_ROUTE) == 0 && !str_is_in(label.text, routes)) {
            routes[count++] = label.text;
            str_join(&list, ", ", count <= MAX_LISTED ? label.text : "and more: see --by route");
        }
    }
    cli_fix("give part of a template, not a URL; it has %s", str_keep(list));
}

static bool warn_if_unknown(const profile *p, const char *key, const char *wanted)
{
    if (has_label(p, key, wanted) || pattern_matches(PROFILE_NO_REQUEST, wanted))
        return false;
    if (strcmp(key, RECORDING_LABEL_ROUTE) == 0) {
        cli_warning("no route in %s matches '%s'", p->path, wanted);
        list_routes(p);
    } else {
        cli_warning("%s has nothing of the trace %s", p->path, wanted);
        cli_fix("%s", p->events[RECORDING_EVENT_REQUEST].recorded
                          ? "check that it ran in this process while it was recorded; `-e request` "
                            "lists the slowest requests with their traces"
                          : "a short request may have no sample: record with `-e request`, or at a "
                            "higher rate (-F)");
    }
    return true;
}

bool cli_warn_of_unknown_labels(const profile *p, const profile_options *options)
{
    if (options->filter.request && !p->events[RECORDING_EVENT_REQUEST].recorded) {
        cli_warning("%s has no requests", p->path);
        cli_fix("record with -e request");
        return true;
    }
    bool warned = false;
    for (size_t i = 0; i < options->filter.label_count; i++) {
        profile_label_filter filter = options->filter.labels[i];
        if (strcmp(filter.key, "thread") == 0)
            continue;
        if (!has_label(p, filter.key, "*")) {
            warn_of_none(p, filter.key);
            return true;
        }
        for (char *wanted = strtok(str_permanent("%s", filter.wanted), "\n"); wanted;
             wanted = strtok(NULL, "\n"))
            warned |= warn_if_unknown(p, filter.key, wanted);
    }
    if (options->by && strcmp(options->by, RECORDING_LABEL_ROUTE) == 0 &&
        !has_label(p, options->by, "*"))
        warn_of_none(p, options->by);
    return warned;
}
