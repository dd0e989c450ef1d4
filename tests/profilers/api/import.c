// Reading what the compiler wrote for tests/apps/Api, against the tokens that reflection gives.
#include "metadata.h"

STEP(read_types)
{
    cameo_metadata md = metadata_of(s, "&Sample");
    cameo_type_def sample = TYPE("Sample"), nested = TYPE("Nested");
    cameo_module_def module = CHECK(cameo_md_get_module_from_scope(s, md), v.value == 1);
    CHECK(cameo_md_get_version_string(s, md), IS(v, "v4.0.30319"));
    CHECK(cameo_md_get_pe_kind(s, md), v.kind == CAMEO_PE_NOT, v.machine == 0);
    GIVES(cameo_md_get_pe_kind(s, md), CAMEO_S_FALSE);
    SHOWS("md_is_valid_token", cameo_md_is_valid_token(s, md, CAMEO_TOKEN(module)),
          cameo_md_is_valid_token(s, md, TOKEN("Sample")),
          !cameo_md_is_valid_token(s, md, (cameo_token){0x02FFFFFF}));

    CHECK(cameo_md_enum_type_defs(s, md), v.count == published("type count"), v.count > MANY,
          HAS(v, sample), HAS(v, nested));
    CHECK(cameo_md_find_type_def_by_name(s, md, "Api.Sample", NIL), EQ(v, sample));
    CHECK(cameo_md_find_type_def_by_name(s, md, "Nested", TOKEN("Sample")), EQ(v, nested));
    GIVES(cameo_md_find_type_def_by_name(s, md, "Nested", NIL), CAMEO_E_RECORD_NOTFOUND);
    CHECK(cameo_md_get_type_def_props(s, md, TYPE("Pair`2")), IS(v.name, "Api.Pair`2"),
          v.flags == CAMEO_TYPE_BEFORE_FIELD_INIT, EQ(v.extends, sample));
    CHECK(cameo_md_get_type_def_props(s, md, nested), IS(v.name, "Nested"));
    CHECK(cameo_md_get_nested_class_props(s, md, nested), EQ(v, sample));
    GIVES(cameo_md_get_nested_class_props(s, md, sample), CAMEO_E_RECORD_NOTFOUND);
    CHECK(cameo_md_get_name_from_token(s, md, TOKEN("Sample")), IS(v, "Sample"));
    CHECK(cameo_md_is_global(s, md, TOKEN("Sample")), !v);
    CHECK(cameo_md_is_global(s, md, (cameo_token){0x02000001}), v);
    CHECK(cameo_md_get_class_layout(s, md, TYPE("Overlay")), v.packing == 4, v.size == 24,
          v.fields.count == 2,
          ANY(v.fields, EQ(it.field, FIELD("Overlay.High")) && it.offset == 12));

    cameo_token disposable = type_ref(s, md, "System.IDisposable");
    cameo_interface_impl_list impls =
        CHECK(cameo_md_enum_interface_impls(s, md, sample), v.count == 1);
    CHECK(cameo_md_get_interface_impl_props(s, md, impls.items[0]), EQ(v.type, sample),
          EQ(v.implemented, disposable));
    CHECK(cameo_md_enum_method_impls(s, md, sample), v.count == 1,
          EQ(v.items[0].body, TOKEN("Sample.System.IDisposable.Dispose")),
          EQ(GET(cameo_md_get_member_ref_props(s, md, cameo_as_member_ref(v.items[0].declaration)))
                 .parent,
             disposable));

    cameo_generic_param_list params =
        CHECK(cameo_md_enum_generic_params(s, md, TOKEN("Pair`2")), v.count == 2);
    CHECK(cameo_md_get_generic_param_props(s, md, params.items[0]), IS(v.name, "TKey"),
          v.flags == CAMEO_GENERIC_REFERENCE_TYPE_CONSTRAINT, EQ(v.owner, TOKEN("Pair`2")));
    CHECK(cameo_md_get_generic_param_props(s, md, params.items[1]), v.position == 1, v.flags == 0);
    cameo_generic_param t = GET(cameo_md_enum_generic_params(s, md, TOKEN("Sample.Echo"))).items[0];
    cameo_generic_param_constraint_list constraints =
        CHECK(cameo_md_enum_generic_param_constraints(s, md, t), v.count == 2);
    CHECK(cameo_md_get_generic_param_constraint_props(s, md, constraints.items[0]), EQ(v.param, t),
          EQ(v.type, type_ref(s, md, "System.IComparable")) ||
              EQ(v.type, type_ref(s, md, "System.ValueType")));

    cameo_bytes hi = BYTES(1, 0, 2, 'h', 'i', 0, 0);
    const char *description = "System.ComponentModel.DescriptionAttribute";
    cameo_token constructor =
        CAMEO_TOKEN(GET(cameo_md_enum_member_refs(s, md, type_ref(s, md, description))).items[0]);
    cameo_custom_attribute_list attributes =
        CHECK(cameo_md_enum_custom_attributes(s, md, TOKEN("Sample"), constructor), v.count == 1);
    CHECK(cameo_md_get_custom_attribute_props(s, md, attributes.items[0]), EQ(v.owner, sample),
          EQ(v.constructor, constructor), same_bytes(v.blob, hi));
    CHECK(cameo_md_enum_custom_attributes(s, md, NIL, NIL), v.count > 5,
          HAS(v, attributes.items[0]));
    CHECK(cameo_md_get_custom_attribute_by_name(s, md, TOKEN("Sample"), description),
          same_bytes(v, hi));
    GIVES(cameo_md_get_custom_attribute_by_name(s, md, TOKEN("Nested"), description),
          CAMEO_S_FALSE);
}

