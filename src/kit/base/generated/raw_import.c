// Calls through the runtime's vtable.
// Generated from spec/import.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

void cameo_raw_md_close_enum(cameo_metadata md, void *cursor)
{
    typedef void CAMEO_CALL vtable_entry(void *, void *);
    if (!md.import)
        return;
    CAMEO__SLOT(md.import, 3, vtable_entry)(md.import, cursor);
}

cameo_hr cameo_raw_md_count_enum(cameo_metadata md, void *cursor, uint32_t *count)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 4, vtable_entry)(md.import, cursor, count);
}

cameo_hr cameo_raw_md_reset_enum(cameo_metadata md, void *cursor, uint32_t position)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, uint32_t);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 5, vtable_entry)(md.import, cursor, position);
}

cameo_hr cameo_raw_md_enum_type_defs(cameo_metadata md, void **cursor, cameo_type_def *types,
                                     uint32_t types_capacity, uint32_t *types_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 6, vtable_entry)(md.import, cursor, types, types_capacity,
                                                   types_length);
}

cameo_hr cameo_raw_md_enum_interface_impls(cameo_metadata md, void **cursor, cameo_type_def type,
                                           cameo_interface_impl *impls, uint32_t impls_capacity,
                                           uint32_t *impls_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def,
                                             cameo_interface_impl *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 7, vtable_entry)(md.import, cursor, type, impls, impls_capacity,
                                                   impls_length);
}

cameo_hr cameo_raw_md_enum_type_refs(cameo_metadata md, void **cursor, cameo_type_ref *types,
                                     uint32_t types_capacity, uint32_t *types_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_ref *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 8, vtable_entry)(md.import, cursor, types, types_capacity,
                                                   types_length);
}

cameo_hr cameo_raw_md_find_type_def_by_name(cameo_metadata md, const cameo_char16 *name,
                                            cameo_token enclosing, cameo_type_def *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, cameo_token,
                                             cameo_type_def *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 9, vtable_entry)(md.import, name, enclosing, type);
}

cameo_hr cameo_raw_md_get_scope_props(cameo_metadata md, cameo_char16 *name, uint32_t name_capacity,
                                      uint32_t *name_length, cameo_guid *mvid)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_char16 *, uint32_t, uint32_t *,
                                             cameo_guid *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 10, vtable_entry)(md.import, name, name_capacity, name_length,
                                                    mvid);
}

cameo_hr cameo_raw_md_get_module_from_scope(cameo_metadata md, cameo_module_def *module)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_def *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 11, vtable_entry)(md.import, module);
}

cameo_hr cameo_raw_md_get_type_def_props(cameo_metadata md, cameo_type_def type, cameo_char16 *name,
                                         uint32_t name_capacity, uint32_t *name_length,
                                         uint32_t *flags, cameo_token *extends)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, cameo_char16 *, uint32_t,
                                             uint32_t *, uint32_t *, cameo_token *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 12, vtable_entry)(md.import, type, name, name_capacity,
                                                    name_length, flags, extends);
}

cameo_hr cameo_raw_md_get_interface_impl_props(cameo_metadata md, cameo_interface_impl impl,
                                               cameo_type_def *type, cameo_token *implemented)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_interface_impl, cameo_type_def *,
                                             cameo_token *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 13, vtable_entry)(md.import, impl, type, implemented);
}

cameo_hr cameo_raw_md_get_type_ref_props(cameo_metadata md, cameo_type_ref type, cameo_token *scope,
                                         cameo_char16 *name, uint32_t name_capacity,
                                         uint32_t *name_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_ref, cameo_token *, cameo_char16 *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 14, vtable_entry)(md.import, type, scope, name, name_capacity,
                                                    name_length);
}

cameo_hr cameo_raw_md_resolve_type_ref(cameo_metadata md, cameo_type_ref type,
                                       const cameo_guid *iid, void **object,
                                       cameo_type_def *definition)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_ref, const cameo_guid *, void **,
                                             cameo_type_def *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 15, vtable_entry)(md.import, type, iid, object, definition);
}

cameo_hr cameo_raw_md_enum_members(cameo_metadata md, void **cursor, cameo_type_def type,
                                   cameo_token *members, uint32_t members_capacity,
                                   uint32_t *members_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, cameo_token *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 16, vtable_entry)(md.import, cursor, type, members,
                                                    members_capacity, members_length);
}

