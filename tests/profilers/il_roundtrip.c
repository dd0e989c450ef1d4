// When the file named $IL_MODULE loads, decodes and encodes each of its bodies, plain and padded,
// and writes both to $IL_DUMP for IlCompare. Each must also encode once it is wrapped.
#include <cameo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cameo_hr write_body(cameo_il *il, FILE *dump)
{
    cameo_il_encoded encoded = CAMEO_TRY(cameo_il_encode(il));
    uint32_t head[] = {cameo_il_get_method(il).token.value, (uint32_t)encoded.body.size};
    uint32_t map_count = (uint32_t)encoded.map.count;
    fwrite(head, sizeof head, 1, dump);
    fwrite(encoded.body.data, 1, encoded.body.size, dump);
    fwrite(&map_count, sizeof map_count, 1, dump);
    fwrite(encoded.map.items, sizeof(cameo_il_map), map_count, dump);
    return CAMEO_OK;
}

static cameo_hr copy_method(cameo_il *il, FILE *dump)
{
    CAMEO_CHECK(write_body(il, dump));
    for (cameo_il_instruction *i = cameo_il_first(il); i; i = i->next) {
        if (i->opcode == CAMEO_IL_LABEL)
            continue;
        cameo_il_before(il, i);
        for (uint32_t n = i->original_offset % 5; n > 0; n--)
            cameo_il_emit(il, CAMEO_IL_BREAK);
    }
    CAMEO_CHECK(write_body(il, dump));
    cameo_il_wrap(il, CAMEO_IL_WRAP_EXCEPTION);
    cameo_hr hr = cameo_il_encode(il).hr;
    return cameo_hr_equal(hr, CAMEO_E_NOTSUPPORTED) ? CAMEO_OK : hr; // runtime-async
}

static cameo_hr on_module(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    CAMEO_CHECK(status);
    const char *wanted = getenv("IL_MODULE");
    const char *path = getenv("IL_DUMP");
    if (!wanted || !path || !strstr(CAMEO_TRY(cameo_get_module_info(s, module)).name, wanted))
        return CAMEO_OK;
    cameo_metadata md = CAMEO_TRY(cameo_get_module_metadata(s, module));
    FILE *dump = fopen(path, "wb");
    if (!dump)
        return CAMEO_E_FAIL;
    cameo_mark mark = cameo_scope_mark(s);
    for (cameo_method_def method = {CAMEO_TOKEN_METHOD_DEF + 1};
         cameo_md_is_valid_token(s, md, CAMEO_TOKEN(method)); method.value++) {
        cameo_il_pointer_result il = cameo_il_read(s, module, method);
        if (il.value && cameo_failed(copy_method(il.value, dump)))
            fprintf(stderr, "%08x: %s\n", method.value, cameo_il_error(il.value));
        if (!il.value && !cameo_hr_equal(il.hr, CAMEO_E_FUNCTION_NOT_IL))
            fprintf(stderr, "%s\n", cameo_il_last_error());
        cameo_scope_reset(s, mark);
    }
    return fclose(dump) == 0 ? CAMEO_OK : CAMEO_E_FAIL;
}

CAMEO_PROFILER("a1f0c3de-1100-4c6e-8b11-7d52e9a40001", .module_load_finished = on_module);
