// Rewrites the other ways to spell a type, of C# and of reflection, as a snapshot spells them.
//
//   global::App.Box<int?>                 App.Box<Nullable<int>>
//   (int, string)                         ValueTuple<int, string>
//   Dictionary`2+Entry[[K, a],[V, b]][]   Dictionary<K,V>+Entry[]
//   App.Order, App, Version=1.0           App.Order
//   List<…>                               List<>
#ifndef CAMEO_REPORT_HEAP_TYPE_SPELLING_H
#define CAMEO_REPORT_HEAP_TYPE_SPELLING_H

#include <stdbool.h>

/// A `?` is dropped unless it `marks_values`, since on a class it makes no other type. The caller
/// frees the result.
char *heap_respell_type(const char *text, bool marks_values);

#endif
