// Writes classes: by id, and by TypeDef or TypeRef. Calls ICorProfilerInfo and the metadata API.
#include "kit/names/writer.h"

#include <stdlib.h>
#include <string.h>

// Writes `count` empty places between brackets: `[,]`, `<,>`.
static void put_places(name_writer *w, const char *open, uint32_t count, const char *close)
{
    cameo__name_put(w, open);
    for (uint32_t i = 1; i < count && !w->full; i++)
        cameo__name_put(w, ",");
    cameo__name_put(w, close);
}

void cameo__name_put_rank(name_writer *w, uint32_t rank)
{
    put_places(w, "[", rank, "]");
}

// Writes a name less the "`2" that compilers add for a type's own parameters. Returns that number.
static uint32_t put_without_arity(name_writer *w, const char *name)
{
    const char *tick = strrchr(name, '`');
    const size_t digits = tick ? strspn(tick + 1, "0123456789") : 0;
    if (digits == 0 || digits > 5 || tick[1 + digits] != '\0') {
        cameo__name_put(w, name);
        return 0;
    }
    cameo__name_put_bytes(w, name, (size_t)(tick - name));
    return (uint32_t)strtoul(tick + 1, NULL, 10);
}

static cameo_hr read_type(cameo_scope *s, cameo_metadata md, cameo_token token, const char **name,
                          cameo_token *enclosing)
{
    if (cameo_token_table(token) == CAMEO_TOKEN_TYPE_REF) {
        CAMEO_LET(cameo_type_ref_props, reference,
                  cameo_md_get_type_ref_props(s, md, cameo_as_type_ref(token)));
        *name = reference.name;
        *enclosing = CAMEO_TOKEN(cameo_as_type_ref(reference.scope));
        return CAMEO_OK;
    }
    const cameo_type_def type = cameo_as_type_def(token);
    CAMEO_LET(cameo_type_def_props, definition, cameo_md_get_type_def_props(s, md, type));
    *name = definition.name;
    if ((definition.flags & CAMEO_TYPE_VISIBILITY_MASK) >= CAMEO_TYPE_NESTED_PUBLIC) {
        CAMEO_LET(cameo_type_def, outer, cameo_md_get_nested_class_props(s, md, type));
        *enclosing = CAMEO_TOKEN(outer);
    }
    return CAMEO_OK;
}

// A nested type's arguments begin with those of the types around it, so each level takes its
// share. Returns how many are taken. The innermost takes the rest, as not every compiler adds "`2".
static uint32_t put_level(name_writer *w, cameo_metadata md, cameo_token token,
                          const name_arguments *arguments, bool innermost)
{
    if (!cameo__name_enter(w))
        return 0;
    const cameo_mark mark = cameo_scope_mark(w->scope);
    const char *name = "";
    cameo_token enclosing = {0};
    uint32_t first = 0;
    if (name_ok(w, read_type(w->scope, md, token, &name, &enclosing)) &&
        !cameo_token_is_nil(enclosing)) {
        first = put_level(w, md, enclosing, arguments, false);
        cameo__name_put(w, ".");
    }
    const uint32_t arity = put_without_arity(w, name);
    cameo_scope_reset(w->scope, mark);

    const uint32_t end =
        innermost || first + arity > arguments->count ? arguments->count : first + arity;
    if (arity > 0 && arguments->count == 0)
        put_places(w, "<", arity, ">");
    cameo__name_put_arguments(w, arguments, first, end, "!");
    w->depth--;
    return end;
}

void cameo__name_put_named(name_writer *w, cameo_metadata md, cameo_token token,
                           const name_arguments *arguments)
{
    put_level(w, md, token, arguments, true);
}

cameo_hr cameo__name_class_arguments(cameo_scope *s, cameo_class_id id, name_arguments *arguments)
{
    CAMEO_LET(cameo_class_info2, info, cameo_get_class_id_info2(s, id));
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, info.module));
    *arguments = (name_arguments){.md = md,
                                  .owner = CAMEO_TOKEN(info.token),
                                  .count = (uint32_t)info.type_args.count,
                                  .classes = info.type_args.items};
    return CAMEO_OK;
}

// Steps from an array to its element, and gives the rank. Zero for any other class.
static uint32_t step_into_array(name_writer *w, cameo_class_id *id, bool *of_parameters)
{
    const cameo_array_class_info_result array = cameo_is_array_class(w->scope, *id);
    if (!name_ok(w, array.hr) || array.value.rank == 0)
        return 0;
    *id = array.value.element_class;
    *of_parameters = array.value.element_type == CAMEO_ELEMENT_TYPE_VAR ||
                     array.value.element_type == CAMEO_ELEMENT_TYPE_MVAR;
    return array.value.rank;
}

// C# writes the outermost array's brackets first: `int[][,]` is a vector of matrices.
static void put_array(name_writer *w, cameo_class_id id)
{
    bool of_parameters = false;
    cameo_class_id element = id;
    while (step_into_array(w, &element, &of_parameters) > 0) {
    }
    const size_t start = w->size;
    if (!cameo__name_put_class(w, element))
        cameo__name_put(w, of_parameters ? "?" : "?*");
    cameo__name_use_keyword(w, start);
    for (uint32_t rank; (rank = step_into_array(w, &id, &of_parameters)) > 0;)
        cameo__name_put_rank(w, rank);
}

bool cameo__name_put_class(name_writer *w, cameo_class_id id)
{
    if (!name_ok(w, CAMEO_OK))
        return true;
    const cameo_mark mark = cameo_scope_mark(w->scope);
    name_arguments arguments = {0};
    const cameo_hr hr = cameo__name_class_arguments(w->scope, id, &arguments);
    const bool described = !cameo_hr_equal(hr, CAMEO_E_CLASSID_IS_COMPOSITE);
    if (cameo_hr_equal(hr, CAMEO_E_CLASSID_IS_ARRAY))
        put_array(w, id);
    else if (described && name_ok(w, hr))
        cameo__name_put_named(w, arguments.md, arguments.owner, &arguments);
    cameo_scope_reset(w->scope, mark);
    return described;
}

cameo_string_result cameo_class_name(cameo_scope *s, cameo_class_id id)
{
    name_writer w;
    cameo__name_begin(&w, s);
    if (!cameo__name_put_class(&w, id))
        name_ok(&w, CAMEO_E_CLASSID_IS_COMPOSITE);
    return cameo__name_end(&w, __func__);
}
