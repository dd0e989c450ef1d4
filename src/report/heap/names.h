// Spells the types and fields of a heap as the programmer wrote them. The caller frees each result.
#ifndef CAMEO_REPORT_HEAP_NAMES_H
#define CAMEO_REPORT_HEAP_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/// NULL unless the compiler made the type.
///
///   App.<>c__DisplayClass2_0                   closure in App
///   App.<Items>d__3                            state machine of App.Items
///   ....AsyncStateMachineBox<App.<Load>d__4>   async App.Load
char *heap_name_generated_type(const char *raw);

/// With no namespaces: List<Order>.
char *heap_name_short_type(const char *name);

/// A field, or a path that ends with one: `App.<Items>k__BackingField` reads `App.Items`.
char *heap_name_field(const char *raw);

/// Whether a type, or a member with its type, is from outside .NET's own libraries.
bool heap_name_is_own(const char *raw);

/// The C# keyword for the `length` bytes at `name`, such as "System.Int32" or "int32"; or NULL.
const char *heap_name_keyword(const char *name, size_t length);

#endif