static void read_methods(cameo_scope *s, cameo_metadata md, cameo_type_def sample)
{
    cameo_method_def add = METHOD("Sample.Add");
    cameo_bytes signature = STATIC_INT_OF_TWO_INTS;
    CHECK(cameo_md_enum_methods(s, md, sample), v.count == 11, HAS(v, add));
    CHECK(cameo_md_enum_methods_with_name(s, md, sample, "Add"), ONLY(v, add));
    CHECK(cameo_md_find_method(s, md, sample, "Add", signature), EQ(v, add));
    CHECK(cameo_md_find_method(s, md, sample, "Add", NO_BYTES), EQ(v, add));
    GIVES(cameo_md_find_method(s, md, sample, "Add", BYTES(0, 0, 1)), CAMEO_E_RECORD_NOTFOUND);
    CHECK(cameo_md_find_member(s, md, sample, "Add", signature), EQ(v, add));
    cameo_method_props props =
        CHECK(cameo_md_get_method_props(s, md, add), EQ(v.type, sample), IS(v.name, "Add"),
              v.flags == (CAMEO_METHOD_PUBLIC | CAMEO_METHOD_STATIC | CAMEO_METHOD_HIDE_BY_SIG),
              same_bytes(v.signature, signature), v.impl_flags == CAMEO_METHOD_IMPL_NO_INLINING,
              v.rva > 0x2000);
    CHECK(cameo_md_get_rva(s, md, CAMEO_TOKEN(add)), v.rva == props.rva,
          v.impl_flags == props.impl_flags);
    CHECK(cameo_md_get_member_props(s, md, CAMEO_TOKEN(add)), EQ(v.type, sample), IS(v.name, "Add"),
          v.flags == props.flags, same_bytes(v.signature, signature), v.rva == props.rva,
          v.impl_flags == props.impl_flags);

    cameo_param_def right = PUBLISHED(param_def, "right");
    CHECK(cameo_md_enum_params(s, md, add), v.count == 2 && EQ(v.items[1], right));
    CHECK(cameo_md_get_param_for_method_index(s, md, add, 2), EQ(v, right));
    CHECK(cameo_md_get_param_props(s, md, right), EQ(v.method, add), v.position == 2,
          IS(v.name, "right"), v.flags == (CAMEO_PARAM_OPTIONAL | CAMEO_PARAM_HAS_DEFAULT),
          is_int(v.constant, 5));

    cameo_method_def absolute = METHOD("Sample.Absolute");
    cameo_module_ref libc = CHECK(cameo_md_get_pinvoke_map(s, md, CAMEO_TOKEN(absolute)),
                                  IS(v.name, "abs"), v.flags == CAMEO_PINVOKE_CALL_CONV_CDECL)
                                .library;
    CHECK(cameo_md_get_module_ref_props(s, md, libc), IS(v, "libc"));
    CHECK(cameo_md_enum_module_refs(s, md), v.count == 2, HAS(v, libc));
    cameo_param_def value = GET(cameo_md_get_param_for_method_index(s, md, absolute, 1));
    CHECK(cameo_md_get_field_marshal(s, md, CAMEO_TOKEN(value)), same_bytes(v, BYTES(7)));
}

