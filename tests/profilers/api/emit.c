// Changing a copy of the program's module. Each change is read back.
#include "metadata.h"

#define KEEP UINT32_MAX
#define PUBLIC_STATIC (CAMEO_METHOD_PUBLIC | CAMEO_METHOD_STATIC)
#define VOID_METHOD BYTES(0x00, 0, 0x01)

// Each step opens the two views anew, as a scope does not outlive its callback.
#define OPEN_COPY                                                                    \
    cameo_emitter e = GET(cameo_get_module_emitter(s, module_of(s, CLASS("Copy")))); \
    cameo_metadata md = metadata_of(s, "&Copy")

// What the reading side gives for a token; zeroes if it fails.
#define READ(what, token) cameo_md_get_##what(s, md, token).value

static cameo_type_def scratch;

static cameo_method_def add_method(cameo_scope *s, cameo_emitter e, const char *name)
{
    return GET(
        cameo_emit_define_method(s, e, scratch, name, PUBLIC_STATIC, STATIC_INT_OF_TWO_INTS, 0, 0));
}

STEP(add_runnable_type)
{
    OPEN_COPY;
    cameo_type_def type = GET(cameo_emit_define_type_def(s, e, "Made.Greeter", CAMEO_TYPE_PUBLIC,
                                                         type_ref(s, md, "System.Object"), NULL));
    // The runtime wants some address for the body until it is given a real one.
    uint32_t rva = READ(method_props, METHOD("Sample.Add")).rva;
    cameo_method_def greet = GET(
        cameo_emit_define_method(s, e, type, "Greet", PUBLIC_STATIC, BYTES(0x00, 0, 0x0E), rva, 0));
    const char *text = long_name(s, "grüß");
    cameo_user_string literal = GET(cameo_emit_define_user_string(s, e, text));
    CHECK(cameo_md_get_user_string(s, md, literal), IS(v.text, text), v.size == strlen(text));
    set_body(s, module_of(s, CLASS("Copy")), greet,
             BYTES(0x72, LITTLE_ENDIAN_32(literal.value), 0x2A));
}

STEP(apply_metadata)
{
    MUST(cameo_apply_metadata(s, module_of(s, CLASS("Copy"))));
}

static bool implements_only(cameo_scope *s, cameo_metadata md, cameo_type_def type,
                            cameo_token implemented)
{
    cameo_interface_impl_list impls = GET(cameo_md_enum_interface_impls(s, md, type));
    return impls.count == 1 &&
           EQ(READ(interface_impl_props, impls.items[0]).implemented, implemented);
}

static bool has_constraint(cameo_scope *s, cameo_metadata md, cameo_generic_param param,
                           cameo_token type)
{
    return ANY(GET(cameo_md_enum_generic_param_constraints(s, md, param)),
               EQ(READ(generic_param_constraint_props, it).type, type));
}

