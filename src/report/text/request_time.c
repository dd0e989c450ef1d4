// Prints where the time of some requests went.
#include "report/text/requests.h"

#include "util/command/str.h"

#include <inttypes.h>
#include <string.h>

#define MIN_KIND_PERCENT 0.5
#define MIN_PLACE_PERCENT 5.0

static void write_kinds(FILE *out, const request_time *time)
{
    const char *separator = "  ";
    for (uint32_t written = 0;; separator = ", ") {
        request_kind largest = REQUEST_KIND_COUNT;
        for (request_kind kind = 0; kind < REQUEST_KIND_COUNT; kind++)
            if (!(written >> kind & 1) &&
                (largest == REQUEST_KIND_COUNT || time->by_kind[kind] > time->by_kind[largest]))
                largest = kind;
        if (largest == REQUEST_KIND_COUNT ||
            units_percent(time->by_kind[largest], time->elapsed) <= MIN_KIND_PERCENT)
            break;
        fprintf(out, "%s%.0f%% %s", separator, units_percent(time->by_kind[largest], time->elapsed),
                request_kind_name(largest));
        written |= 1u << largest;
    }
    if (time->samples && time->samples < REQUESTS_MIN_SAMPLES)
        fprintf(out, " (rough: %" PRIu64 " sample%s)", time->samples, time->samples > 1 ? "s" : "");
    fputc('\n', out);
}

// With its line, a method needs no parameters to tell it from its overloads.
static void write_method(FILE *out, const profile *p, uint32_t function, bool is_short)
{
    const char *name = p->functions[function].name;
    size_t length = is_short && *name != '(' ? strcspn(name, "(") : strlen(name);
    fwrite(name, 1, length, out);
}

static void write_frame(FILE *out, const profile *p, uint32_t index)
{
    const profile_frame *frame = &p->frames[index];
    write_method(out, p, frame->function, frame->line);
    if (frame->line)
        fprintf(out, " (%s:%" PRIu32 ")", str_base_name(frame->file), frame->line);
}

static void write_place(FILE *out, const profile *p, const request_place *place)
{
    fputs(request_kind_name(place->kind), out);
    if (place->site != PROFILE_NONE) {
        fputs(" at ", out);
        write_frame(out, p, place->site);
    }
    if (place->call != PROFILE_NONE || place->caller != PROFILE_NONE)
        fprintf(out, "\n%19s", "");
    if (place->call != PROFILE_NONE) {
        fputs(" in ", out);
        write_method(out, p, place->call, true);
    }
    if (place->caller != PROFILE_NONE) {
        fputs(" from ", out);
        write_frame(out, p, place->caller);
    }
    fputc('\n', out);
}

void report_write_request_time(FILE *out, const profile *p, const request_time *time,
                               uint64_t count, size_t limit)
{
    if (!time->elapsed)
        return;
    write_kinds(out, time);
    // A busy machine makes all places small, but no less the ones to look at.
    uint64_t own = time->elapsed - time->by_kind[REQUEST_RUNNABLE];
    size_t shown = 0;
    for (size_t i = 0; i < time->part_count && (!limit || shown < limit); i++) {
        const request_part *part = &time->parts[i];
        double percent = units_percent(part->time, time->elapsed);
        if (part->place.site == PROFILE_NONE && part->place.call == PROFILE_NONE)
            continue;
        if (units_percent(part->time, own) <
            (!limit || !shown ? MIN_KIND_PERCENT : MIN_PLACE_PERCENT))
            break;
        fprintf(out, "%5.0f%% %9s  ", percent,
                units_format(UNIT_NANOSECONDS, part->time / count).text);
        write_place(out, p, &part->place);
        shown++;
    }
}
