/// Strings, types, methods and fields for new IL, named as ILAsm and ILDasm spell them:
///
///   type       int32[]      class [System.Runtime]System.Exception      valuetype Shop.Cart/Line
///              class [System.Collections]System.Collections.Generic.List`1<!!0>
///   method     void [System.Console]System.Console::WriteLine(string)
///              instance string [System.Runtime]System.Object::ToString()
///              !!0[] [System.Runtime]System.Array::Empty<int32>()
///   field      int32 Shop.Cart::count
///   call site  unmanaged cdecl int32(native int)
///
/// A name with no [assembly] is looked up in the method's own module, and must be there. One in
/// another assembly is not looked up until the method is compiled or run. docs/kit/il.md has the
/// grammar. Text is UTF-8, and is not kept.
///
/// These add rows to the module's metadata, reusing equal ones; the rows stay even if the edit is
/// abandoned, which the program cannot observe. They fail as the edits of cameo/il.h do, returning
/// a nil token. A token is valid in any method of the same module.
#ifndef CAMEO_IL_IMPORT_H
#define CAMEO_IL_IMPORT_H

#include <cameo/il.h>

/// The most bytes in the text of a type, member or call site. Types nest in it as deep as in a
/// signature.
#define CAMEO_IL_MAX_TEXT_SIZE 65536

/// Emits an instruction whose operand is given as text: a method for `call`, a field for `ldfld`,
/// a type for `box`, a call site for `calli`, the string itself for `ldstr`, and so on. `ldtoken`
/// takes a type, or "method ..." or "field ...".
cameo_il_instruction *cameo_il_emit_text(cameo_il *il, cameo_il_opcode opcode, const char *operand);

/// Emits a call to a C function, whose arguments are on the stack. `signature` is like
/// "int32(native int, float64)", with numbers and pointers only. The function runs as a P/Invoke
/// does: the GC does not wait for it, and most cameo_ calls are refused inside it.
void cameo_il_emit_native_call(cameo_il *il, void (*function)(void), const char *signature);

/// Adds a local as cameo_il_add_local_blob does, and returns its index.
uint32_t cameo_il_add_local(cameo_il *il, const char *type);

// The tokens alone: for a clause, to change an operand in place, or to use many times.

/// The token of a string literal, for `ldstr`.
cameo_token cameo_il_import_string(cameo_il *il, const char *text);

/// A TypeDef, TypeRef or TypeSpec.
cameo_token cameo_il_import_type(cameo_il *il, const char *type);

/// A MethodDef, MemberRef or MethodSpec.
cameo_token cameo_il_import_method(cameo_il *il, const char *method);

/// A FieldDef or MemberRef.
cameo_token cameo_il_import_field(cameo_il *il, const char *field);

/// The token of a signature, for `calli`.
cameo_token cameo_il_import_call_site(cameo_il *il, const char *signature);

#endif
