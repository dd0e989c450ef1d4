// The entry point of libcameo-stacks.so.
#include "agent/stacks/profiler.h"

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    return cameo_profiler_get_class_object(&agent_stacks_profiler, clsid, iid, out);
}
