// What permanent rewriting and ReJIT share.
#ifndef KIT_IL_REWRITE_H
#define KIT_IL_REWRITE_H

#include "kit/host/rewrite_callbacks.h"
#include "kit/il/read.h"

// Calls the edit on the job's list, and encodes the result if the edit gives CAMEO_OK.
cameo_hr cameo__il_edit(il_job *j, cameo_il_edit edit, void *data, cameo_il_encoded *encoded);

// With the lock held: the entry of the body that the method has now, or null.
il_installed_body *cameo__il_current_body(cameo_module_id module, cameo_method_def method);

// The rewrite callbacks in rejit.c.
cameo_hr cameo__il_rejit(cameo__instance *self, cameo_module_id module, cameo_method_def method,
                         cameo_function_control control);
cameo_hr cameo__il_request_rejit(uint32_t flags, cameo__method_batch batch);
cameo_hr cameo__il_request_revert(cameo__method_batch batch, cameo_hr *statuses);
void cameo__il_clear_requests(void);

#endif
