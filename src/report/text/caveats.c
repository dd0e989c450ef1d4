// Prints what a profile lacks: its losses, notes and warnings.
#include "report/text/caveats.h"

#include "util/command/memory.h"
#include "util/command/units.h"

enum {
    MAX_CHANCE_PERIODS = 5 // a shortfall of so many sampling periods may be chance
};

static bool applies_to(uint32_t subject, recording_event event)
{
    return !event || !subject || subject == event;
}

uint64_t report_unsampled_time(const profile *p)
{
    const profile_event *cpu = &p->events[RECORDING_EVENT_CPU];
    if (p->filtered || !cpu->recorded || p->cpu_time <= cpu->total)
        return 0;
    uint64_t missing = p->cpu_time - cpu->total;
    return missing > p->cpu_time / 20 && missing / MAX_CHANCE_PERIODS > cpu->period ? missing : 0;
}

bool report_lost_nothing(const profile *p)
{
    // After a filter, the samples can no longer be compared with the OS's count.
    return !p->loss_count && !p->warning_count && !p->filtered && !report_unsampled_time(p);
}

void report_write_losses(FILE *out, const profile *p, recording_event event)
{
    if (applies_to(RECORDING_EVENT_CPU, event) && report_unsampled_time(p))
        fprintf(out, "lost: %s of CPU time is in no sample\n",
                units_format(UNIT_NANOSECONDS, report_unsampled_time(p)).text);
    for (size_t i = 0; i < p->loss_count; i++) {
        const recording_loss *loss = &p->losses[i];
        if (!applies_to(loss->event, event))
            continue;
        fprintf(out, "lost: %s", units_format(UNIT_COUNT, loss->count).text);
        if (loss->event)
            fprintf(out, " %s sample%s", recording_event_name(loss->event),
                    loss->count == 1 ? "" : "s");
        fprintf(out, ": %s\n", loss->reason);
    }
    for (size_t i = 0; i < p->note_count; i++)
        if (applies_to(p->notes[i].event, event))
            fprintf(out, "note: %s\n", p->notes[i].text);
}

void report_write_caveats(FILE *out, const profile *p, recording_event event)
{
    report_write_losses(out, p, event);
    for (size_t i = 0; i < p->warning_count; i++)
        fprintf(out, "warning: %s\n", p->warnings[i]);
}

char *report_caveat_lines(const profile *p, recording_event event)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = memory_check(open_memstream(&text, &size));
    report_write_caveats(stream, p, event);
    if (fclose(stream) != 0)
        memory_check(NULL);
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\n')
            text[i] = '\0';
    return text;
}
