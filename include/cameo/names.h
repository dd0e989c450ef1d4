/// Names of classes, functions and tokens, as a C# programmer would write them:
///
///     System.Collections.Generic.Dictionary<int, string>.Enumerator
///     Shop.Cart.TryAdd<T>(T, byte[], out int)
///
/// Every name is valid UTF-8, belongs to the scope, and is all that the call leaves there. It comes
/// from the profiled program, so it may hold any character: escape it for wherever it goes, as
/// cameo_to_printable does for a terminal.
///
/// These calls read metadata. Make them in a callback or on a thread of your own, never in a signal
/// handler, and only while the id is alive: one from a collectible assembly or a dynamic method
/// dies with it. Nothing is cached, so keep the names that you need often.
#ifndef CAMEO_NAMES_H
#define CAMEO_NAMES_H

#include <cameo/scope.h>
#include <cameo/types.h>

/// The most bytes in a name, not counting its NUL. A longer one is cut, and ends in `...`.
#define CAMEO_NAME_MAX_SIZE 16384
/// How deep the parts of a name may nest. A deeper part is written `...`.
#define CAMEO_NAME_MAX_DEPTH 64

/// Names a class: `System.String`, `Shop.Cart.Line`, `System.Nullable<int>`, `byte[][,]`.
/// Where the runtime shares one instantiation among all reference types (`System.__Canon`), the
/// declared parameter stands for them: `System.Collections.Generic.List<T>`.
/// The runtime cannot describe the class id of a pointer: on its own that is
/// CAMEO_E_CLASSID_IS_COMPOSITE, and an array of pointers is `?*[]`.
CAMEO_MUST_USE cameo_string_result cameo_class_name(cameo_scope *s, cameo_class_id id);

/// Names a function, with the parameter types that tell overloads apart:
/// `Shop.Cart.Add(int, string)`. Generic arguments are as for cameo_class_name. A dynamic method or
/// a runtime stub has no class: `lambda_method1(System.Runtime.CompilerServices.Closure, int)`.
CAMEO_MUST_USE cameo_string_result cameo_function_name(cameo_scope *s, cameo_function_id id);

/// Names a token of `module`: a TypeDef, TypeRef, TypeSpec, MethodDef, MethodSpec, MemberRef,
/// FieldDef, Property or Event. Any other token, or a row that is not there, is CAMEO_E_INVALIDARG.
/// A generic parameter whose declaration the token does not lead to is written by position, as in
/// IL: `!0` for a type's, `!!0` for a method's.
CAMEO_MUST_USE cameo_string_result cameo_token_name(cameo_scope *s, cameo_module_id module,
                                                    cameo_token token);

#endif