cameo_hr cameo_raw_md_enum_members_with_name(cameo_metadata md, void **cursor, cameo_type_def type,
                                             const cameo_char16 *name, cameo_token *members,
                                             uint32_t members_capacity, uint32_t *members_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, const cameo_char16 *,
                                             cameo_token *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 17, vtable_entry)(md.import, cursor, type, name, members,
                                                    members_capacity, members_length);
}

cameo_hr cameo_raw_md_enum_methods(cameo_metadata md, void **cursor, cameo_type_def type,
                                   cameo_method_def *methods, uint32_t methods_capacity,
                                   uint32_t *methods_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, cameo_method_def *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 18, vtable_entry)(md.import, cursor, type, methods,
                                                    methods_capacity, methods_length);
}

cameo_hr cameo_raw_md_enum_methods_with_name(cameo_metadata md, void **cursor, cameo_type_def type,
                                             const cameo_char16 *name, cameo_method_def *methods,
                                             uint32_t methods_capacity, uint32_t *methods_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, const cameo_char16 *,
                                             cameo_method_def *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 19, vtable_entry)(md.import, cursor, type, name, methods,
                                                    methods_capacity, methods_length);
}

cameo_hr cameo_raw_md_enum_fields(cameo_metadata md, void **cursor, cameo_type_def type,
                                  cameo_field_def *fields, uint32_t fields_capacity,
                                  uint32_t *fields_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, cameo_field_def *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 20, vtable_entry)(md.import, cursor, type, fields,
                                                    fields_capacity, fields_length);
}

cameo_hr cameo_raw_md_enum_fields_with_name(cameo_metadata md, void **cursor, cameo_type_def type,
                                            const cameo_char16 *name, cameo_field_def *fields,
                                            uint32_t fields_capacity, uint32_t *fields_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, const cameo_char16 *,
                                             cameo_field_def *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 21, vtable_entry)(md.import, cursor, type, name, fields,
                                                    fields_capacity, fields_length);
}

cameo_hr cameo_raw_md_enum_params(cameo_metadata md, void **cursor, cameo_method_def method,
                                  cameo_param_def *params, uint32_t params_capacity,
                                  uint32_t *params_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_method_def, cameo_param_def *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 22, vtable_entry)(md.import, cursor, method, params,
                                                    params_capacity, params_length);
}

cameo_hr cameo_raw_md_enum_member_refs(cameo_metadata md, void **cursor, cameo_token parent,
                                       cameo_member_ref *members, uint32_t members_capacity,
                                       uint32_t *members_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_token, cameo_member_ref *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 23, vtable_entry)(md.import, cursor, parent, members,
                                                    members_capacity, members_length);
}

cameo_hr cameo_raw_md_enum_method_impls(cameo_metadata md, void **cursor, cameo_type_def type,
                                        cameo_token *bodies, cameo_token *declarations,
                                        uint32_t capacity, uint32_t *count)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, cameo_token *,
                                             cameo_token *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 24, vtable_entry)(md.import, cursor, type, bodies, declarations,
                                                    capacity, count);
}

cameo_hr cameo_raw_md_enum_permission_sets(cameo_metadata md, void **cursor, cameo_token owner,
                                           uint32_t action, cameo_permission *sets,
                                           uint32_t sets_capacity, uint32_t *sets_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_token, uint32_t,
                                             cameo_permission *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 25, vtable_entry)(md.import, cursor, owner, action, sets,
                                                    sets_capacity, sets_length);
}

cameo_hr cameo_raw_md_find_member(cameo_metadata md, cameo_type_def type, const cameo_char16 *name,
                                  const uint8_t *signature, uint32_t signature_size,
                                  cameo_token *member)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, const cameo_char16 *,
                                             const uint8_t *, uint32_t, cameo_token *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 26, vtable_entry)(md.import, type, name, signature,
                                                    signature_size, member);
}

cameo_hr cameo_raw_md_find_method(cameo_metadata md, cameo_type_def type, const cameo_char16 *name,
                                  const uint8_t *signature, uint32_t signature_size,
                                  cameo_method_def *method)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, const cameo_char16 *,
                                             const uint8_t *, uint32_t, cameo_method_def *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 27, vtable_entry)(md.import, type, name, signature,
                                                    signature_size, method);
}

cameo_hr cameo_raw_md_find_field(cameo_metadata md, cameo_type_def type, const cameo_char16 *name,
                                 const uint8_t *signature, uint32_t signature_size,
                                 cameo_field_def *field)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, const cameo_char16 *,
                                             const uint8_t *, uint32_t, cameo_field_def *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 28, vtable_entry)(md.import, type, name, signature,
                                                    signature_size, field);
}

