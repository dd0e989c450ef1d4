// The agent's entry point on Windows, where it holds one profiler.
#include "agent/trace/trace.h"

#include <cameo.h>

cameo_hr CAMEO_CALL DllGetClassObject(const cameo_guid *clsid, const cameo_guid *iid, void **out)
{
    return cameo_get_class_object(&agent_trace_profiler, clsid, iid, out);
}
