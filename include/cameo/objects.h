/// Reading managed objects: strings, arrays, boxes, and fields by name.
///
///     cameo_value message = CAMEO_TRY(cameo_object_read_field(s, exception, "_message"));
///     const char *text = CAMEO_TRY(cameo_object_read_string(s, message.object));
///
/// An object id is an address, and the garbage collector moves objects. Read one only inside the
/// callback or hook that gave it to you. The same goes for every id and pointer read from it.
/// A null object is CAMEO_E_POINTER; an object of the wrong kind is CAMEO_E_WRONG_TYPE.
#ifndef CAMEO_OBJECTS_H
#define CAMEO_OBJECTS_H

#include <cameo/scope.h>
#include <cameo/types.h>

/// The type of a field or an array's element, reduced to what reading it takes.
typedef struct cameo_value_type {
    /// CAMEO_ELEMENT_TYPE_...: BOOLEAN to R8, I or U for a number (an enum gives its underlying
    /// type), PTR for any pointer, OBJECT for any reference, VALUETYPE for a struct.
    cameo_element_type element;
    cameo_class_id class_id; ///< A struct's class. For a generic one it may be the shared form.
} cameo_value_type;

/// What a field, element or box held when it was read. Members that do not apply are zero.
typedef struct cameo_value {
    cameo_value_type type;
    const void *address;    ///< Where it lies in the object. May be unaligned.
    int64_t integer;        ///< A bool, char, integer or pointer. Cast it back for a `ulong`.
    double real;            ///< A float or double.
    cameo_object_id object; ///< A reference; zero for null.
} cameo_value;

/// Where an instance field lies. It holds for as long as the class that it was found in is loaded.
typedef struct cameo_field {
    cameo_value_type type;
    uint32_t offset; ///< From the object id; in a struct, from the struct's address.
} cameo_field;

/// An array's shape, and its elements in place, the last dimension varying fastest.
typedef struct cameo_array {
    cameo_value_type element_type;
    size_t element_size;
    size_t count; ///< Over all dimensions.
    const void *data;
    cameo_u32_list lengths; ///< One for each dimension.
    cameo_i32_list lower_bounds;
} cameo_array;

CAMEO_RESULT(cameo_value);
CAMEO_RESULT(cameo_field);
CAMEO_RESULT(cameo_array);

/// Copies a string, whole, into UTF-8 that belongs to the scope. A lone surrogate becomes U+FFFD.
/// A C string ends at the first NUL: use cameo_object_read_utf16 if there may be one inside.
CAMEO_MUST_USE cameo_string_result cameo_object_read_string(cameo_scope *s, cameo_object_id string);

/// Finds a string's UTF-16 characters, without copying them.
CAMEO_MUST_USE cameo_utf16_result cameo_object_read_utf16(cameo_scope *s, cameo_object_id string);

/// Describes an array of any rank and element type, without copying it. The scope owns the lists.
CAMEO_MUST_USE cameo_array_result cameo_object_read_array(cameo_scope *s, cameo_object_id array);

/// Reads element `index`, counted from 0 over all dimensions. Past the end is CAMEO_E_INVALIDARG.
CAMEO_MUST_USE cameo_value_result cameo_array_read_element(const cameo_array *array, size_t index);

/// Reads the number, enum or struct inside a box.
CAMEO_MUST_USE cameo_value_result cameo_object_read_box(cameo_scope *s, cameo_object_id box);

/// Reads an instance field of an object or a box. `path` is a name, as for cameo_class_find_field,
/// or several joined by dots, which lead through structs and references: `"_origin.X"`. Fails as
/// cameo_class_find_field does, and with CAMEO_E_POINTER at a null on the way.
CAMEO_MUST_USE cameo_value_result cameo_object_read_field(cameo_scope *s, cameo_object_id object,
                                                          const char *path);

/// As cameo_object_read_field, starting from a struct or a reference that was read before.
CAMEO_MUST_USE cameo_value_result cameo_value_read_field(cameo_scope *s, cameo_value value,
                                                         const char *path);

/// Finds an instance field, of any accessibility, in a class or the nearest base that has it.
/// An auto-property's name finds its backing field. Fails with CAMEO_E_MISSINGFIELD if there is
/// none. A struct or enum from a third assembly, neither the class's own nor the core library, is
/// searched for among the loaded modules: none may be unloading meanwhile, and two assemblies of
/// its name are CAMEO_E_CANNOTRESOLVETYPEREF. A generic struct made of more than 256 types is
/// CAMEO_E_LIMIT.
///
/// A field that is a struct, or an enum from a third assembly, is CAMEO_E_UNSUPPORTED_CALL_SEQUENCE
/// in a garbage collection, runtime_suspend_* or exception_unwind_* callback, in
/// exception_catcher_enter, and from .NET 10 in a hook. Find it beforehand, as in
/// class_load_finished, and read it there with cameo_field_read.
CAMEO_MUST_USE cameo_field_result cameo_class_find_field(cameo_scope *s, cameo_class_id class_id,
                                                         const char *name);

/// Reads a field found earlier, with no call to the runtime and no check. `base` is the address of
/// an instance of the field's class: an object id's value, or a struct's `address`.
cameo_value cameo_field_read(cameo_field field, uintptr_t base);

#endif
