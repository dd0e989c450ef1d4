/// Signature blobs (ECMA-335 II.23.2) as trees: parse one, read or edit it, build one.
/// Nothing here calls the runtime, so all of it may be used on any thread and in any callback.
///
///     // static void (int, string[])
///     const cameo_signature_type string = {.element = CAMEO_ELEMENT_TYPE_STRING};
///     const cameo_signature_type parameters[] = {
///         {.element = CAMEO_ELEMENT_TYPE_I4},
///         {.element = CAMEO_ELEMENT_TYPE_SZARRAY, .inner = &string},
///     };
///     const cameo_signature method = {
///         .type = {.element = CAMEO_ELEMENT_TYPE_VOID}, .types = {parameters, 2}};
///     cameo_bytes blob = CAMEO_TRY(cameo_signature_build(s, &method));
#ifndef CAMEO_SIGNATURE_H
#define CAMEO_SIGNATURE_H

#include <cameo/scope.h>
#include <cameo/types.h>

/// How deep types may nest: `int` is 1 deep, `List<int[]>` 3.
#define CAMEO_SIGNATURE_MAX_DEPTH 128
/// The largest blob, in bytes, that is parsed or built.
#define CAMEO_SIGNATURE_MAX_SIZE (4 * 1024 * 1024)

typedef struct cameo_signature cameo_signature;
typedef struct cameo_signature_type cameo_signature_type;
CAMEO_LIST(cameo_signature_type);

/// The dimensions of a CAMEO_ELEMENT_TYPE_ARRAY. Either list may be shorter than `rank`.
typedef struct cameo_array_shape {
    uint32_t rank;
    cameo_u32_list sizes;
    cameo_i32_list lower_bounds;
} cameo_array_shape;

/// One type. `element` says which other members count; the rest, the union aside, are zero.
///
/// | CAMEO_ELEMENT_TYPE_...      | Members                                                  |
/// | VOID, I4, STRING and so on  | none                                                     |
/// | CLASS, VALUETYPE            | `token`                                                  |
/// | VAR, MVAR                   | `index`                                                  |
/// | PTR, BYREF, SZARRAY, PINNED | `inner`                                                  |
/// | ARRAY                       | `inner`, `shape`                                         |
/// | CMOD_REQD, CMOD_OPT         | `token` or `class_id`, and `inner`: the type it modifies |
/// | GENERICINST                 | `inner`: the generic type; `arguments`                   |
/// | FNPTR                       | `method`                                                 |
/// | INTERNAL                    | `class_id`                                               |
struct cameo_signature_type {
    cameo_element_type element;
    union {
        cameo_token token; ///< A TypeDef, TypeRef or TypeSpec of the module that holds the blob.
        uint32_t index;    ///< Of a type's (VAR) or a method's (MVAR) generic parameter, from 0.
    };
    const cameo_signature_type *inner;
    cameo_signature_type_list arguments;
    const cameo_array_shape *shape;
    const cameo_signature *method;
    /// The runtime's own way to name a type, in the signature of a dynamic method. It is an
    /// address: in a blob from anywhere else it must not be trusted.
    cameo_class_id class_id;
    /// The part of the blob that this type was parsed from. The builder ignores it.
    cameo_bytes bytes;
};

/// A whole signature. `convention & CAMEO_CALLCONV_MASK` says which kind.
///
/// | CAMEO_CALLCONV_... | `type`          | `types`                          |
/// | FIELD              | the field's     | none                             |
/// | PROPERTY           | the property's  | an indexer's parameters          |
/// | LOCAL_SIG          | unused          | the locals                       |
/// | GENERICINST        | unused          | a MethodSpec's type arguments    |
/// | any other: methods | the return type | the parameters, `this` left out  |
struct cameo_signature {
    uint8_t convention;     ///< The blob's first byte. Zero is a static method.
    uint32_t generic_count; ///< With CAMEO_CALLCONV_GENERIC: the method's type parameters.
    uint32_t vararg_count;  ///< At a vararg call site: how many of `types` follow the sentinel.
    cameo_signature_type type;
    cameo_signature_type_list types;
};

CAMEO_RESULT(cameo_signature);
CAMEO_RESULT(cameo_signature_type);

/// Parses the signature of a method, field, property, set of locals or MethodSpec.
/// The tree belongs to the scope, and its `bytes` point into `blob`. Bytes after the signature are
/// ignored, as the runtime ignores them. Time and memory are linear in the blob's size.
/// Fails with CAMEO_E_BAD_SIGNATURE if the blob is malformed, and with CAMEO_E_LIMIT if it is
/// past a limit above.
CAMEO_MUST_USE cameo_signature_result cameo_signature_parse(cameo_scope *s, cameo_bytes blob);

/// Parses a lone type, such as the blob of a TypeSpec. Otherwise as cameo_signature_parse.
CAMEO_MUST_USE cameo_signature_type_result cameo_signature_parse_type(cameo_scope *s,
                                                                      cameo_bytes blob);

/// Encodes a signature into a blob that belongs to the scope.
/// Fails with CAMEO_E_INVALIDARG if the tree has no encoding (an unknown element, a missing member,
/// a token that is not a type's, a number too large), and with CAMEO_E_LIMIT past a limit above.
CAMEO_MUST_USE cameo_bytes_result cameo_signature_build(cameo_scope *s,
                                                        const cameo_signature *signature);

/// Encodes a lone type, as a TypeSpec holds it. Otherwise as cameo_signature_build.
CAMEO_MUST_USE cameo_bytes_result cameo_signature_build_type(cameo_scope *s,
                                                             const cameo_signature_type *type);

/// The type beneath any custom modifiers and PINNED: `void` for the `modreq(IsExternalInit) void`
/// that an `init` accessor returns. The result is `type` or a part of it.
const cameo_signature_type *cameo_signature_unmodified(const cameo_signature_type *type);

#endif