STEP(write_types)
{
    OPEN_COPY;
    cameo_token object = type_ref(s, md, "System.Object");
    cameo_token one[] = {type_ref(s, md, "System.IDisposable"), NIL};
    cameo_token other[] = {type_ref(s, md, "System.IComparable"), NIL};
    scratch =
        CHECK(cameo_emit_define_type_def(s, e, "Made.Scratch", CAMEO_TYPE_SEALED, object, one),
              IS(READ(type_def_props, v).name, "Made.Scratch"),
              READ(type_def_props, v).flags == CAMEO_TYPE_SEALED,
              EQ(READ(type_def_props, v).extends, object), implements_only(s, md, v, one[0]));
    cameo_type_def nested =
        CHECK(cameo_emit_define_nested_type(s, e, "Inner", CAMEO_TYPE_NESTED_PUBLIC, object, one,
                                            scratch),
              EQ(GET(cameo_md_find_type_def_by_name(s, md, "Inner", CAMEO_TOKEN(scratch))), v),
              implements_only(s, md, v, one[0]));
    DOES(cameo_emit_set_type_def_props(s, e, nested, KEEP, TOKEN("Sample"), other),
         READ(type_def_props, nested).flags == CAMEO_TYPE_NESTED_PUBLIC,
         EQ(READ(type_def_props, nested).extends, TOKEN("Sample")),
         implements_only(s, md, nested, other[0]));

    cameo_generic_param t = CHECK(
        cameo_emit_define_generic_param(s, e, CAMEO_TOKEN(nested), 0, CAMEO_GENERIC_COVARIANT, "T",
                                        one),
        IS(READ(generic_param_props, v).name, "T"), EQ(READ(generic_param_props, v).owner, nested),
        READ(generic_param_props, v).flags == CAMEO_GENERIC_COVARIANT,
        has_constraint(s, md, v, one[0]));
    DOES(cameo_emit_set_generic_param_props(s, e, t, CAMEO_GENERIC_CONTRAVARIANT, "U", other),
         IS(READ(generic_param_props, t).name, "U"),
         READ(generic_param_props, t).flags == CAMEO_GENERIC_CONTRAVARIANT,
         has_constraint(s, md, t, other[0]));

    cameo_field_offset offsets[] = {{FIELD("Sample.Number"), 16}, {{CAMEO_TOKEN_FIELD_DEF}, 0}};
    cameo_type_def sample = TYPE("Sample");
    DOES(cameo_emit_set_class_layout(s, e, sample, 2, offsets, 64),
         READ(class_layout, sample).packing == 2, READ(class_layout, sample).size == 64,
         ANY(READ(class_layout, sample).fields, EQ(it.field, offsets[0].field) && it.offset == 16),
         ANY(READ(class_layout, sample).fields, it.offset == UINT32_MAX));
    DOES(cameo_emit_delete_class_layout(s, e, TYPE("Overlay")),
         READ(class_layout, TYPE("Overlay")).size == 0);

    cameo_token owner = CAMEO_TOKEN(scratch);
    cameo_token constructor =
        CAMEO_TOKEN(GET(cameo_md_enum_member_refs(
                            s, md, type_ref(s, md, "System.ComponentModel.DescriptionAttribute")))
                        .items[0]);
    cameo_bytes first = BYTES(1, 0, 1, 'a', 0, 0), second = BYTES(1, 0, 2, 'b', 'c', 0, 0);
    cameo_custom_attribute attribute =
        CHECK(cameo_emit_define_custom_attribute(s, e, owner, constructor, first),
              EQ(READ(custom_attribute_props, v).owner, owner),
              EQ(READ(custom_attribute_props, v).constructor, constructor),
              same_bytes(READ(custom_attribute_props, v).blob, first));
    DOES(cameo_emit_set_custom_attribute_value(s, e, attribute, second),
         same_bytes(READ(custom_attribute_props, attribute).blob, second));

    cameo_permission set = CHECK(cameo_emit_define_permission_set(s, e, owner, 2, first),
                                 READ(permission_set_props, v).action == 2,
                                 same_bytes(READ(permission_set_props, v).blob, first));
    CHECK(cameo_emit_set_permission_set_props(s, e, owner, 2, second), EQ(v, set),
          same_bytes(READ(permission_set_props, v).blob, second));
    cameo_security_attribute security = {cameo_as_member_ref(constructor), first.data,
                                         (uint32_t)first.size};
    REFUSES(cameo_emit_define_security_attribute_set(s, e, owner, &security, 1));
}