STEP(read_members)
{
    cameo_metadata md = metadata_of(s, "&Sample");
    cameo_type_def sample = TYPE("Sample");
    read_methods(s, md, sample);

    cameo_field_def number = FIELD("Sample.Number");
    CHECK(cameo_md_enum_fields(s, md, sample), v.count == 6, HAS(v, number));
    CHECK(cameo_md_enum_fields_with_name(s, md, sample, "Number"), ONLY(v, number));
    CHECK(cameo_md_enum_members(s, md, sample), v.count == 17, HAS(v, number),
          HAS(v, TOKEN("Sample.Add")));
    CHECK(cameo_md_enum_members_with_name(s, md, sample, "Number"), ONLY(v, number));
    CHECK(cameo_md_find_field(s, md, sample, "Number", INT_FIELD), EQ(v, number));
    CHECK(cameo_md_find_field(s, md, sample, "Number", NO_BYTES), EQ(v, number));
    CHECK(cameo_md_find_member(s, md, sample, "Number", NO_BYTES), EQ(v, number));
    CHECK(cameo_md_get_field_props(s, md, number), EQ(v.type, sample), IS(v.name, "Number"),
          v.flags == CAMEO_FIELD_PUBLIC, same_bytes(v.signature, INT_FIELD),
          v.constant.type == CAMEO_ELEMENT_TYPE_VOID);
    CHECK(cameo_md_get_field_props(s, md, FIELD("Sample.Greeting")),
          v.constant.type == CAMEO_ELEMENT_TYPE_STRING, v.constant.length == 5,
          memcmp(v.constant.data, u"héllo", 10) == 0);
    CHECK(cameo_md_get_member_props(s, md, TOKEN("Sample.Answer")), is_int(v.constant, 42));

    cameo_property_def size = PUBLISHED(property_def, "Sample.Size");
    cameo_method_def getter = METHOD("Sample.get_Size");
    CHECK(cameo_md_enum_properties(s, md, sample), v.count == 2, HAS(v, size));
    CHECK(cameo_md_get_property_props(s, md, size), EQ(v.type, sample), IS(v.name, "Size"),
          same_bytes(v.signature, BYTES(0x28, 0, 0x08)), EQ(v.getter, getter),
          EQ(v.setter, METHOD("Sample.set_Size")), v.others.count == 0);
    CHECK(cameo_md_enum_method_semantics(s, md, getter), ONLY(v, size));
    CHECK(cameo_md_get_method_semantics(s, md, getter, CAMEO_TOKEN(size)),
          v == CAMEO_SEMANTICS_GETTER);

    cameo_event_def changed = PUBLISHED(event_def, "Sample.Changed");
    CHECK(cameo_md_enum_events(s, md, sample), ONLY(v, changed));
    CHECK(cameo_md_get_event_props(s, md, changed), EQ(v.type, sample), IS(v.name, "Changed"),
          EQ(v.handler_type, type_ref(s, md, "System.EventHandler")),
          EQ(v.add, METHOD("Sample.add_Changed")), EQ(v.remove, METHOD("Sample.remove_Changed")),
          cameo_token_is_nil(CAMEO_TOKEN(v.raise)), v.others.count == 0);
}

static bool is_literal(cameo_literal literal, const char *text, size_t size)
{
    return literal.size == size && memcmp(literal.text, text, size + 1) == 0;
}

// The token that follows the first such opcode in Sample.NeverCalled, and is of this table.
static uint32_t operand(cameo_scope *s, uint8_t opcode, uint32_t table)
{
    cameo_bytes body = GET(
        cameo_get_il_function_body(s, module_of(s, CLASS("Sample")), METHOD("Sample.NeverCalled")));
    uint32_t token = 0;
    for (size_t i = 12; token == 0 && i + 5 <= body.size; i++) {
        if (body.data[i] == opcode && body.data[i + 4] == table >> 24)
            memcpy(&token, body.data + i + 1, 4);
    }
    return token;
}

