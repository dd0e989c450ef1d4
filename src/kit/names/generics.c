// Writes generic arguments, or the parameters that stand in for them. Calls the metadata API.
#include "kit/names/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static cameo_generic_param_list parameters_of(name_writer *w, const name_arguments *arguments)
{
    if (!arguments->owner.value)
        return (cameo_generic_param_list){0};
    const cameo_generic_param_list_result parameters =
        cameo_md_enum_generic_params(w->scope, arguments->md, arguments->owner);
    name_ok(w, parameters.hr);
    return parameters.value;
}

name_arguments cameo__name_put_type_def(name_writer *w, cameo_metadata md, cameo_token token,
                                        name_arguments known)
{
    known.md = md;
    known.owner = token;
    if (known.count == 0)
        known.count = (uint32_t)parameters_of(w, &known).count;
    cameo__name_put_named(w, md, token, &known);
    return known;
}

name_arguments cameo__name_put_owner(name_writer *w, cameo_metadata md, cameo_type_def owner,
                                     name_arguments known)
{
    if (cameo_token_is_nil(CAMEO_TOKEN(owner))) // A global function or field.
        return known;
    known = cameo__name_put_type_def(w, md, CAMEO_TOKEN(owner), known);
    cameo__name_put(w, ".");
    return known;
}

static void put_parameter(name_writer *w, const name_arguments *arguments, uint32_t index,
                          const char *marker)
{
    const cameo_mark mark = cameo_scope_mark(w->scope);
    const cameo_generic_param_list parameters = parameters_of(w, arguments);
    if (index < parameters.count) {
        const cameo_generic_param_props_result parameter =
            cameo_md_get_generic_param_props(w->scope, arguments->md, parameters.items[index]);
        name_ok(w, parameter.hr);
        cameo__name_put(w, parameter.value.name);
    } else {
        char position[16];
        snprintf(position, sizeof position, "%s%" PRIu32, marker, index);
        cameo__name_put(w, position);
    }
    cameo_scope_reset(w->scope, mark);
}

// False, with nothing written, for the shared class and for an open type's own parameter.
static bool put_exact_class(name_writer *w, cameo_class_id id)
{
    static const char shared[] = "System.__Canon";
    const size_t start = w->size;
    if (!cameo__name_put_class(w, id))
        return false;
    if (!w->full && w->size - start == strlen(shared) &&
        memcmp(w->text + start, shared, strlen(shared)) == 0) {
        w->size = start;
        return false;
    }
    cameo__name_use_keyword(w, start);
    return true;
}

void cameo__name_put_argument(name_writer *w, const name_arguments *arguments, uint32_t index,
                              const char *marker)
{
    const bool given = index < arguments->count;
    if (given && arguments->types)
        cameo__name_put_type(w, arguments->types_context, &arguments->types[index]);
    else if (!given || !arguments->classes || !put_exact_class(w, arguments->classes[index]))
        put_parameter(w, arguments, index, marker);
}

void cameo__name_put_arguments(name_writer *w, const name_arguments *arguments, uint32_t first,
                               uint32_t end, const char *marker)
{
    for (uint32_t i = first; i < end && name_ok(w, CAMEO_OK); i++) {
        cameo__name_put(w, i == first ? "<" : ", ");
        cameo__name_put_argument(w, arguments, i, marker);
    }
    if (first < end)
        cameo__name_put(w, ">");
}
