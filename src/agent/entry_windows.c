// The agent's entry point on Windows, where it holds one profiler.
#include "agent/trace/trace.h"

#include <cameo.h>

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    return cameo_profiler_get_class_object(&agent_trace_profiler, clsid, iid, out);
}
