// Names and messages for statuses.
#include "kit/status.h"

#include <cameo/status.h>

static const cameo__status *find(cameo_hr hr)
{
    static const cameo__status unknown = {0, "unknown status", "the kit does not know this status"};
    for (const cameo__status *status = cameo__statuses; status->name; status++) {
        if (status->code == (uint32_t)hr.code)
            return status;
    }
    return &unknown;
}

const char *cameo_hr_name(cameo_hr hr)
{
    return find(hr)->name;
}

const char *cameo_hr_message(cameo_hr hr)
{
    return find(hr)->message;
}
