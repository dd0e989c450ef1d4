// Looks up the names and messages of statuses.
#include "kit/base/status.h"

#include <cameo/status.h>
#include <string.h>

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

const char *cameo_hr_name(cameo_hr hr)
{
    const uint32_t *code = cameo__status_codes;
    for (const char *name = cameo__status_texts; *name; name = after(after(name))) {
        if (*code++ == (uint32_t)hr.code)
            return name;
    }
    return "unknown status\0the kit does not know this status";
}

const char *cameo_hr_message(cameo_hr hr)
{
    return after(cameo_hr_name(hr));
}
