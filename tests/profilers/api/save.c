// Saving metadata, and the calls that a loaded module refuses: those of edit and continue, and
// deleting. For these the runtime's own dispenser opens the program's file again, as a compiler
// or a debugger would.
#include "metadata.h"

#include <dlfcn.h>
#include <stdio.h>

enum {
    ROOM = 1 << 20,
    UPDATE_ENC = 1,
    UPDATE_FULL = 2,
    UPDATE_INCREMENTAL = 4,
};

typedef void (*method)(void);
#define SLOT(object, slot, ...) \
    ((cameo_hr(CAMEO_CALL *)(void *, __VA_ARGS__))(*(method **)(object))[slot])

// As much of a COM IStream as saving needs. It claims every interface, so it is a handler too.
typedef struct stream {
    const method *vtable;
    uint8_t *data;
    size_t size;
    uint32_t references;
} stream;

static uint32_t CAMEO_CALL stream_add_ref(stream *self)
{
    return ++self->references;
}

static uint32_t CAMEO_CALL stream_release(stream *self)
{
    return --self->references;
}

static cameo_hr CAMEO_CALL stream_query(stream *self, const cameo_guid *iid, void **out)
{
    (void)iid;
    stream_add_ref(self);
    *out = self;
    return CAMEO_OK;
}

static cameo_hr CAMEO_CALL stream_write(stream *self, const void *data, uint32_t size,
                                        uint32_t *written)
{
    if (self->size + size > ROOM)
        return CAMEO_E_LIMIT;
    memcpy(self->data + self->size, data, size);
    self->size += size;
    if (written)
        *written = size;
    return CAMEO_OK;
}

static cameo_hr CAMEO_CALL stream_seek(stream *self, int64_t offset, uint32_t origin,
                                       uint64_t *position)
{
    (void)origin;
    if (position)
        *position = self->size;
    return offset == 0 && self->size == 0 ? CAMEO_OK : CAMEO_E_FAIL;
}

static stream *new_stream(cameo_scope *s)
{
    static const method vtable[14] = {(method)stream_query, (method)stream_add_ref,
                                      (method)stream_release, [4] = (method)stream_write,
                                      (method)stream_seek};
    stream *it = cameo_scope_alloc(s, sizeof *it);
    *it = (stream){.vtable = vtable, .data = cameo_scope_alloc_array(s, ROOM, 1)};
    return it;
}

static cameo_bytes read_file(cameo_scope *s, const char *path)
{
    uint8_t *data = cameo_scope_alloc(s, ROOM);
    FILE *file = fopen(path, "rb");
    if (!file)
        return NO_BYTES;
    size_t size = fread(data, 1, ROOM, file);
    fclose(file);
    return (cameo_bytes){data, size};
}

static bool has_scratch(const uint8_t *saved, size_t size)
{
    return saved && size > 4 && memcmp(saved, "BSJB", 4) == 0 &&
           holds_bytes((cameo_bytes){saved, size}, "Scratch", 8);
}

STEP(write_files)
{
    cameo_emitter e = GET(cameo_get_module_emitter(s, module_of(s, CLASS("Copy"))));
    uint32_t size = GET(cameo_emit_get_save_size(s, e, CAMEO_SAVE_ACCURATE));
    uint8_t *memory = cameo_scope_alloc_array(s, size, 1);
    DOES(cameo_emit_save_to_memory(s, e, memory, size), has_scratch(memory, size));
    DOES(cameo_emit_save(s, e, "sävéd"), has_scratch(read_file(s, "sävéd").data, size));
    CHECK(cameo_emit_get_save_size(s, e, CAMEO_SAVE_ACCURATE), v == read_file(s, "sävéd").size);
    stream *out = new_stream(s);
    DOES(cameo_emit_save_to_stream(s, e, out), out->size == size, has_scratch(out->data, size));

    GIVES(cameo_emit_get_delta_save_size(s, e, CAMEO_SAVE_ACCURATE), CAMEO_E_NOT_IN_ENC_MODE);
    GIVES(cameo_emit_reset_enc_log(s, e), CAMEO_E_NOT_IN_ENC_MODE);
    GIVES(cameo_emit_delete_token(s, e, TOKEN("Nested")), CAMEO_E_NOTSUPPORTED);
}

#define GUID(text) ((cameo_guid[]){GET(cameo_guid_parse(text))})

// IMetaDataDispenserEx, set to open metadata for this kind of update.
static void *dispenser(cameo_scope *s, uint32_t update)
{
    void *runtime = dlopen("libcoreclr.so", RTLD_NOW | RTLD_NOLOAD), *it = NULL;
    cameo_hr (*get)(const cameo_guid *, const cameo_guid *, void **);
    *(void **)&get = dlsym(runtime, "MetaDataGetDispenser");
    MUST(get(GUID("e5cb7a31-7512-11d2-89ce-0080c792e5d8"),
             GUID("31bcfce2-dafb-11d2-9f81-00c04f79a0a3"), &it));
    MUST(cameo_scope_own(s, it));
    uint64_t variant[3] = {19, update}; // VT_UI4
    MUST(SLOT(it, 6, const cameo_guid *, void *)(it, GUID("2eee315c-d7db-11d2-9f80-00c04f79a0a3"),
                                                 variant));
    return it;
}

