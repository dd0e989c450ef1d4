// The state of one name being written, and the parts that the files of this folder share.
#ifndef CAMEO_KIT_NAMES_WRITER_H
#define CAMEO_KIT_NAMES_WRITER_H

#include <cameo.h>

#include <stdbool.h>

// The text lives apart from the scope, so that each part can reset the scope when it is done.
// The first failure sticks; so does reaching the size limit. Either stops the walk.
typedef struct name_writer {
    cameo_scope *scope;
    cameo_mark start;
    cameo_hr hr;
    unsigned depth;
    bool full;
    size_t size;
    size_t capacity;
    char *text;
    char small[512];
} name_writer;

typedef struct name_context name_context;

// The generic arguments of one type or method: classes, or signature types, or neither.
// The parameters that `owner` declares stand in for any that are unknown or shared.
typedef struct name_arguments {
    cameo_metadata md;
    cameo_token owner; // A TypeDef or MethodDef, or zero.
    uint32_t count;
    const cameo_class_id *classes;
    const cameo_signature_type *types;
    const name_context *types_context;
} name_arguments;

// What the tokens and generic parameters of a signature stand for.
struct name_context {
    cameo_metadata md;
    name_arguments type;
    name_arguments method;
    bool from_runtime; // Only the runtime's own signatures may hold class ids.
};

// text.c
void cameo__name_begin(name_writer *w, cameo_scope *s);
cameo_string_result cameo__name_end(name_writer *w, const char *call);
void cameo__name_put_bytes(name_writer *w, const char *text, size_t size);
void cameo__name_put(name_writer *w, const char *text);

// Records a failure. True if writing should go on.
static inline bool name_ok(name_writer *w, cameo_hr hr)
{
    if (cameo_failed(hr) && !cameo_failed(w->hr))
        w->hr = hr;
    return !cameo_failed(w->hr) && !w->full;
}

// Steps into a nested part. If true, the caller writes it and then decrements `depth`.
bool cameo__name_enter(name_writer *w);

// generics.c
// Writes a TypeDef with the `known` arguments, or if there are none, its own parameters.
// Returns the arguments that its members' signatures refer to.
name_arguments cameo__name_put_type_def(name_writer *w, cameo_metadata md, cameo_token token,
                                        name_arguments known);
// The same, and a dot, for the type that declares a member.
name_arguments cameo__name_put_owner(name_writer *w, cameo_metadata md, cameo_type_def owner,
                                     name_arguments known);
// `marker` is "!" or "!!", for a parameter known only by position.
void cameo__name_put_argument(name_writer *w, const name_arguments *arguments, uint32_t index,
                              const char *marker);
void cameo__name_put_arguments(name_writer *w, const name_arguments *arguments, uint32_t first,
                               uint32_t end, const char *marker);

// classes.c
// Writes a TypeDef or TypeRef, with the types that enclose it.
void cameo__name_put_named(name_writer *w, cameo_metadata md, cameo_token token,
                           const name_arguments *arguments);
// False, with nothing written, for a class that the runtime cannot describe.
bool cameo__name_put_class(name_writer *w, cameo_class_id id);
// Loads the definition and arguments of a class that is not an array.
cameo_hr cameo__name_class_arguments(cameo_scope *s, cameo_class_id id, name_arguments *arguments);
void cameo__name_put_rank(name_writer *w, uint32_t rank);

// types.c
void cameo__name_put_type(name_writer *w, const name_context *context,
                          const cameo_signature_type *type);
void cameo__name_put_type_token(name_writer *w, const name_context *context, cameo_token token);
cameo_signature_type cameo__name_type_spec(name_writer *w, cameo_metadata md, cameo_token token);
// Turns a type written from `start` on into its keyword, if it has one.
void cameo__name_use_keyword(name_writer *w, size_t start);

// methods.c
// Writes `name<arguments>(parameters)`. `definition` is the MethodDef, if the caller knows it.
void cameo__name_put_method(name_writer *w, name_context *context, const char *name,
                            cameo_bytes blob, cameo_token definition);
// Writes a MethodDef with its class. `context` holds whichever arguments the caller knows.
void cameo__name_put_method_def(name_writer *w, name_context *context, cameo_token token);

#endif