static void write_methods(cameo_scope *s, cameo_emitter e, cameo_metadata md)
{
    cameo_method_def method =
        CHECK(cameo_emit_define_method(s, e, scratch, "Sum", PUBLIC_STATIC, STATIC_INT_OF_TWO_INTS,
                                       0x100, CAMEO_METHOD_IMPL_SYNCHRONIZED),
              EQ(GET(cameo_md_find_method(s, md, scratch, "Sum", STATIC_INT_OF_TWO_INTS)), v),
              READ(method_props, v).flags == PUBLIC_STATIC, READ(method_props, v).rva == 0x100,
              READ(method_props, v).impl_flags == CAMEO_METHOD_IMPL_SYNCHRONIZED);
    cameo_token token = CAMEO_TOKEN(method);
    DOES(cameo_emit_set_method_props(s, e, method, CAMEO_METHOD_STATIC, 0x200, KEEP),
         READ(method_props, method).flags == CAMEO_METHOD_STATIC, READ(rva, token).rva == 0x200,
         READ(rva, token).impl_flags == CAMEO_METHOD_IMPL_SYNCHRONIZED);
    DOES(cameo_emit_set_rva(s, e, method, 0x300), READ(rva, token).rva == 0x300);
    DOES(cameo_emit_set_method_impl_flags(s, e, method, CAMEO_METHOD_IMPL_NO_INLINING),
         READ(rva, token).impl_flags == CAMEO_METHOD_IMPL_NO_INLINING);
    DOES(cameo_emit_define_method_impl(s, e, scratch, token, TOKEN("Sample.Add")),
         ANY(GET(cameo_md_enum_method_impls(s, md, scratch)),
             EQ(it.body, token) && EQ(it.declaration, TOKEN("Sample.Add"))));

    cameo_param_def param =
        CHECK(cameo_emit_define_param(s, e, method, 2, "b", CAMEO_PARAM_IN, INT_CONSTANT(3)),
              EQ(GET(cameo_md_get_param_for_method_index(s, md, method, 2)), v),
              IS(READ(param_props, v).name, "b"), is_int(READ(param_props, v).constant, 3));
    DOES(cameo_emit_set_param_props(s, e, param, "c", CAMEO_PARAM_OUT, INT_CONSTANT(4)),
         IS(READ(param_props, param).name, "c"), READ(param_props, param).flags & CAMEO_PARAM_OUT,
         is_int(READ(param_props, param).constant, 4));

    cameo_module_ref libm =
        CHECK(cameo_emit_define_module_ref(s, e, "libm"), IS(READ(module_ref_props, v), "libm"));
    DOES(cameo_emit_define_pinvoke_map(s, e, token, CAMEO_PINVOKE_NO_MANGLE, "sum", libm),
         IS(READ(pinvoke_map, token).name, "sum"),
         READ(pinvoke_map, token).flags == CAMEO_PINVOKE_NO_MANGLE,
         EQ(READ(pinvoke_map, token).library, libm));
    cameo_token absolute = TOKEN("Sample.Absolute");
    DOES(cameo_emit_set_pinvoke_map(s, e, absolute, CAMEO_PINVOKE_CHAR_SET_ANSI, "fabs", libm),
         IS(READ(pinvoke_map, absolute).name, "fabs"),
         EQ(READ(pinvoke_map, absolute).library, libm),
         READ(pinvoke_map, absolute).flags == CAMEO_PINVOKE_CHAR_SET_ANSI);
    DOES(cameo_emit_delete_pinvoke_map(s, e, absolute),
         cameo_failed(cameo_md_get_pinvoke_map(s, md, absolute).hr));
}

STEP(write_members)
{
    OPEN_COPY;
    write_methods(s, e, md);

    cameo_constant text = {CAMEO_ELEMENT_TYPE_STRING, u"abc", 2};
    cameo_field_def field = CHECK(
        cameo_emit_define_field(s, e, scratch, "Text", CAMEO_FIELD_PUBLIC | CAMEO_FIELD_STATIC,
                                BYTES(0x06, 0x0E), text),
        EQ(GET(cameo_md_find_field(s, md, scratch, "Text", BYTES(0x06, 0x0E))), v),
        READ(field_props, v).constant.length == 2,
        memcmp(READ(field_props, v).constant.data, u"ab", 4) == 0);
    CHECK(
        cameo_emit_define_field(s, e, scratch, "Plain", CAMEO_FIELD_PUBLIC, INT_FIELD, NO_CONSTANT),
        READ(field_props, v).flags == CAMEO_FIELD_PUBLIC,
        READ(field_props, v).constant.type == CAMEO_ELEMENT_TYPE_VOID);
    DOES(cameo_emit_set_field_props(s, e, field, KEEP, INT_CONSTANT(9)),
         is_int(READ(field_props, field).constant, 9),
         READ(field_props, field).flags & CAMEO_FIELD_STATIC);
    cameo_token token = CAMEO_TOKEN(field);
    DOES(cameo_emit_set_field_rva(s, e, field, 0x400), READ(rva, token).rva == 0x400);
    DOES(cameo_emit_set_field_marshal(s, e, token, BYTES(0x15)),
         same_bytes(READ(field_marshal, token), BYTES(0x15)));
    DOES(cameo_emit_delete_field_marshal(s, e, token),
         cameo_failed(cameo_md_get_field_marshal(s, md, token).hr));
}