typedef struct views {
    cameo_metadata md;
    cameo_emitter e;
} views;

static void *view(cameo_scope *s, void *object, const cameo_guid *iid)
{
    void *it = NULL;
    MUST(cameo_raw_query_interface(object, iid, &it));
    MUST(cameo_scope_own(s, it));
    return it;
}

static views views_of(cameo_scope *s, void *import)
{
    MUST(cameo_scope_own(s, import));
    return (views){{import, view(s, import, &cameo_iid_metadata_assembly_import)},
                   {view(s, import, &cameo_iid_metadata_emit2),
                    view(s, import, &cameo_iid_metadata_assembly_emit)}};
}

static views open_program(cameo_scope *s, uint32_t update)
{
    const char *path = GET(cameo_get_module_info(s, module_of(s, CLASS("Sample")))).name;
    void *opener = dispenser(s, update), *import = NULL;
    MUST(SLOT(opener, 4, const cameo_char16 *, uint32_t, const cameo_guid *,
              void **)(opener, GET(cameo_to_utf16(s, path)).data, CAMEO_OPEN_WRITE,
                       &cameo_iid_metadata_import2, &import));
    return views_of(s, import);
}

STEP(write_as_compiler)
{
    stream *handler = new_stream(s);
    views program = open_program(s, UPDATE_INCREMENTAL);
    CHECK(cameo_md_get_pe_kind(s, program.md), v.kind == CAMEO_PE_IL_ONLY, v.machine == 0x14C);
    DOES(cameo_raw_emit_delete_token(program.e, TOKEN("Nested")),
         !HAS(GET(cameo_md_enum_type_defs(s, program.md)), TYPE("Nested")));
    DOES(cameo_emit_set_handler(s, program.e, handler), handler->references > 0);

    void *maker = dispenser(s, UPDATE_FULL), *import = NULL;
    MUST(SLOT(maker, 3, const cameo_guid *, uint32_t, const cameo_guid *,
              void **)(maker, GUID("efea471a-44fd-4862-9292-0c58d46e1f3a"), 0,
                       &cameo_iid_metadata_import2, &import));
    views empty = views_of(s, import);
    CHECK(cameo_emit_define_assembly(s, empty.e, BYTES(1, 2), 0x8004, "New",
                                     &(cameo_assembly_metadata){.minor = 9}, 0),
          IS(GET(cameo_md_get_assembly_props(s, empty.md, v)).name, "New"),
          GET(cameo_md_get_assembly_props(s, empty.md, v)).minor == 9);
    cameo_type_def type = GET(cameo_emit_define_type_def(s, empty.e, "Made.Scratch", 0, NIL, NULL));
    cameo_method_def bodiless =
        GET(cameo_emit_define_method(s, empty.e, type, "Later", CAMEO_METHOD_PUBLIC,
                                     STATIC_INT_OF_TWO_INTS, 0, CAMEO_METHOD_IMPL_FORWARD_REF));
    CHECK(cameo_md_enum_unresolved_methods(s, empty.md), ONLY(v, bodiless));
}

// What CoreCLR calls a delta is the whole metadata, with a log of the changes.
STEP(write_delta)
{
    views edited = open_program(s, UPDATE_ENC), base = open_program(s, UPDATE_ENC);
    cameo_emitter e = edited.e;
    cameo_type_def type = GET(cameo_emit_define_type_def(s, e, "Made.Scratch", 0, NIL, NULL));
    DOES(cameo_emit_apply_edit_and_continue(s, base.e, edited.md.import),
         IS(GET(cameo_md_get_type_def_props(s, base.md, type)).name, "Made.Scratch"));
    uint32_t size = GET(cameo_emit_get_delta_save_size(s, e, CAMEO_SAVE_ACCURATE));
    uint8_t *delta = cameo_scope_alloc_array(s, size, 1);
    DOES(cameo_emit_save_delta_to_memory(s, e, delta, size), has_scratch(delta, size));
    DOES(cameo_emit_save_delta(s, e, "delta"), has_scratch(read_file(s, "delta").data, size));
    CHECK(cameo_emit_get_delta_save_size(s, e, CAMEO_SAVE_ACCURATE),
          v == read_file(s, "delta").size);
    stream *out = new_stream(s);
    DOES(cameo_emit_save_delta_to_stream(s, e, out), has_scratch(out->data, out->size));
    DOES(cameo_emit_reset_enc_log(s, e),
         GET(cameo_emit_get_delta_save_size(s, e, CAMEO_SAVE_ACCURATE)) < size);
}