cameo_hr cameo_raw_md_find_member_ref(cameo_metadata md, cameo_token parent,
                                      const cameo_char16 *name, const uint8_t *signature,
                                      uint32_t signature_size, cameo_member_ref *member)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const cameo_char16 *,
                                             const uint8_t *, uint32_t, cameo_member_ref *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 29, vtable_entry)(md.import, parent, name, signature,
                                                    signature_size, member);
}

cameo_hr cameo_raw_md_get_method_props(cameo_metadata md, cameo_method_def method,
                                       cameo_type_def *type, cameo_char16 *name,
                                       uint32_t name_capacity, uint32_t *name_length,
                                       uint32_t *flags, const uint8_t **signature,
                                       uint32_t *signature_size, uint32_t *rva,
                                       uint32_t *impl_flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_def, cameo_type_def *,
                                             cameo_char16 *, uint32_t, uint32_t *, uint32_t *,
                                             const uint8_t **, uint32_t *, uint32_t *, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 30, vtable_entry)(md.import, method, type, name, name_capacity,
                                                    name_length, flags, signature, signature_size,
                                                    rva, impl_flags);
}

cameo_hr cameo_raw_md_get_member_ref_props(cameo_metadata md, cameo_member_ref member,
                                           cameo_token *parent, cameo_char16 *name,
                                           uint32_t name_capacity, uint32_t *name_length,
                                           const uint8_t **signature, uint32_t *signature_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_member_ref, cameo_token *,
                                             cameo_char16 *, uint32_t, uint32_t *, const uint8_t **,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 31, vtable_entry)(md.import, member, parent, name, name_capacity,
                                                    name_length, signature, signature_size);
}

cameo_hr cameo_raw_md_enum_properties(cameo_metadata md, void **cursor, cameo_type_def type,
                                      cameo_property_def *properties, uint32_t properties_capacity,
                                      uint32_t *properties_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, cameo_property_def *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 32, vtable_entry)(md.import, cursor, type, properties,
                                                    properties_capacity, properties_length);
}

cameo_hr cameo_raw_md_enum_events(cameo_metadata md, void **cursor, cameo_type_def type,
                                  cameo_event_def *events, uint32_t events_capacity,
                                  uint32_t *events_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_def, cameo_event_def *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 33, vtable_entry)(md.import, cursor, type, events,
                                                    events_capacity, events_length);
}

cameo_hr cameo_raw_md_get_event_props(cameo_metadata md, cameo_event_def event,
                                      cameo_type_def *type, cameo_char16 *name,
                                      uint32_t name_capacity, uint32_t *name_length,
                                      uint32_t *flags, cameo_token *handler_type,
                                      cameo_method_def *add, cameo_method_def *remove,
                                      cameo_method_def *raise, cameo_method_def *others,
                                      uint32_t others_capacity, uint32_t *others_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_event_def, cameo_type_def *, cameo_char16 *, uint32_t, uint32_t *, uint32_t *,
        cameo_token *, cameo_method_def *, cameo_method_def *, cameo_method_def *,
        cameo_method_def *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 34, vtable_entry)(md.import, event, type, name, name_capacity,
                                                    name_length, flags, handler_type, add, remove,
                                                    raise, others, others_capacity, others_length);
}

cameo_hr cameo_raw_md_enum_method_semantics(cameo_metadata md, void **cursor,
                                            cameo_method_def method, cameo_token *owners,
                                            uint32_t owners_capacity, uint32_t *owners_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_method_def, cameo_token *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 35, vtable_entry)(md.import, cursor, method, owners,
                                                    owners_capacity, owners_length);
}

cameo_hr cameo_raw_md_get_method_semantics(cameo_metadata md, cameo_method_def method,
                                           cameo_token owner, uint32_t *semantics)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_def, cameo_token, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 36, vtable_entry)(md.import, method, owner, semantics);
}

cameo_hr cameo_raw_md_get_class_layout(cameo_metadata md, cameo_type_def type, uint32_t *packing,
                                       cameo_field_offset *fields, uint32_t fields_capacity,
                                       uint32_t *fields_length, uint32_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_type_def, uint32_t *, cameo_field_offset *, uint32_t, uint32_t *, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 37, vtable_entry)(md.import, type, packing, fields,
                                                    fields_capacity, fields_length, size);
}

