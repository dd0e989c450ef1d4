// Formats quantities to three figures, and counts in full.
#include "util/command/units.h"

#include <inttypes.h>
#include <stdio.h>

static units_text with_commas(uint64_t value)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, value);
    units_text out = {0};
    for (int i = 0, at = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            out.text[at++] = ',';
        out.text[at++] = digits[i];
    }
    return out;
}

units_text units_format(value_unit unit, uint64_t value)
{
    static const char *const names[][6] = {
        [UNIT_NANOSECONDS] = {"ns", "us", "ms", "s"},
        [UNIT_BYTES] = {"B", "kB", "MB", "GB", "TB"},
    };
    if (unit == UNIT_COUNT)
        return with_commas(value);
    double scaled = (double)value;
    size_t step = 0;
    for (; scaled >= 999.5 && names[unit][step + 1]; step++)
        scaled /= 1000;
    int decimals = step ? (scaled < 99.95) + (scaled < 9.995) : 0;
    units_text out;
    snprintf(out.text, sizeof out.text, "%.*f %s", decimals, scaled, names[unit][step]);
    return out;
}

double units_percent(uint64_t part, uint64_t whole)
{
    return whole ? 100 * (double)part / (double)whole : 0;
}
