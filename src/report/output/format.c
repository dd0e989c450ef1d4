// The table of output formats.
#include "report/output/format.h"

#include "report/export/formats.h"
#include "report/html/html.h"
#include "report/text/formats.h"

#include <string.h>
#include <strings.h>

const report_format report_formats[] = {
    {"top", {".txt"}, report_write_top, .spans = true, .losses = true},
    {"tree", {".tree"}, report_write_tree, .losses = true},
    {"collapsed", {".collapsed", ".folded"}, report_write_collapsed, .losses = false},
    {"html", {".html", ".htm"}, report_write_html, .binary = true, .spans = true, .losses = true},
    {"pprof", {".pb.gz", ".pprof", ".pprof.gz"}, report_write_pprof, .lines = true, .binary = true},
    {"speedscope", {".speedscope.json", ".speedscope"}, report_write_speedscope, .lines = false},
    {"timeline", {".json", ".timeline", ".trace"}, report_write_timeline, .spans = true},
    {"gcdump", {".gcdump"}, report_write_gcdump, .binary = true},
    {0},
};

const report_format *report_format_named(const char *name)
{
    for (const report_format *format = report_formats; format->name; format++)
        if (strcmp(format->name, name) == 0)
            return format;
    return NULL;
}

const report_format *report_format_for_path(const char *path)
{
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.'))
        for (const report_format *format = report_formats; format->name; format++)
            for (size_t i = 0; i < sizeof format->extensions / sizeof *format->extensions; i++)
                if (format->extensions[i] && strcasecmp(format->extensions[i], dot) == 0)
                    return format;
    return NULL;
}
