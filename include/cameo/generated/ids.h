/// Ids and tokens.
/// Generated from spec/types.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_IDS_H
#define CAMEO_GENERATED_IDS_H

#include <cameo/generated/constants.h>
#include <cameo/values.h>

/// AppDomainID. An application domain.
typedef struct cameo_app_domain_id {
    uintptr_t value;
} cameo_app_domain_id;
CAMEO_RESULT(cameo_app_domain_id);
CAMEO_LIST(cameo_app_domain_id);

/// AssemblyID. A loaded assembly.
typedef struct cameo_assembly_id {
    uintptr_t value;
} cameo_assembly_id;
CAMEO_RESULT(cameo_assembly_id);
CAMEO_LIST(cameo_assembly_id);

/// ModuleID. A loaded module.
typedef struct cameo_module_id {
    uintptr_t value;
} cameo_module_id;
CAMEO_RESULT(cameo_module_id);
CAMEO_LIST(cameo_module_id);

/// ClassID. A loaded type, with its type arguments.
typedef struct cameo_class_id {
    uintptr_t value;
} cameo_class_id;
CAMEO_RESULT(cameo_class_id);
CAMEO_LIST(cameo_class_id);

/// FunctionID. A loaded method, with its type arguments.
typedef struct cameo_function_id {
    uintptr_t value;
} cameo_function_id;
CAMEO_RESULT(cameo_function_id);
CAMEO_LIST(cameo_function_id);

/// ReJITID. One version of a method's IL; zero is the original.
typedef struct cameo_rejit_id {
    uintptr_t value;
} cameo_rejit_id;
CAMEO_RESULT(cameo_rejit_id);
CAMEO_LIST(cameo_rejit_id);

/// ThreadID. A managed thread.
typedef struct cameo_thread_id {
    uintptr_t value;
} cameo_thread_id;
CAMEO_RESULT(cameo_thread_id);
CAMEO_LIST(cameo_thread_id);

/// ContextID. A remoting context.
typedef struct cameo_context_id {
    uintptr_t value;
} cameo_context_id;
CAMEO_RESULT(cameo_context_id);
CAMEO_LIST(cameo_context_id);

/// ObjectID. An object's address, good until the next collection.
typedef struct cameo_object_id {
    uintptr_t value;
} cameo_object_id;
CAMEO_RESULT(cameo_object_id);
CAMEO_LIST(cameo_object_id);

/// GCHandleID. A GC handle of the program's.
typedef struct cameo_gc_handle_id {
    uintptr_t value;
} cameo_gc_handle_id;
CAMEO_RESULT(cameo_gc_handle_id);
CAMEO_LIST(cameo_gc_handle_id);

/// ObjectHandleID. A GC handle of the profiler's.
typedef struct cameo_object_handle {
    uintptr_t value;
} cameo_object_handle;
CAMEO_RESULT(cameo_object_handle);
CAMEO_LIST(cameo_object_handle);

/// COR_PRF_FRAME_INFO. A stack frame, good during the callback that gave it.
typedef struct cameo_frame_info {
    uintptr_t value;
} cameo_frame_info;
CAMEO_RESULT(cameo_frame_info);
CAMEO_LIST(cameo_frame_info);

/// COR_PRF_ELT_INFO. A hooked call, valid during the hook that gave it.
typedef struct cameo_elt_info {
    uintptr_t value;
} cameo_elt_info;
CAMEO_RESULT(cameo_elt_info);
CAMEO_LIST(cameo_elt_info);

/// EVENTPIPE_PROVIDER. An EventPipe provider.
typedef struct cameo_provider_id {
    uintptr_t value;
} cameo_provider_id;
CAMEO_RESULT(cameo_provider_id);
CAMEO_LIST(cameo_provider_id);

/// EVENTPIPE_EVENT. An EventPipe event that the profiler defined.
typedef struct cameo_event_id {
    uintptr_t value;
} cameo_event_id;
CAMEO_RESULT(cameo_event_id);
CAMEO_LIST(cameo_event_id);

/// EVENTPIPE_SESSION. An EventPipe session.
typedef struct cameo_session_id {
    uint64_t value;
} cameo_session_id;
CAMEO_RESULT(cameo_session_id);
CAMEO_LIST(cameo_session_id);

