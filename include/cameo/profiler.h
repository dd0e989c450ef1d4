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
    CAMEO_ENTRY_POINT(clsid, iid, out)                                                         \
    {                                                                                          \
        static const cameo_profiler cameo__profiler = {.guid = CAMEO_GUID(text), __VA_ARGS__}; \
        return cameo_profiler_get_class_object(&cameo__profiler, clsid, iid, out);             \
    }                                                                                          \
    _Static_assert(sizeof(text) == 37 || sizeof(text) == 39, "a GUID has 36 characters")

/// A GUID for cameo_profiler.guid, marked so that `cameo run` finds it in the library's file.
#define CAMEO_GUID(text) CAMEO_GUID_MARKER text

/// Begins the definition of DllGetClassObject, the entry point that the runtime looks up, with
/// these names for its parameters. CAMEO_PROFILER defines it. To choose a profiler at run time,
/// define it yourself and call cameo_profiler_get_class_object. The runtime may call it for an
/// attach that it then refuses, so keep it free of side effects.
#define CAMEO_ENTRY_POINT(clsid, iid, out)                                                 \
    CAMEO__EXPORT_ENTRY_POINT                                                              \
    cameo_hr CAMEO_CALL cameo__entry_point(const cameo_guid *clsid, const cameo_guid *iid, \
                                           void **out)

// It has another name in C, because <windows.h> declares DllGetClassObject with other types.
#define CAMEO__ENTRY_POINT_TYPE \
    cameo_hr CAMEO_CALL cameo__entry_point(const cameo_guid *, const cameo_guid *, void **)
#if defined(_MSC_VER)
#define CAMEO__EXPORT_ENTRY_POINT                                                     \
    __pragma(comment(linker, "/EXPORT:DllGetClassObject=cameo__entry_point,PRIVATE")) \
        CAMEO__ENTRY_POINT_TYPE;
#else
#define CAMEO__EXPORT_ENTRY_POINT CAMEO_EXPORT CAMEO__ENTRY_POINT_TYPE __asm__("DllGetClassObject");
#endif

/// Gives the class factory for `profiler`, which is copied; or, if `clsid` is not its GUID, fails
/// with CAMEO_E_PROFILER_CANCEL_ACTIVATION. Pass on the other arguments of DllGetClassObject.
CAMEO_MUST_USE cameo_hr cameo_profiler_get_class_object(const cameo_profiler *profiler,
                                                        const cameo_guid *clsid,
                                                        const cameo_guid *iid, void **out);

#endif