STEP(read_references)
{
    cameo_metadata md = metadata_of(s, "&Sample");
    cameo_type_ref object =
        cameo_as_type_ref(GET(cameo_md_get_type_def_props(s, md, TYPE("Sample"))).extends);
    cameo_token scope =
        CHECK(cameo_md_get_type_ref_props(s, md, object), IS(v.name, "System.Object"),
              cameo_token_table(v.scope) == CAMEO_TOKEN_ASSEMBLY_REF)
            .scope;
    CHECK(cameo_md_enum_type_refs(s, md), HAS(v, object));
    CHECK(cameo_md_find_type_ref(s, md, scope, "System.Object"), EQ(v, object));

    cameo_bytes no_arguments = BYTES(0x20, 0, 0x01);
    cameo_member_ref constructor = {operand(s, 0x73, CAMEO_TOKEN_MEMBER_REF)};
    cameo_token list = CHECK(cameo_md_get_member_ref_props(s, md, constructor), IS(v.name, ".ctor"),
                             same_bytes(v.signature, no_arguments))
                           .parent;
    CHECK(cameo_md_find_member_ref(s, md, list, ".ctor", no_arguments), EQ(v, constructor));
    CHECK(cameo_md_enum_member_refs(s, md, list), v.count == 3, HAS(v, constructor));
    CHECK(cameo_md_enum_type_specs(s, md), HAS(v, list));
    // GENERICINST CLASS List`1, of one argument: CLASS Sample
    CHECK(cameo_md_get_type_spec_from_token(s, md, cameo_as_type_spec(list)),
          memcmp(v.data, "\x15\x12", 2) == 0, holds_bytes(v, "\x01\x12", 2));

    cameo_method_spec echo = {operand(s, 0x28, CAMEO_TOKEN_METHOD_SPEC)};
    CHECK(cameo_md_enum_method_specs(s, md, TOKEN("Sample.Echo")), ONLY(v, echo));
    CHECK(cameo_md_enum_method_specs(s, md, NIL), v.count > 1, HAS(v, echo));
    CHECK(cameo_md_get_method_spec_props(s, md, echo), EQ(v.generic_method, TOKEN("Sample.Echo")),
          same_bytes(v.signature, BYTES(0x0A, 1, 0x08)));

    cameo_signature_token locals = PUBLISHED(signature_token, "locals");
    CHECK(cameo_md_enum_signatures(s, md), HAS(v, locals));
    CHECK(cameo_md_get_sig_from_token(s, md, locals), memcmp(v.data, "\7\2", 2) == 0,
          v.data[v.size - 1] == CAMEO_ELEMENT_TYPE_I8);
    cameo_user_string literal = {operand(s, 0x72, CAMEO_TOKEN_STRING)};
    CHECK(cameo_md_enum_user_strings(s, md), v.count > MANY, HAS(v, literal));
    CHECK(cameo_md_get_user_string(s, md, literal), is_literal(v, "a\0b", 3));

    // void modopt(CallConvCdecl) ()
    uint32_t cdecl_type =
        cameo_token_row(type_ref(s, md, "System.Runtime.CompilerServices.CallConvCdecl")) << 2 | 1;
    cameo_bytes with_modifier = BYTES(0, 0, 0x20, 0x80 | cdecl_type >> 8, cdecl_type & 0xFF, 0x01);
    CHECK(cameo_md_get_native_call_conv_from_sig(s, md, with_modifier),
          v == CAMEO_PINVOKE_CALL_CONV_CDECL);
}

