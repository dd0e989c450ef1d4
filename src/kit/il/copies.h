// The copies of a method's code that a change of its IL does not reach: precompiled and inlined.
// Each of these takes the IL lock, unless it says otherwise.
#ifndef KIT_IL_COPIES_H
#define KIT_IL_COPIES_H

#include "kit/host/rewrite_callbacks.h"
#include "kit/il/read.h"

// The rewrite callbacks of the same names.
void cameo__il_module_loaded(cameo_module_id module);
void cameo__il_module_unloading(cameo_module_id module);
bool cameo__il_allows_inlining(const cameo__instance *self, cameo_function_id callee);
bool cameo__il_allows_precompiled(cameo_function_id function);
void cameo__il_precompiled_found(cameo_function_id function);

// The method that a function is made from; its module is zero if there is none.
cameo_module_method cameo__il_method_of(cameo_function_id function);

// Makes the runtime skip all precompiled code that holds a copy of the method. If some of that
// is in use, or cannot be found, it sets the job's blocker.
cameo_hr cameo__il_refuse_precompiled_copies(il_job *j);

// With the lock held: why the method's own code blocks an edit, or null.
const char *cameo__il_own_blocker(cameo_module_id module, cameo_method_def method);

#endif
