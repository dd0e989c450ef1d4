/// ICorProfilerInfo to ICorProfilerInfo15: what a profiler can ask of the runtime.
///
/// Most of the calls are in generated/info.h; those of an irregular shape are here. `s` owns the
/// strings and lists in a result. A call that the runtime is too old for fails with
/// CAMEO_E_RUNTIME_TOO_OLD, and one made before initialize or after a detach, with
/// CAMEO_E_NOT_LOADED. The runtime trusts ids: one that is stale or made up can crash the process.
#ifndef CAMEO_INFO_H
#define CAMEO_INFO_H

#include <cameo/generated/function_control.h>
#include <cameo/generated/info.h>
#include <cameo/generated/reference_provider.h>

/// The highest ICorProfilerInfo that the runtime has: 12 on .NET 6, 14 on .NET 8, 15 on .NET 9 and
/// 10. It is 0 while the profiler is not loaded.
int cameo_info_version(const cameo_scope *s);

/// Adds flags to the event mask. Unlike cameo_set_event_mask, it leaves the kit to add those that
/// the callbacks need, so it suits features such as CAMEO_ENABLE_STACK_SNAPSHOT. Do not change the
/// mask from two threads at once. Fails as cameo_set_event_mask2 does.
CAMEO_MUST_USE cameo_hr cameo_event_mask_add(cameo_scope *s, uint32_t low, uint32_t high);

/// What cameo_get_array_object_info gives.
typedef struct cameo_array_object_info {
    cameo_u32_list sizes; ///< One for each dimension.
    cameo_i32_list lower_bounds;
    void *data; ///< The first element, until the next collection.
} cameo_array_object_info;
CAMEO_RESULT(cameo_array_object_info);

/// ICorProfilerInfo2::GetArrayObjectInfo. An array's dimensions and elements; CAMEO_E_WRONG_TYPE
/// for any other object. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_array_object_info_result cameo_get_array_object_info(cameo_scope *s,
                                                                          cameo_object_id array);

/// What cameo_get_function_enter3_info gives.
typedef struct cameo_enter_info {
    cameo_frame_info frame;
    cameo_argument_range_list arguments; ///< In order, `this` first; valid during the hook.
} cameo_enter_info;
CAMEO_RESULT(cameo_enter_info);

/// ICorProfilerInfo3::GetFunctionEnter3Info. In an enter hook, the frame and the arguments. Each is
/// empty without its flag, CAMEO_ENABLE_FRAME_INFO or CAMEO_ENABLE_FUNCTION_ARGS.
CAMEO_MUST_USE cameo_enter_info_result cameo_get_function_enter3_info(cameo_scope *s,
                                                                      cameo_function_id function,
                                                                      cameo_elt_info call);

/// ICorProfilerInfo3::RequestProfilerDetach. Asks to be unloaded. Callbacks stop; the runtime
/// checks after about `expected_ms` whether the last has returned. It is refused after an immutable
/// flag, hooks, ReJIT or new IL. Fails with CAMEO_E_INVALIDOPERATION while a session of
/// cameo_event_subscribe is open, since nothing could stop it afterwards.
CAMEO_MUST_USE cameo_hr cameo_request_profiler_detach(cameo_scope *s, uint32_t expected_ms);

/// ICorProfilerInfo4::RequestRevert. Returns rejitted methods to their original IL, and gives a
/// status for each. Their first code comes back with what it had inlined, so unless the profiler
/// uses cameo/il_rewrite.h, request again the methods that should stay rejitted. It suspends the
/// runtime. On a managed thread, only inside a callback; not inside a GC callback.
CAMEO_MUST_USE cameo_hr_list_result cameo_request_revert(cameo_scope *s, uint32_t count,
                                                         const cameo_module_id *modules,
                                                         const cameo_method_def *methods);

/// ICorProfilerInfo10::SuspendRuntime. Stops all managed threads until cameo_resume_runtime; with
/// cameo_suspension_begin, an early return cannot leave them stopped. Call it on a thread of your
/// own. Fails with CAMEO_E_SUSPENSION_IN_PROGRESS during a collection, or another suspension of
/// this profiler's. Since .NET Core 3.0.
CAMEO_MUST_USE cameo_hr cameo_suspend_runtime(cameo_scope *s);

/// ICorProfilerInfo10::ResumeRuntime. Ends cameo_suspend_runtime, on the same thread.
/// Since .NET Core 3.0.
CAMEO_MUST_USE cameo_hr cameo_resume_runtime(cameo_scope *s);

/// IMethodMalloc::Alloc. Memory for a method body, which lives as long as the module.
CAMEO_MUST_USE cameo_pointer_result cameo_method_malloc_alloc(cameo_scope *s,
                                                              cameo_method_malloc allocator,
                                                              uint32_t size);

#endif