// Each kind of name and list, longer than a first buffer.
STEP(read_long_answers)
{
    cameo_metadata md = metadata_of(s, "&Sample");
    cameo_type_def wide = TYPE("Wide"), type = TYPE("LongType");
    CHECK(cameo_md_get_type_def_props(s, md, type),
          IS(v.name, GET(cameo_text_format(s, "%s`1", long_name(s, "Api.Type")))));
    cameo_generic_param t = GET(cameo_md_enum_generic_params(s, md, CAMEO_TOKEN(type))).items[0];
    CHECK(cameo_md_get_generic_param_props(s, md, t), IS(v.name, long_name(s, "T")));
    cameo_method_def method =
        GET(cameo_md_find_method(s, md, type, long_name(s, "Method"), NO_BYTES));
    CHECK(cameo_md_get_method_props(s, md, method), IS(v.name, long_name(s, "Method")));
    CHECK(cameo_md_get_member_props(s, md, CAMEO_TOKEN(method)),
          IS(v.name, long_name(s, "Method")));
    cameo_param_def param = GET(cameo_md_enum_params(s, md, method)).items[0];
    CHECK(cameo_md_get_param_props(s, md, param), IS(v.name, long_name(s, "param")));
    cameo_field_def field = GET(cameo_md_enum_fields(s, md, type)).items[0];
    CHECK(cameo_md_get_field_props(s, md, field), IS(v.name, long_name(s, "Field")));
    cameo_property_def property = GET(cameo_md_enum_properties(s, md, type)).items[0];
    CHECK(cameo_md_get_property_props(s, md, property), IS(v.name, long_name(s, "Property")));
    cameo_event_def changed = GET(cameo_md_enum_events(s, md, type)).items[0];
    CHECK(cameo_md_get_event_props(s, md, changed), IS(v.name, long_name(s, "Event")));
    cameo_pinvoke_props native = CHECK(cameo_md_get_pinvoke_map(s, md, TOKEN("Wide.Native")),
                                       IS(v.name, long_name(s, "entry")));
    CHECK(cameo_md_get_module_ref_props(s, md, native.library), strlen(v) == 258,
          strspn(v, "0") == 258);

    uintptr_t first = published("Wide.Field0");
    CHECK(cameo_md_enum_fields(s, md, wide), v.count == MANY, !ANY(v, it.value != first + at));
    CHECK(cameo_md_get_class_layout(s, md, wide), v.fields.count == MANY,
          !ANY(v.fields, it.field.value != first + at || it.offset != 4 * at));
    CHECK(cameo_md_enum_members(s, md, wide), v.count > 2 * MANY,
          EQ(v.items[v.count - 1], FIELD("Wide.Field199")));
    CHECK(cameo_md_enum_params(s, md, METHOD("Wide.Params")), v.count == MANY_PARAMS);
    CHECK(cameo_md_enum_method_impls(s, md, wide), v.count == MANY,
          !ANY(v, it.body.value != v.items[0].body.value + at ||
                      it.declaration.value != v.items[0].declaration.value + at));
}

STEP(read_cursors)
{
    cameo_metadata md = metadata_of(s, "&Sample");
    cameo_type_def_list all = GET(cameo_md_enum_type_defs(s, md));
    cameo_type_def type;
    void *cursor = NULL;
    uint32_t count = 0;
    MUST(cameo_raw_md_enum_type_defs(md, &cursor, &type, 1, &count));
    DOES(cameo_raw_md_count_enum(md, cursor, &count), count == all.count);
    DOES(cameo_raw_md_reset_enum(md, cursor, 7),
         cameo_succeeded(cameo_raw_md_enum_type_defs(md, &cursor, &type, 1, &count)),
         EQ(type, all.items[7]));

    // All that closing shows is that the memory is free: the next cursor gets it.
    void *next = NULL;
    cameo_raw_md_close_enum(md, cursor);
    MUST(cameo_raw_md_enum_type_defs(md, &next, &type, 1, &count));
    SHOWS("md_close_enum", next == cursor);
    cameo_raw_md_close_enum(md, next);

    cameo_assembly_ref ref;
    cursor = next = NULL;
    MUST(cameo_raw_md_enum_assembly_refs(md, &cursor, &ref, 1, &count));
    cameo_raw_md_close_assembly_enum(md, cursor);
    MUST(cameo_raw_md_enum_assembly_refs(md, &next, &ref, 1, &count));
    SHOWS("md_close_assembly_enum", next == cursor);
    cameo_raw_md_close_assembly_enum(md, next);
}

// A GUID that is passed by value, and not by pointer, works by luck on Windows only.
STEP(read_guids)
{
    cameo_module_id module = module_of(s, CLASS("Sample"));
    cameo_guid mvid = GET(cameo_guid_parse((const char *)published("mvid")));
    cameo_metadata md = CHECK(cameo_get_module_metadata(s, module), v.import != v.assembly_import,
                              IS(GET(cameo_md_get_scope_props(s, v)).name, "Api.dll"));
    CHECK(cameo_md_get_scope_props(s, md), IS(v.name, "Api.dll"), cameo_guid_equal(&v.mvid, &mvid));

    // Each byte counts: this differs from a real IID in the last.
    cameo_guid wrong = cameo_iid_metadata_assembly_import;
    wrong.data4[7] ^= 1;
    const cameo_guid *right = &cameo_iid_metadata_assembly_import;
    cameo_function_id add = FUNCTION("Sample.Add");
    cameo_method_def token;
    void *view = NULL;
    GIVES(cameo_raw_query_interface(md.import, &wrong, &view), CAMEO_E_NOINTERFACE);
    GIVES(cameo_raw_get_module_metadata(module, CAMEO_OPEN_READ, &wrong, &view),
          CAMEO_E_NOINTERFACE);
    GIVES(cameo_raw_get_token_and_metadata_from_function(add, &wrong, &view, &token),
          CAMEO_E_NOINTERFACE);
    DOES(cameo_raw_get_module_metadata(module, CAMEO_OPEN_READ, right, &view),
         view == md.assembly_import);
    MUST(cameo_scope_own(s, view));
    DOES(cameo_raw_get_token_and_metadata_from_function(add, right, &view, &token),
         view == md.assembly_import);
    MUST(cameo_scope_own(s, view));

    cameo_metadata core = metadata_of(s, "&String");
    cameo_type_ref object = cameo_as_type_ref(type_ref(s, md, "System.Object"));
    CHECK(cameo_md_resolve_type_ref(s, md, object), v.md.import == core.import,
          IS(GET(cameo_md_get_type_def_props(s, v.md, v.token)).name, "System.Object"));
}