/// mdToken. A row of any table of a module's metadata.
typedef struct cameo_token {
    uint32_t value;
} cameo_token;
CAMEO_RESULT(cameo_token);
CAMEO_LIST(cameo_token);

/// mdModule. The module itself.
typedef struct cameo_module_def {
    uint32_t value;
} cameo_module_def;
CAMEO_RESULT(cameo_module_def);
CAMEO_LIST(cameo_module_def);

/// The token as a cameo_module_def; the nil one, if it points into another table.
static inline cameo_module_def cameo_as_module_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_MODULE;
    return (cameo_module_def){fits ? token.value : CAMEO_TOKEN_MODULE};
}

/// mdTypeRef. A reference to a type.
typedef struct cameo_type_ref {
    uint32_t value;
} cameo_type_ref;
CAMEO_RESULT(cameo_type_ref);
CAMEO_LIST(cameo_type_ref);

/// The token as a cameo_type_ref; the nil one, if it points into another table.
static inline cameo_type_ref cameo_as_type_ref(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_TYPE_REF;
    return (cameo_type_ref){fits ? token.value : CAMEO_TOKEN_TYPE_REF};
}

/// mdTypeDef. A type that the module defines.
typedef struct cameo_type_def {
    uint32_t value;
} cameo_type_def;
CAMEO_RESULT(cameo_type_def);
CAMEO_LIST(cameo_type_def);

/// The token as a cameo_type_def; the nil one, if it points into another table.
static inline cameo_type_def cameo_as_type_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_TYPE_DEF;
    return (cameo_type_def){fits ? token.value : CAMEO_TOKEN_TYPE_DEF};
}

/// mdFieldDef. A field that the module defines.
typedef struct cameo_field_def {
    uint32_t value;
} cameo_field_def;
CAMEO_RESULT(cameo_field_def);
CAMEO_LIST(cameo_field_def);

/// The token as a cameo_field_def; the nil one, if it points into another table.
static inline cameo_field_def cameo_as_field_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_FIELD_DEF;
    return (cameo_field_def){fits ? token.value : CAMEO_TOKEN_FIELD_DEF};
}

/// mdMethodDef. A method that the module defines.
typedef struct cameo_method_def {
    uint32_t value;
} cameo_method_def;
CAMEO_RESULT(cameo_method_def);
CAMEO_LIST(cameo_method_def);

/// The token as a cameo_method_def; the nil one, if it points into another table.
static inline cameo_method_def cameo_as_method_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_METHOD_DEF;
    return (cameo_method_def){fits ? token.value : CAMEO_TOKEN_METHOD_DEF};
}

/// mdParamDef. A parameter of a method.
typedef struct cameo_param_def {
    uint32_t value;
} cameo_param_def;
CAMEO_RESULT(cameo_param_def);
CAMEO_LIST(cameo_param_def);

/// The token as a cameo_param_def; the nil one, if it points into another table.
static inline cameo_param_def cameo_as_param_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_PARAM_DEF;
    return (cameo_param_def){fits ? token.value : CAMEO_TOKEN_PARAM_DEF};
}

/// mdInterfaceImpl. That a type implements an interface.
typedef struct cameo_interface_impl {
    uint32_t value;
} cameo_interface_impl;
CAMEO_RESULT(cameo_interface_impl);
CAMEO_LIST(cameo_interface_impl);

/// The token as a cameo_interface_impl; the nil one, if it points into another table.
static inline cameo_interface_impl cameo_as_interface_impl(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_INTERFACE_IMPL;
    return (cameo_interface_impl){fits ? token.value : CAMEO_TOKEN_INTERFACE_IMPL};
}

/// mdMemberRef. A reference to a method or field.
typedef struct cameo_member_ref {
    uint32_t value;
} cameo_member_ref;
CAMEO_RESULT(cameo_member_ref);
CAMEO_LIST(cameo_member_ref);

/// The token as a cameo_member_ref; the nil one, if it points into another table.
static inline cameo_member_ref cameo_as_member_ref(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_MEMBER_REF;
    return (cameo_member_ref){fits ? token.value : CAMEO_TOKEN_MEMBER_REF};
}