STEP(write_accessors)
{
    OPEN_COPY;
    cameo_method_def a = add_method(s, e, "A"), b = add_method(s, e, "B"),
                     c = add_method(s, e, "C");
    cameo_method_def others[MANY + 1] = {0}, keep = {KEEP}, nil = {0};
    for (int i = 0; i < MANY; i++)
        others[i] = add_method(s, e, GET(cameo_text_format(s, "Other%d", i)));

    cameo_property_def property =
        CHECK(cameo_emit_define_property(s, e, scratch, "Size", 0, BYTES(0x08, 0, 0x08),
                                         INT_CONSTANT(1), a, b, others),
              IS(READ(property_props, v).name, "Size"), is_int(READ(property_props, v).constant, 1),
              EQ(READ(property_props, v).setter, a), EQ(READ(property_props, v).getter, b));
    CHECK(cameo_md_get_property_props(s, md, property), v.others.count == MANY,
          HAS(v.others, others[MANY - 1]));
    DOES(cameo_emit_set_property_props(s, e, property, KEEP, INT_CONSTANT(2), c, keep, NULL),
         is_int(READ(property_props, property).constant, 2),
         EQ(READ(property_props, property).setter, c),
         EQ(READ(property_props, property).getter, b));

    cameo_token handler = type_ref(s, md, "System.EventHandler");
    cameo_event_def changed =
        CHECK(cameo_emit_define_event(s, e, scratch, "Changed", 0, handler, a, b, c, others),
              IS(READ(event_props, v).name, "Changed"),
              EQ(READ(event_props, v).handler_type, handler), EQ(READ(event_props, v).add, a),
              EQ(READ(event_props, v).remove, b), EQ(READ(event_props, v).raise, c));
    CHECK(cameo_md_get_event_props(s, md, changed), v.others.count == MANY,
          HAS(v.others, others[MANY - 1]));
    DOES(cameo_emit_set_event_props(s, e, changed, CAMEO_EVENT_SPECIAL_NAME, TOKEN("Sample"), c,
                                    nil, nil, NULL),
         READ(event_props, changed).flags == CAMEO_EVENT_SPECIAL_NAME,
         EQ(READ(event_props, changed).handler_type, TOKEN("Sample")),
         EQ(READ(event_props, changed).add, c), EQ(READ(event_props, changed).remove, b));
}

