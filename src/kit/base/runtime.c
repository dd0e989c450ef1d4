// Holds the kit's state of the runtime that loaded it.
#include "kit/base/runtime.h"

#include <cameo/info.h>

struct cameo__runtime cameo__runtime;

int cameo_info_version(const cameo_scope *s)
{
    (void)s;
    return cameo__runtime.version;
}
