/// Declaring a profiler. One profiler of a library can be loaded in a process at a time; after it
/// has detached, it or another can be loaded again.
#ifndef CAMEO_PROFILER_H
#define CAMEO_PROFILER_H

#include <cameo/generated/callbacks.h>
#include <cameo/launch.h>

/// Declares the library's profiler and exports its entry point. `text` is a GUID as a string
/// literal; the rest initialise a cameo_profiler:
///
///     CAMEO_PROFILER("6b1f3c52-9d0e-4a77-8c21-5e4d7a90b3f6", .module_load_finished = on_module);
#define CAMEO_PROFILER(text, ...)                                                              \
    cameo_hr CAMEO_CALL DllGetClassObject(const cameo_guid *clsid, const cameo_guid *iid,      \
                                          void **out)                                          \
    {                                                                                          \
        static const cameo_profiler cameo_profiler_ = {.guid = CAMEO_GUID(text), __VA_ARGS__}; \
        return cameo_get_class_object(&cameo_profiler_, clsid, iid, out);                      \
    }                                                                                          \
    _Static_assert(sizeof(text) == 37 || sizeof(text) == 39, "a GUID has 36 characters")

/// A GUID for cameo_profiler.guid, marked so that `cameo run` finds it in the library's file.
#define CAMEO_GUID(text) CAMEO_GUID_MARKER text

/// The entry point that the runtime looks up. CAMEO_PROFILER defines it. To choose a profiler at
/// run time, define it yourself and call cameo_get_class_object. The runtime may call it for an
/// attach that it then refuses, so keep it free of side effects.
CAMEO_EXPORT cameo_hr CAMEO_CALL DllGetClassObject(const cameo_guid *clsid, const cameo_guid *iid,
                                                   void **out);

/// Gives the class factory for `profiler`, which is copied; or, if `clsid` is not its GUID, fails
/// with CAMEO_E_PROFILER_CANCEL_ACTIVATION. Pass on the other arguments of DllGetClassObject.
CAMEO_MUST_USE cameo_hr cameo_get_class_object(const cameo_profiler *profiler,
                                               const cameo_guid *clsid, const cameo_guid *iid,
                                               void **out);

#endif