cameo_hr cameo_raw_md_get_field_marshal(cameo_metadata md, cameo_token owner,
                                        const uint8_t **native_type, uint32_t *native_type_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const uint8_t **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 38, vtable_entry)(md.import, owner, native_type,
                                                    native_type_size);
}

cameo_hr cameo_raw_md_get_rva(cameo_metadata md, cameo_token member, uint32_t *rva,
                              uint32_t *impl_flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, uint32_t *, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 39, vtable_entry)(md.import, member, rva, impl_flags);
}

cameo_hr cameo_raw_md_get_permission_set_props(cameo_metadata md, cameo_permission set,
                                               uint32_t *action, const uint8_t **blob,
                                               uint32_t *blob_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_permission, uint32_t *, const uint8_t **,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 40, vtable_entry)(md.import, set, action, blob, blob_size);
}

cameo_hr cameo_raw_md_get_sig_from_token(cameo_metadata md, cameo_signature_token token,
                                         const uint8_t **signature, uint32_t *signature_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_signature_token, const uint8_t **,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 41, vtable_entry)(md.import, token, signature, signature_size);
}

cameo_hr cameo_raw_md_get_module_ref_props(cameo_metadata md, cameo_module_ref module,
                                           cameo_char16 *name, uint32_t name_capacity,
                                           uint32_t *name_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_ref, cameo_char16 *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 42, vtable_entry)(md.import, module, name, name_capacity,
                                                    name_length);
}

cameo_hr cameo_raw_md_enum_module_refs(cameo_metadata md, void **cursor, cameo_module_ref *modules,
                                       uint32_t modules_capacity, uint32_t *modules_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_module_ref *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 43, vtable_entry)(md.import, cursor, modules, modules_capacity,
                                                    modules_length);
}

cameo_hr cameo_raw_md_get_type_spec_from_token(cameo_metadata md, cameo_type_spec type,
                                               const uint8_t **signature, uint32_t *signature_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_spec, const uint8_t **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 44, vtable_entry)(md.import, type, signature, signature_size);
}

cameo_hr cameo_raw_md_get_name_from_token(cameo_metadata md, cameo_token token, const char **name)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const char **);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 45, vtable_entry)(md.import, token, name);
}

cameo_hr cameo_raw_md_enum_unresolved_methods(cameo_metadata md, void **cursor,
                                              cameo_token *methods, uint32_t methods_capacity,
                                              uint32_t *methods_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_token *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 46, vtable_entry)(md.import, cursor, methods, methods_capacity,
                                                    methods_length);
}

cameo_hr cameo_raw_md_get_user_string(cameo_metadata md, cameo_user_string token,
                                      cameo_char16 *text, uint32_t text_capacity,
                                      uint32_t *text_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_user_string, cameo_char16 *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 47, vtable_entry)(md.import, token, text, text_capacity,
                                                    text_length);
}

cameo_hr cameo_raw_md_get_pinvoke_map(cameo_metadata md, cameo_token method, uint32_t *flags,
                                      cameo_char16 *name, uint32_t name_capacity,
                                      uint32_t *name_length, cameo_module_ref *library)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, uint32_t *, cameo_char16 *,
                                             uint32_t, uint32_t *, cameo_module_ref *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 48, vtable_entry)(md.import, method, flags, name, name_capacity,
                                                    name_length, library);
}

cameo_hr cameo_raw_md_enum_signatures(cameo_metadata md, void **cursor,
                                      cameo_signature_token *signatures,
                                      uint32_t signatures_capacity, uint32_t *signatures_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_signature_token *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 49, vtable_entry)(md.import, cursor, signatures,
                                                    signatures_capacity, signatures_length);
}

cameo_hr cameo_raw_md_enum_type_specs(cameo_metadata md, void **cursor, cameo_type_spec *types,
                                      uint32_t types_capacity, uint32_t *types_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_type_spec *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 50, vtable_entry)(md.import, cursor, types, types_capacity,
                                                    types_length);
}

cameo_hr cameo_raw_md_enum_user_strings(cameo_metadata md, void **cursor,
                                        cameo_user_string *strings, uint32_t strings_capacity,
                                        uint32_t *strings_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_user_string *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 51, vtable_entry)(md.import, cursor, strings, strings_capacity,
                                                    strings_length);
}

cameo_hr cameo_raw_md_get_param_for_method_index(cameo_metadata md, cameo_method_def method,
                                                 uint32_t position, cameo_param_def *param)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_def, uint32_t, cameo_param_def *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 52, vtable_entry)(md.import, method, position, param);
}