/// mdCustomAttribute. One use of an attribute.
typedef struct cameo_custom_attribute {
    uint32_t value;
} cameo_custom_attribute;
CAMEO_RESULT(cameo_custom_attribute);
CAMEO_LIST(cameo_custom_attribute);

/// The token as a cameo_custom_attribute; the nil one, if it points into another table.
static inline cameo_custom_attribute cameo_as_custom_attribute(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_CUSTOM_ATTRIBUTE;
    return (cameo_custom_attribute){fits ? token.value : CAMEO_TOKEN_CUSTOM_ATTRIBUTE};
}

/// mdPermission. A declarative security set.
typedef struct cameo_permission {
    uint32_t value;
} cameo_permission;
CAMEO_RESULT(cameo_permission);
CAMEO_LIST(cameo_permission);

/// The token as a cameo_permission; the nil one, if it points into another table.
static inline cameo_permission cameo_as_permission(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_PERMISSION;
    return (cameo_permission){fits ? token.value : CAMEO_TOKEN_PERMISSION};
}

/// mdSignature. A signature of locals, or of an indirect call.
typedef struct cameo_signature_token {
    uint32_t value;
} cameo_signature_token;
CAMEO_RESULT(cameo_signature_token);
CAMEO_LIST(cameo_signature_token);

/// The token as a cameo_signature_token; the nil one, if it points into another table.
static inline cameo_signature_token cameo_as_signature_token(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_SIGNATURE;
    return (cameo_signature_token){fits ? token.value : CAMEO_TOKEN_SIGNATURE};
}

/// mdEvent. A C# event.
typedef struct cameo_event_def {
    uint32_t value;
} cameo_event_def;
CAMEO_RESULT(cameo_event_def);
CAMEO_LIST(cameo_event_def);

/// The token as a cameo_event_def; the nil one, if it points into another table.
static inline cameo_event_def cameo_as_event_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_EVENT;
    return (cameo_event_def){fits ? token.value : CAMEO_TOKEN_EVENT};
}

/// mdProperty. A property.
typedef struct cameo_property_def {
    uint32_t value;
} cameo_property_def;
CAMEO_RESULT(cameo_property_def);
CAMEO_LIST(cameo_property_def);

/// The token as a cameo_property_def; the nil one, if it points into another table.
static inline cameo_property_def cameo_as_property_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_PROPERTY;
    return (cameo_property_def){fits ? token.value : CAMEO_TOKEN_PROPERTY};
}

/// mdModuleRef. A reference to a module or native library.
typedef struct cameo_module_ref {
    uint32_t value;
} cameo_module_ref;
CAMEO_RESULT(cameo_module_ref);
CAMEO_LIST(cameo_module_ref);

/// The token as a cameo_module_ref; the nil one, if it points into another table.
static inline cameo_module_ref cameo_as_module_ref(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_MODULE_REF;
    return (cameo_module_ref){fits ? token.value : CAMEO_TOKEN_MODULE_REF};
}

/// mdTypeSpec. A constructed type, such as List<int>.
typedef struct cameo_type_spec {
    uint32_t value;
} cameo_type_spec;
CAMEO_RESULT(cameo_type_spec);
CAMEO_LIST(cameo_type_spec);

/// The token as a cameo_type_spec; the nil one, if it points into another table.
static inline cameo_type_spec cameo_as_type_spec(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_TYPE_SPEC;
    return (cameo_type_spec){fits ? token.value : CAMEO_TOKEN_TYPE_SPEC};
}

/// mdAssembly. The assembly itself.
typedef struct cameo_assembly_def {
    uint32_t value;
} cameo_assembly_def;
CAMEO_RESULT(cameo_assembly_def);
CAMEO_LIST(cameo_assembly_def);

/// The token as a cameo_assembly_def; the nil one, if it points into another table.
static inline cameo_assembly_def cameo_as_assembly_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_ASSEMBLY;
    return (cameo_assembly_def){fits ? token.value : CAMEO_TOKEN_ASSEMBLY};
}

/// mdAssemblyRef. A reference to an assembly.
typedef struct cameo_assembly_ref {
    uint32_t value;
} cameo_assembly_ref;
CAMEO_RESULT(cameo_assembly_ref);
CAMEO_LIST(cameo_assembly_ref);

