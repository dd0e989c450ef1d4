/// Hooks: plain C functions that run when a managed function is entered and left.
///
/// Hooks make the runtime jit everything rather than use precompiled code, and the profiler can
/// never detach. A call that the JIT inlined has no hooks; CAMEO_DISABLE_INLINING prevents that. A
/// frame that an exception unwinds gets no leave hook, but exception_unwind_function_leave.
#ifndef CAMEO_HOOKS_H
#define CAMEO_HOOKS_H

#include <cameo/scope.h>
#include <cameo/types.h>

/// A fast hook. `data` is what `choose` gave for the function. It runs on the program's thread,
/// which a collection must wait for: it must not block, or call the runtime. errno, or on Windows
/// GetLastError's value, is kept for it.
typedef void (*cameo_hook)(cameo_function_id function, void *data);

/// A slower hook, which may call the runtime but must not block either. Pass `call` to
/// cameo_get_function_enter3_info, cameo_get_function_leave3_info or
/// cameo_get_function_tailcall3_info for the arguments, the return value and the frame. A failure
/// is logged. From .NET 10 it cannot walk the stack, or make the calls that a GC callback cannot.
typedef cameo_hr (*cameo_hook_with_info)(cameo_scope *s, cameo_function_id function, void *data,
                                         cameo_elt_info call);

/// Any field may be left out.
typedef struct cameo_hooks {
    /// Asked each time that a function is compiled, so once for each tier. Clear `*hook` to leave
    /// it alone, as a failure also does; set `*data` for its hooks. Left out, all are hooked.
    cameo_hr (*choose)(cameo_scope *s, cameo_function_id function, bool *hook, void **data);

    cameo_hook enter;
    cameo_hook leave;
    cameo_hook tailcall; ///< In place of `leave`, before the function jumps to another.

    /// With any of these given, all hooks take the slower path. So they do if the event mask
    /// has CAMEO_ENABLE_FRAME_INFO, CAMEO_ENABLE_FUNCTION_ARGS or CAMEO_ENABLE_FUNCTION_RETVAL.
    cameo_hook_with_info enter_with_info;
    cameo_hook_with_info leave_with_info;
    cameo_hook_with_info tailcall_with_info;
} cameo_hooks;

/// Installs hooks, which are copied, and adds the flags that they need to the event mask, so set
/// the mask first if you set one. Call it once, during initialize at start-up. The kit keeps 16
/// bytes for each compilation that is hooked, for the life of the process. Fails with
/// CAMEO_E_INVALIDARG if no hook is given, and with CAMEO_E_INVALIDOPERATION the second time.
///
/// It stands for ICorProfilerInfo3::SetEnterLeaveFunctionHooks3,
/// SetEnterLeaveFunctionHooks3WithInfo and SetFunctionIDMapper2.
CAMEO_MUST_USE cameo_hr cameo_hooks_install(cameo_scope *s, const cameo_hooks *hooks);

#endif
