// Names methods and modules. Calls the runtime through the kit.
#include "agent/code/method_records.h"

#include "agent/code/modules.h"
#include "agent/unwind/memory.h"
#include "util/hash_map.h"
#include "util/pe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A method record, or else a module record, or else a note.
typedef struct pending_record {
    struct pending_record *next;
    uint32_t method, module, token;
    bool has_mvid, has_pdb;
    cameo_guid mvid;
    uint8_t pdb_id[PE_PDB_ID_SIZE];
    char text[]; // the name or path, then the PDB's path
} pending_record;

static pending_record *pending_records;
static hash_map method_ids, module_ids;
static uint32_t last_method, last_module;
static bool has_noted_damage;

static pending_record *add_pending(const char *first, const char *second)
{
    size_t first_size = strlen(first) + 1;
    size_t second_size = strlen(second) + 1;
    pending_record *record = calloc(1, sizeof *record + first_size + second_size);
    if (!record)
        return NULL;
    memcpy(record->text, first, first_size);
    memcpy(record->text + first_size, second, second_size);
    record->next = pending_records;
    pending_records = record;
    return record;
}

static void read_mvid(cameo_scope *s, cameo_module_id module, pending_record *record)
{
    cameo_metadata_result metadata = cameo_get_module_metadata(s, module);
    if (cameo_failed(metadata.hr))
        return;
    cameo_scope_props_result props = cameo_md_get_scope_props(s, metadata.value);
    record->has_mvid = !cameo_failed(props.hr);
    record->mvid = props.value.mvid;
}

static uint32_t describe_module(cameo_scope *s, cameo_module_id module)
{
    uint32_t id = (uint32_t)hash_map_get(&module_ids, module.value);
    if (id != 0)
        return id;
    cameo_module_info2_result info = cameo_get_module_info2(s, module);
    if (cameo_failed(info.hr))
        return 0;
    pe_image image;
    pe_pdb pdb;
    char pdb_path[1024] = "";
    pe_open(&image, info.value.base, info.value.flags & CAMEO_MODULE_FLAT_LAYOUT, memory_read);
    bool has_pdb =
        pe_read_pdb(&image, &pdb) && pe_read_text(&image, pdb.path, pdb_path, sizeof pdb_path);
    pending_record *record = add_pending(info.value.name, pdb_path);
    if (!record)
        return 0;
    record->has_pdb = has_pdb;
    if (has_pdb)
        memcpy(record->pdb_id, pdb.id, sizeof pdb.id);
    read_mvid(s, module, record);
    record->module = ++last_module;
    hash_map_cache(&module_ids, module.value, record->module);
    return record->module;
}

static uint32_t add_method(const char *name, uint32_t module, uint32_t token)
{
    pending_record *record = add_pending(name, "");
    if (!record)
        return 0;
    record->module = module;
    record->token = token;
    record->method = ++last_method;
    return record->method;
}

uint32_t method_records_add(cameo_scope *s, const char *name, cameo_module_id module,
                            cameo_method_def token)
{
    return add_method(name, describe_module(s, module), token.value);
}

// The recording gets no module for it, so that no line is looked up in the file that is there now.
static uint32_t add_nameless_method(cameo_scope *s, cameo_function_info info)
{
    const char *path = cameo_get_module_info2(s, info.module).value.name;
    const char *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    char text[512];
    if (!has_noted_damage) {
        has_noted_damage = true;
        add_pending("an assembly was overwritten or truncated while the program ran, so some "
                    "methods are shown by file and token",
                    "");
    }
    (void)snprintf(text, sizeof text, "%.400s!0x%08x", file, (unsigned)info.token.value);
    return add_method(text, 0, info.token.value);
}

uint32_t method_records_id(cameo_scope *s, cameo_function_id function)
{
    uint32_t id = (uint32_t)hash_map_get(&method_ids, function.value);
    if (id != 0 || function.value == 0)
        return id;
    cameo_mark mark = cameo_scope_mark(s);
    cameo_function_info_result info = cameo_get_function_info(s, function);
    if (!cameo_failed(info.hr) && !modules_can_name(s, function)) {
        id = add_nameless_method(s, info.value);
    } else if (!cameo_failed(info.hr)) {
        cameo_string_result name = cameo_function_name(s, function);
        if (!cameo_failed(name.hr))
            id = method_records_add(s, name.value, info.value.module, info.value.token);
    }
    cameo_scope_reset(s, mark);
    hash_map_cache(&method_ids, function.value, id);
    return id;
}

uint32_t method_records_add_dynamic(const char *name)
{
    return add_method(name, 0, 0);
}

static void write_module(recording_writer *writer, const pending_record *record)
{
    recording_module module = {
        .id = record->module,
        .path = record->text,
        .mvid = {(const uint8_t *)&record->mvid, record->has_mvid ? sizeof record->mvid : 0},
        .pdb_id = {record->pdb_id, record->has_pdb ? sizeof record->pdb_id : 0},
        .pdb_path = record->text + strlen(record->text) + 1,
    };
    recording_write(writer, &module);
}

// With no writer, drops them.
void method_records_write(recording_writer *writer)
{
    while (pending_records) {
        pending_record *record = pending_records;
        pending_records = record->next;
        recording_method method = {record->method, record->module, record->token, record->text};
        if (writer && record->method != 0)
            recording_write(writer, &method);
        else if (writer && record->module != 0)
            write_module(writer, record);
        else if (writer)
            recording_write(writer, &(recording_note){.text = record->text});
        free(record);
    }
}

void method_records_clear_ids(void)
{
    hash_map_clear(&method_ids);
    hash_map_clear(&module_ids);
}

void method_records_close(void)
{
    method_records_write(NULL);
    method_records_clear_ids();
    last_method = 0;
    last_module = 0;
    has_noted_damage = false;
}
