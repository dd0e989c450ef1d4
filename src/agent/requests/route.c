// Joins the method to the endpoint's template. MVC's conventional routes give all their actions one
// template, so there the endpoint's own controller and action take the place of those parameters.
#include "agent/requests/route.h"

#include "util/utf8.h"

#include <string.h>

enum {
    MAX_REQUIRED = 6,
    NAME_SIZE = 64,
};

typedef struct {
    char *end;
    size_t room; // without the NUL
} route_text;

static void append(route_text *route, const char *text, size_t length)
{
    length = utf8_whole_length(text, length < route->room ? length : route->room);
    memcpy(route->end, text, length);
    route->end += length;
    route->room -= length;
    *route->end = '\0';
}

// Parameters' names ignore case.
static bool is_parameter(const char *text, const char *name)
{
    if (*text != '{')
        return false;
    for (text++; *name; name++, text++) {
        if ((*text | 0x20) != (*name | 0x20))
            return false;
    }
    return *text == '}' || *text == '=' || *text == ':' || *text == '?';
}

// A brace within a parameter, as in a regular expression, is doubled.
static const char *end_of_parameter(const char *text)
{
    while (*text && (text[0] != '}' || text[1] == '}'))
        text += text[0] == '}' ? 2 : 1;
    return text + (*text != '\0');
}

static bool read_required(object_reader *r, const object_fields *pattern, const char *parameter,
                          char value[NAME_SIZE])
{
    if (!is_parameter(parameter, "controller") && !is_parameter(parameter, "action") &&
        !is_parameter(parameter, "area"))
        return false;
    object_fields required = reader_expect(r, pattern->at[PATTERN_REQUIRED], HEAP_ROUTE_VALUES);
    uintptr_t pairs[MAX_REQUIRED][2];
    size_t count = reader_array(r, required.at[0], 2, *pairs, MAX_REQUIRED);
    for (size_t i = 0; i < count; i++) {
        if (reader_string(r, pairs[i][0], value, NAME_SIZE) && is_parameter(parameter, value))
            return reader_string(r, pairs[i][1], value, NAME_SIZE) && *value;
    }
    return false;
}

static void append_template(object_reader *r, const object_fields *pattern, const char *text,
                            route_text *route)
{
    text += *text == '~';
    if (*text != '/')
        append(route, "/", 1);
    while (*text) {
        const char *end = text;
        while (*end && *end != '{')
            end++;
        end = end == text ? end_of_parameter(text) : end;
        char value[NAME_SIZE];
        if (read_required(r, pattern, text, value))
            append(route, value, NAME_SIZE);
        else
            append(route, text, (size_t)(end - text));
        text = end;
    }
}

void route_read(object_reader *r, uint8_t method, const object_fields *endpoint,
                char route[ROUTE_SIZE])
{
    static const char methods[][sizeof "OPTIONS "] = {
        "GET ", "PUT ", "DELETE ", "POST ", "HEAD ", "TRACE ", "PATCH ", "CONNECT ", "OPTIONS "};
    route_text out = {route, ROUTE_SIZE - 1};
    append(&out, method < sizeof methods / sizeof *methods ? methods[method] : "OTHER ",
           ROUTE_SIZE);
    object_fields pattern = reader_expect(r, endpoint->at[ENDPOINT_PATTERN], HEAP_ROUTE_PATTERN);
    char text[ROUTE_SIZE];
    if (reader_string(r, pattern.at[PATTERN_TEXT], text, sizeof text))
        append_template(r, &pattern, text, &out);
    else
        append(&out, "[unrouted]", ROUTE_SIZE);
}