STEP(write_references)
{
    OPEN_COPY;
    cameo_token console = assembly_ref(s, md, "System.Console");
    cameo_type_ref type = {0};
    // Each length around that of the first buffer, with the dot on either side of its end.
    for (int length = 250; length < 260; length++) {
        const char *name = GET(cameo_text_format(s, "N%0*d.Ty", length, 0));
        type = CHECK(cameo_emit_define_type_ref_by_name(s, e, console, name),
                     IS(READ(type_ref_props, v).name, name),
                     EQ(READ(type_ref_props, v).scope, console),
                     EQ(GET(cameo_emit_define_type_ref_by_name(s, e, console, name)), v));
    }
    const char *name = long_name(s, "Member");
    cameo_member_ref member =
        CHECK(cameo_emit_define_member_ref(s, e, CAMEO_TOKEN(type), name, VOID_METHOD),
              EQ(READ(member_ref_props, v).parent, type),
              same_bytes(READ(member_ref_props, v).signature, VOID_METHOD));
    CHECK(cameo_md_get_member_ref_props(s, md, member), IS(v.name, name));
    cameo_token object = type_ref(s, md, "System.Object");
    DOES(cameo_emit_set_parent(s, e, member, object),
         EQ(READ(member_ref_props, member).parent, object));

    cameo_bytes locals = BYTES(0x07, 2, 0x0C, 0x0D), array = BYTES(0x1D, 0x0D),
                of_double = BYTES(0x0A, 1, 0x0D);
    CHECK(cameo_emit_get_token_from_sig(s, e, locals),
          same_bytes(GET(cameo_md_get_sig_from_token(s, md, v)), locals));
    CHECK(cameo_emit_get_token_from_type_spec(s, e, array),
          same_bytes(READ(type_spec_from_token, v), array));
    CHECK(cameo_emit_define_method_spec(s, e, TOKEN("Sample.Echo"), of_double),
          EQ(READ(method_spec_props, v).generic_method, TOKEN("Sample.Echo")),
          same_bytes(READ(method_spec_props, v).signature, of_double));
}

// The type whose two-byte coded token is at `coded`.
static const char *type_at(cameo_scope *s, cameo_metadata md, const uint8_t *coded)
{
    uint32_t row = (coded[0] & 0x80 ? (coded[0] & 0x3Fu) << 8 | coded[1] : coded[0]) >> 2;
    return READ(type_ref_props, (cameo_type_ref){CAMEO_TOKEN_TYPE_REF | row}).name;
}

STEP(write_imports)
{
    OPEN_COPY;
    cameo_metadata core = metadata_of(s, "&String");
    cameo_type_def guid = GET(cameo_md_find_type_def_by_name(s, core, "System.Guid", NIL));
    cameo_type_ref type =
        CHECK(cameo_emit_define_import_type(s, e, NO_BYTES, core, guid),
              IS(READ(type_ref_props, v).name, "System.Guid"),
              EQ(READ(type_ref_props, v).scope, assembly_ref(s, md, "System.Private.CoreLib")));
    cameo_method_def make = GET(cameo_md_find_method(s, core, guid, "NewGuid", NO_BYTES));
    CHECK(
        cameo_emit_define_import_member(s, e, NO_BYTES, core, CAMEO_TOKEN(make), CAMEO_TOKEN(type)),
        IS(READ(member_ref_props, v).name, "NewGuid"), EQ(READ(member_ref_props, v).parent, type),
        IS(type_at(s, md, READ(member_ref_props, v).signature.data + 3), "System.Guid"));

    cameo_bytes signature = GET(cameo_md_get_method_props(s, core, make)).signature;
    CHECK(cameo_emit_translate_sig_with_scope(s, e, NO_BYTES, core, signature),
          IS(type_at(s, md, v.data + 3), "System.Guid"));
    uint8_t ints[604] = {0x00, 0x80 | 600 >> 8, 600 & 0xFF};
    memset(ints + 3, CAMEO_ELEMENT_TYPE_I4, 601);
    cameo_bytes long_signature = {ints, sizeof ints};
    CHECK(cameo_emit_translate_sig_with_scope(s, e, NO_BYTES, core, long_signature),
          same_bytes(v, long_signature));

    REFUSES(cameo_emit_merge(s, e, core, NULL, NULL));
    REFUSES(cameo_emit_merge_end(s, e));
}

