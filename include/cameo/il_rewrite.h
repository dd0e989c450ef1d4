/// Changes what a method does: reads it, calls an edit, encodes it, and hands body and IL map to
/// the runtime. On any failure the method stays as it was, and cameo_il_last_error says why. Any
/// thread; on a managed one, only inside a callback. A profiler that has rewritten a method cannot
/// detach.
#ifndef CAMEO_IL_REWRITE_H
#define CAMEO_IL_REWRITE_H

#include <cameo/il.h>

/// Edits `il`, which lasts until the edit returns, as does what it takes from `s`. Return CAMEO_OK
/// to have the result installed; CAMEO_S_FALSE or a failure leaves the method alone, and is passed
/// on. No lock is held.
typedef cameo_hr (*cameo_il_edit)(cameo_scope *s, cameo_il *il, void *data);

/// Rewrites a method permanently. Call it from `jit_compilation_started`, once for each edit, up
/// to 64. The edit reaches precompiled and inlined copies too. If old code is in use already, the
/// call fails with CAMEO_E_INVALIDOPERATION.
///
/// That callback comes again for each tier and generic instantiation, which all share one body. So
/// once a method has an edit, this returns CAMEO_S_FALSE without calling it; as it does for a null
/// edit, or a method that has no IL of its own. If two threads compile a method at once, both may
/// call `edit`: one result is installed, and the other thread gets CAMEO_S_FALSE.
CAMEO_MUST_USE cameo_hr cameo_il_rewrite(cameo_scope *s, cameo_function_id function,
                                         cameo_il_edit edit, void *data);

/// The same, for a method that has not been compiled yet: from `module_load_finished`, say. Each
/// call adds its edit to those before. It fails for a method with no IL, and for one that has had
/// this edit with this data.
CAMEO_MUST_USE cameo_hr cameo_il_rewrite_method(cameo_scope *s, cameo_module_id module,
                                                cameo_method_def method, cameo_il_edit edit,
                                                void *data);

/// Answers `get_rejit_parameters`, with that callback's arguments. Each ReJIT starts from the
/// method's first body (rewritten, if the calls above were used on it), and a revert goes back to
/// that. Calls in one callback add up. With CAMEO_REJIT_INLINING_CALLBACKS the callback is asked
/// about methods that only inline yours too: check which it is given.
CAMEO_MUST_USE cameo_hr cameo_il_rewrite_rejit(cameo_scope *s, cameo_module_id module,
                                               cameo_method_def method,
                                               cameo_function_control control, cameo_il_edit edit,
                                               void *data);

#endif