cameo_hr cameo_raw_md_enum_custom_attributes(cameo_metadata md, void **cursor, cameo_token owner,
                                             cameo_token constructor,
                                             cameo_custom_attribute *attributes,
                                             uint32_t attributes_capacity,
                                             uint32_t *attributes_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_token, cameo_token,
                                             cameo_custom_attribute *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 53, vtable_entry)(
        md.import, cursor, owner, constructor, attributes, attributes_capacity, attributes_length);
}

cameo_hr cameo_raw_md_get_custom_attribute_props(cameo_metadata md,
                                                 cameo_custom_attribute attribute,
                                                 cameo_token *owner, cameo_token *constructor,
                                                 const uint8_t **blob, uint32_t *blob_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_custom_attribute, cameo_token *,
                                             cameo_token *, const uint8_t **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 54, vtable_entry)(md.import, attribute, owner, constructor, blob,
                                                    blob_size);
}

cameo_hr cameo_raw_md_find_type_ref(cameo_metadata md, cameo_token scope, const cameo_char16 *name,
                                    cameo_type_ref *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const cameo_char16 *,
                                             cameo_type_ref *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 55, vtable_entry)(md.import, scope, name, type);
}

cameo_hr cameo_raw_md_get_member_props(cameo_metadata md, cameo_token member, cameo_type_def *type,
                                       cameo_char16 *name, uint32_t name_capacity,
                                       uint32_t *name_length, uint32_t *flags,
                                       const uint8_t **signature, uint32_t *signature_size,
                                       uint32_t *rva, uint32_t *impl_flags,
                                       cameo_element_type *constant_type, const void **constant,
                                       uint32_t *constant_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, cameo_type_def *, cameo_char16 *,
                                             uint32_t, uint32_t *, uint32_t *, const uint8_t **,
                                             uint32_t *, uint32_t *, uint32_t *,
                                             cameo_element_type *, const void **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 56, vtable_entry)(
        md.import, member, type, name, name_capacity, name_length, flags, signature, signature_size,
        rva, impl_flags, constant_type, constant, constant_length);
}

cameo_hr cameo_raw_md_get_field_props(cameo_metadata md, cameo_field_def field,
                                      cameo_type_def *type, cameo_char16 *name,
                                      uint32_t name_capacity, uint32_t *name_length,
                                      uint32_t *flags, const uint8_t **signature,
                                      uint32_t *signature_size, cameo_element_type *constant_type,
                                      const void **constant, uint32_t *constant_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_field_def, cameo_type_def *, cameo_char16 *, uint32_t, uint32_t *, uint32_t *,
        const uint8_t **, uint32_t *, cameo_element_type *, const void **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 57, vtable_entry)(md.import, field, type, name, name_capacity,
                                                    name_length, flags, signature, signature_size,
                                                    constant_type, constant, constant_length);
}

cameo_hr cameo_raw_md_get_property_props(
    cameo_metadata md, cameo_property_def property, cameo_type_def *type, cameo_char16 *name,
    uint32_t name_capacity, uint32_t *name_length, uint32_t *flags, const uint8_t **signature,
    uint32_t *signature_size, cameo_element_type *constant_type, const void **constant,
    uint32_t *constant_length, cameo_method_def *setter, cameo_method_def *getter,
    cameo_method_def *others, uint32_t others_capacity, uint32_t *others_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_property_def, cameo_type_def *, cameo_char16 *, uint32_t, uint32_t *,
        uint32_t *, const uint8_t **, uint32_t *, cameo_element_type *, const void **, uint32_t *,
        cameo_method_def *, cameo_method_def *, cameo_method_def *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 58, vtable_entry)(
        md.import, property, type, name, name_capacity, name_length, flags, signature,
        signature_size, constant_type, constant, constant_length, setter, getter, others,
        others_capacity, others_length);
}

cameo_hr cameo_raw_md_get_param_props(cameo_metadata md, cameo_param_def param,
                                      cameo_method_def *method, uint32_t *position,
                                      cameo_char16 *name, uint32_t name_capacity,
                                      uint32_t *name_length, uint32_t *flags,
                                      cameo_element_type *constant_type, const void **constant,
                                      uint32_t *constant_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_param_def, cameo_method_def *, uint32_t *, cameo_char16 *, uint32_t,
        uint32_t *, uint32_t *, cameo_element_type *, const void **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 59, vtable_entry)(md.import, param, method, position, name,
                                                    name_capacity, name_length, flags,
                                                    constant_type, constant, constant_length);
}