static void write_identities(cameo_scope *s, cameo_emitter e, cameo_metadata md)
{
    const char *name = long_name(s, "Assembly"), *culture = long_name(s, "culture");
    cameo_bytes key = BYTES(1, 2, 3, 4, 5, 6, 7, 8), hash = BYTES(9, 10);
    cameo_assembly_metadata first = {
        5, 6, 7, 8, .locale = (cameo_char16 *)GET(cameo_to_utf16(s, culture)).data};
    cameo_assembly_metadata second = {.major = 9};
    cameo_assembly_ref ref = CHECK(
        cameo_emit_define_assembly_ref(s, e, key, name, &first, hash, CAMEO_ASSEMBLY_RETARGETABLE),
        EQ(assembly_ref(s, md, name), v));
    CHECK(cameo_md_get_assembly_ref_props(s, md, ref), IS(v.name, name), IS(v.culture, culture),
          v.major == 5, v.minor == 6, v.build == 7, v.revision == 8, same_bytes(v.public_key, key),
          same_bytes(v.hash, hash), v.flags == CAMEO_ASSEMBLY_RETARGETABLE);
    DOES(cameo_emit_set_assembly_ref_props(s, e, ref, hash, "Other", &second, key, 0),
         IS(READ(assembly_ref_props, ref).name, "Other"), READ(assembly_ref_props, ref).major == 9,
         same_bytes(READ(assembly_ref_props, ref).hash, key));

    cameo_assembly_def self = GET(cameo_md_get_assembly_from_scope(s, md));
    DOES(cameo_emit_set_assembly_props(s, e, self, key, 0x800C, name, &first, 0),
         IS(READ(assembly_props, self).name, name), IS(READ(assembly_props, self).culture, culture),
         READ(assembly_props, self).hash_algorithm == 0x800C,
         same_bytes(READ(assembly_props, self).public_key, key));
    // Each module that the runtime loads has its manifest, and cannot have two.
    cameo_assembly_def_result again =
        cameo_emit_define_assembly(s, e, key, 0, "Second", &second, 0);
    SHOWS("emit_define_assembly", cameo_hr_equal(again.hr, CAMEO_S_DUPLICATE),
          EQ(again.value, self));
    DOES(cameo_emit_set_module_props(s, e, long_name(s, "Module")),
         IS(GET(cameo_md_get_scope_props(s, md)).name, long_name(s, "Module")));
}

STEP(write_manifest)
{
    OPEN_COPY;
    const char *name = long_name(s, "Made.Thing");
    cameo_token console = assembly_ref(s, md, "System.Console");
    cameo_file_def file =
        CHECK(cameo_emit_define_file(s, e, name, BYTES(1, 2), CAMEO_FILE_CONTAINS_NO_METADATA),
              IS(READ(file_props, v).name, name), same_bytes(READ(file_props, v).hash, BYTES(1, 2)),
              READ(file_props, v).flags == CAMEO_FILE_CONTAINS_NO_METADATA);
    DOES(cameo_emit_set_file_props(s, e, file, BYTES(3), 0),
         same_bytes(READ(file_props, file).hash, BYTES(3)), READ(file_props, file).flags == 0);

    cameo_exported_type type = CHECK(
        cameo_emit_define_exported_type(s, e, name, console, scratch, CAMEO_TYPE_FORWARDER),
        IS(READ(exported_type_props, v).name, name), EQ(READ(exported_type_props, v).hint, scratch),
        EQ(READ(exported_type_props, v).implementation, console));
    DOES(cameo_emit_set_exported_type_props(s, e, type, CAMEO_TOKEN(file), TYPE("Sample"),
                                            CAMEO_TYPE_PUBLIC),
         EQ(READ(exported_type_props, type).implementation, file),
         EQ(READ(exported_type_props, type).hint, TYPE("Sample")),
         READ(exported_type_props, type).flags == CAMEO_TYPE_PUBLIC);

    cameo_manifest_resource resource =
        CHECK(cameo_emit_define_manifest_resource(s, e, name, console, 16, CAMEO_RESOURCE_PRIVATE),
              EQ(GET(cameo_md_find_manifest_resource_by_name(s, md, name)), v),
              READ(manifest_resource_props, v).offset == 16,
              READ(manifest_resource_props, v).flags == CAMEO_RESOURCE_PRIVATE);
    DOES(cameo_emit_set_manifest_resource_props(s, e, resource, CAMEO_TOKEN(file), 32,
                                                CAMEO_RESOURCE_PUBLIC),
         EQ(READ(manifest_resource_props, resource).implementation, file),
         READ(manifest_resource_props, resource).offset == 32);
    write_identities(s, e, md);
}