STEP(read_manifest)
{
    cameo_metadata md = metadata_of(s, "&Sample"), core = metadata_of(s, "&String");
    cameo_assembly_def assembly =
        CHECK(cameo_md_get_assembly_from_scope(s, md), v.value == 0x20000001);
    CHECK(cameo_md_get_assembly_props(s, md, assembly), IS(v.name, "Api"), IS(v.culture, ""),
          v.major == 1, v.minor == 2, v.build == 3, v.revision == 4, v.hash_algorithm == 0x8004,
          v.public_key.size == 0);
    CHECK(cameo_md_get_assembly_props(s, core, assembly), IS(v.name, "System.Private.CoreLib"),
          v.flags & CAMEO_ASSEMBLY_PUBLIC_KEY, v.public_key.size == 160);
    CHECK(cameo_md_enum_assembly_refs(s, md), v.count == published("reference count"));
    cameo_assembly_ref console = cameo_as_assembly_ref(assembly_ref(s, md, "System.Console"));
    CHECK(cameo_md_get_assembly_ref_props(s, md, console), v.major == published("major"),
          v.flags == 0,
          same_bytes(v.public_key, BYTES(0xb0, 0x3f, 0x5f, 0x7f, 0x11, 0xd5, 0x0a, 0x3a)));

    cameo_exported_type uri =
        CHECK(cameo_md_find_exported_type_by_name(s, md, "System.Uri", NIL), v.value == 0x27000001);
    CHECK(cameo_md_enum_exported_types(s, md), HAS(v, uri));
    CHECK(cameo_md_get_exported_type_props(s, md, uri), IS(v.name, "System.Uri"),
          v.flags == CAMEO_TYPE_FORWARDER,
          cameo_token_table(v.implementation) == CAMEO_TOKEN_ASSEMBLY_REF);

    cameo_file_def file = CHECK(cameo_md_enum_files(s, md), v.count == 1).items[0];
    CHECK(cameo_md_get_file_props(s, md, file), IS(v.name, "Wide.cs"), v.hash.size == 20,
          v.flags == CAMEO_FILE_CONTAINS_NO_METADATA);
    const char *name = long_name(s, "resource");
    cameo_manifest_resource resource =
        CHECK(cameo_md_find_manifest_resource_by_name(s, md, name), v.value == 0x28000001);
    CHECK(cameo_md_enum_manifest_resources(s, md), ONLY(v, resource));
    CHECK(cameo_md_get_manifest_resource_props(s, md, resource), IS(v.name, name),
          EQ(v.implementation, file), v.flags == CAMEO_RESOURCE_PUBLIC);

    // The compiler asks for SkipVerification, with action 8, in an assembly that has unsafe code.
    cameo_permission_list sets =
        CHECK(cameo_md_enum_permission_sets(s, md, CAMEO_TOKEN(assembly), 0), v.count == 1);
    CHECK(cameo_md_enum_permission_sets(s, md, CAMEO_TOKEN(assembly), 2), v.count == 0);
    CHECK(cameo_md_get_permission_set_props(s, md, sets.items[0]), v.action == 8,
          holds_bytes(v.blob, "SkipVerification", 16));

    void *found = NULL;
    uint32_t count = 0;
    REFUSES(cameo_raw_md_find_assemblies_by_name(md, NULL, NULL, u"Api", &found, 1, &count));
}