cameo_hr cameo_raw_md_get_custom_attribute_by_name(cameo_metadata md, cameo_token owner,
                                                   const cameo_char16 *name, const uint8_t **blob,
                                                   uint32_t *blob_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const cameo_char16 *,
                                             const uint8_t **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 60, vtable_entry)(md.import, owner, name, blob, blob_size);
}

cameo_bool32 cameo_raw_md_is_valid_token(cameo_metadata md, cameo_token token)
{
    typedef cameo_bool32 CAMEO_CALL vtable_entry(void *, cameo_token);
    if (!md.import)
        return 0;
    return CAMEO__SLOT(md.import, 61, vtable_entry)(md.import, token);
}

cameo_hr cameo_raw_md_get_nested_class_props(cameo_metadata md, cameo_type_def type,
                                             cameo_type_def *enclosing)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, cameo_type_def *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 62, vtable_entry)(md.import, type, enclosing);
}

cameo_hr cameo_raw_md_get_native_call_conv_from_sig(cameo_metadata md, const uint8_t *signature,
                                                    uint32_t signature_size, uint32_t *convention)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const uint8_t *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 63, vtable_entry)(md.import, signature, signature_size,
                                                    convention);
}

cameo_hr cameo_raw_md_is_global(cameo_metadata md, cameo_token token, cameo_bool32 *is_global)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, cameo_bool32 *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 64, vtable_entry)(md.import, token, is_global);
}

cameo_hr cameo_raw_md_enum_generic_params(cameo_metadata md, void **cursor, cameo_token owner,
                                          cameo_generic_param *params, uint32_t params_capacity,
                                          uint32_t *params_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_token, cameo_generic_param *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 65, vtable_entry)(md.import, cursor, owner, params,
                                                    params_capacity, params_length);
}

cameo_hr cameo_raw_md_get_generic_param_props(cameo_metadata md, cameo_generic_param param,
                                              uint32_t *position, uint32_t *flags,
                                              cameo_token *owner, void *reserved,
                                              cameo_char16 *name, uint32_t name_capacity,
                                              uint32_t *name_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_generic_param, uint32_t *, uint32_t *,
                                             cameo_token *, void *, cameo_char16 *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 66, vtable_entry)(md.import, param, position, flags, owner,
                                                    reserved, name, name_capacity, name_length);
}

cameo_hr cameo_raw_md_get_method_spec_props(cameo_metadata md, cameo_method_spec method,
                                            cameo_token *generic_method, const uint8_t **signature,
                                            uint32_t *signature_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_spec, cameo_token *,
                                             const uint8_t **, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 67, vtable_entry)(md.import, method, generic_method, signature,
                                                    signature_size);
}

cameo_hr cameo_raw_md_enum_generic_param_constraints(cameo_metadata md, void **cursor,
                                                     cameo_generic_param param,
                                                     cameo_generic_param_constraint *constraints,
                                                     uint32_t constraints_capacity,
                                                     uint32_t *constraints_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_generic_param,
                                             cameo_generic_param_constraint *, uint32_t,
                                             uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 68, vtable_entry)(md.import, cursor, param, constraints,
                                                    constraints_capacity, constraints_length);
}

cameo_hr cameo_raw_md_get_generic_param_constraint_props(cameo_metadata md,
                                                         cameo_generic_param_constraint constraint,
                                                         cameo_generic_param *param,
                                                         cameo_token *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_generic_param_constraint,
                                             cameo_generic_param *, cameo_token *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 69, vtable_entry)(md.import, constraint, param, type);
}

cameo_hr cameo_raw_md_get_pe_kind(cameo_metadata md, uint32_t *kind, uint32_t *machine)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t *, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 70, vtable_entry)(md.import, kind, machine);
}

cameo_hr cameo_raw_md_get_version_string(cameo_metadata md, cameo_char16 *version,
                                         uint32_t version_capacity, uint32_t *version_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_char16 *, uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 71, vtable_entry)(md.import, version, version_capacity,
                                                    version_length);
}

cameo_hr cameo_raw_md_enum_method_specs(cameo_metadata md, void **cursor,
                                        cameo_token generic_method, cameo_method_spec *methods,
                                        uint32_t methods_capacity, uint32_t *methods_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_token, cameo_method_spec *,
                                             uint32_t, uint32_t *);
    if (!md.import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.import, 72, vtable_entry)(md.import, cursor, generic_method, methods,
                                                    methods_capacity, methods_length);
}
