// Names a state machine's MoveNext from its class, and reads its IL. Calls the runtime through the
// kit, while heap/learn.h keeps the class loaded.
#include "agent/async/suspended_code.h"

#include "agent/async/state_stores.h"
#include "agent/code/code_map.h"
#include "agent/code/modules.h"
#include "agent/heap/fields.h"
#include "agent/heap/learn.h"
#include "agent/heap/method_table.h"
#include "util/hash_map.h"

#include <cameo/il_step.h>

enum {
    MAX_STATES = 4096
};

static hash_map known; // by a class's serial: the code id << 32 | the hash

// A bracket after a dot is part of a name that the compiler made.
uint32_t suspended_code_hash(const char *method_name)
{
    uint64_t hash = HASH_BYTES_START;
    size_t depth = 0;
    for (const char *at = method_name; *at; at++) {
        if (*at == '<' && (depth || (at > method_name && !strchr(".<", at[-1]))))
            depth++;
        else if (depth)
            depth -= *at == '>';
        else
            hash = hash_bytes(hash, at, 1);
    }
    return (uint32_t)hash_mix(hash);
}

static bool is_state(cameo_scope *s, cameo_metadata md, cameo_token field)
{
    const char *name =
        (field.value & 0xFF000000u) == CAMEO_TOKEN_MEMBER_REF
            ? cameo_md_get_member_ref_props(s, md, (cameo_member_ref){field.value}).value.name
            : cameo_md_get_field_props(s, md, (cameo_field_def){field.value}).value.name;
    return heap_fields_has_name(HEAP_STATE_FIELDS, name);
}

// Offset 0, and any other that is no known state, has no place.
static void map_states(cameo_scope *s, cameo_metadata md, cameo_bytes code, recording_il_map *map)
{
    recording_position *positions = cameo_scope_alloc_array(s, MAX_STATES + 2, sizeof *positions);
    if (!positions)
        return;
    for (uint32_t i = 0; i < MAX_STATES + 2; i++)
        positions[i] = (recording_position){i, 0, RECORDING_NO_IL_OFFSET};
    size_t count = 1;
    for (state_store store = {0}; state_stores_next(code, &store);) {
        if (store.value < 0 || store.value >= MAX_STATES || !is_state(s, md, store.field))
            continue;
        positions[store.value + 1].il_offset = store.offset;
        count = count > (size_t)store.value + 2 ? count : (size_t)store.value + 3;
    }
    map->positions = positions;
    map->position_count = count;
}

typedef struct {
    const char *name;
    uint32_t method;
    recording_il_map map;
} description;

// The name is that of the code which the class shares, as a running frame's is.
static cameo_hr describe(cameo_scope *s, uintptr_t machine_class, description *found)
{
    static const char *const names[] = {
        "MoveNext", "System.Runtime.CompilerServices.IAsyncStateMachine.MoveNext"};
    cameo_class_id id = {method_table_canonical(machine_class)};
    CAMEO_LET(cameo_class_info, info, cameo_get_class_id_info(s, id));
    if (!modules_can_name_class(s, id))
        return CAMEO_E_FAIL;
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, info.module));
    CAMEO_LET(cameo_string, type, cameo_class_name(s, id));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        cameo_method_def_result method =
            cameo_md_find_method(s, md, info.token, names[i], (cameo_bytes){0});
        if (cameo_failed(method.hr))
            continue;
        found->name = CAMEO_TRY(cameo_text_format(s, "%s.%s()", type, names[i]));
        found->method = code_map_add_method(s, found->name, info.module, method.value);
        cameo_bytes body = cameo_get_il_function_body(s, info.module, method.value).value;
        map_states(s, md, cameo_il_find_code(body).value, &found->map);
        break;
    }
    return CAMEO_OK;
}

suspended_code suspended_code_of(cameo_scope *s, recording_writer *writer, const heap_class *of)
{
    uint64_t both = hash_map_get(&known, of->serial);
    if (!both && heap_learn_lock(of)) {
        cameo_mark mark = cameo_scope_mark(s);
        description found = {0};
        cameo_hr_ignore(describe(s, of->machine_class, &found));
        heap_learn_unlock();
        if (found.method) {
            both = (uint64_t)code_map_write_suspended(writer, found.method, found.map) << 32 |
                   suspended_code_hash(found.name);
            hash_map_cache(&known, of->serial, both);
        }
        cameo_scope_reset(s, mark);
    }
    return (suspended_code){(uint32_t)(both >> 32), (uint32_t)both};
}

void suspended_code_clear(void)
{
    hash_map_clear(&known);
}