/// The token as a cameo_assembly_ref; the nil one, if it points into another table.
static inline cameo_assembly_ref cameo_as_assembly_ref(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_ASSEMBLY_REF;
    return (cameo_assembly_ref){fits ? token.value : CAMEO_TOKEN_ASSEMBLY_REF};
}

/// mdFile. Another file of the assembly.
typedef struct cameo_file_def {
    uint32_t value;
} cameo_file_def;
CAMEO_RESULT(cameo_file_def);
CAMEO_LIST(cameo_file_def);

/// The token as a cameo_file_def; the nil one, if it points into another table.
static inline cameo_file_def cameo_as_file_def(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_FILE;
    return (cameo_file_def){fits ? token.value : CAMEO_TOKEN_FILE};
}

/// mdExportedType. A type that is defined elsewhere and forwarded.
typedef struct cameo_exported_type {
    uint32_t value;
} cameo_exported_type;
CAMEO_RESULT(cameo_exported_type);
CAMEO_LIST(cameo_exported_type);

/// The token as a cameo_exported_type; the nil one, if it points into another table.
static inline cameo_exported_type cameo_as_exported_type(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_EXPORTED_TYPE;
    return (cameo_exported_type){fits ? token.value : CAMEO_TOKEN_EXPORTED_TYPE};
}

/// mdManifestResource. A resource.
typedef struct cameo_manifest_resource {
    uint32_t value;
} cameo_manifest_resource;
CAMEO_RESULT(cameo_manifest_resource);
CAMEO_LIST(cameo_manifest_resource);

/// The token as a cameo_manifest_resource; the nil one, if it points into another table.
static inline cameo_manifest_resource cameo_as_manifest_resource(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_MANIFEST_RESOURCE;
    return (cameo_manifest_resource){fits ? token.value : CAMEO_TOKEN_MANIFEST_RESOURCE};
}

/// mdGenericParam. A type parameter.
typedef struct cameo_generic_param {
    uint32_t value;
} cameo_generic_param;
CAMEO_RESULT(cameo_generic_param);
CAMEO_LIST(cameo_generic_param);

/// The token as a cameo_generic_param; the nil one, if it points into another table.
static inline cameo_generic_param cameo_as_generic_param(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_GENERIC_PARAM;
    return (cameo_generic_param){fits ? token.value : CAMEO_TOKEN_GENERIC_PARAM};
}

/// mdMethodSpec. A generic method with its type arguments.
typedef struct cameo_method_spec {
    uint32_t value;
} cameo_method_spec;
CAMEO_RESULT(cameo_method_spec);
CAMEO_LIST(cameo_method_spec);

/// The token as a cameo_method_spec; the nil one, if it points into another table.
static inline cameo_method_spec cameo_as_method_spec(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_METHOD_SPEC;
    return (cameo_method_spec){fits ? token.value : CAMEO_TOKEN_METHOD_SPEC};
}

/// mdGenericParamConstraint. A type that constrains a type parameter.
typedef struct cameo_generic_param_constraint {
    uint32_t value;
} cameo_generic_param_constraint;
CAMEO_RESULT(cameo_generic_param_constraint);
CAMEO_LIST(cameo_generic_param_constraint);

/// The token as a cameo_generic_param_constraint; the nil one, if it points into another table.
static inline cameo_generic_param_constraint cameo_as_generic_param_constraint(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_GENERIC_PARAM_CONSTRAINT;
    return (cameo_generic_param_constraint){fits ? token.value
                                                 : CAMEO_TOKEN_GENERIC_PARAM_CONSTRAINT};
}

/// mdString. A string literal.
typedef struct cameo_user_string {
    uint32_t value;
} cameo_user_string;
CAMEO_RESULT(cameo_user_string);
CAMEO_LIST(cameo_user_string);

/// The token as a cameo_user_string; the nil one, if it points into another table.
static inline cameo_user_string cameo_as_user_string(cameo_token token)
{
    bool fits = (token.value & 0xFF000000u) == CAMEO_TOKEN_STRING;
    return (cameo_user_string){fits ? token.value : CAMEO_TOKEN_STRING};
}

#endif
