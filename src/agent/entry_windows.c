// The agent's entry point on Windows, where it holds one profiler.
#include <cameo.h>

extern const cameo_profiler agent_trace_profiler;

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    return cameo_profiler_get_class_object(&agent_trace_profiler, clsid, iid, out);
}
