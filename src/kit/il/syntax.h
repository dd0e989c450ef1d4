// Reads types and members written as ILAsm writes them. Calls the list, and a resolver for names.
// Each function fails the method, saying where in the text, and returns false.
#ifndef KIT_IL_SYNTAX_H
#define KIT_IL_SYNTAX_H

#include "kit/il/lexer.h"

#include <cameo/signature.h>

// The token of type `name`, which is nested in `outer` unless that is nil.
typedef cameo_token (*il_resolver)(cameo_il *il, const il_assembly_name *assembly,
                                   cameo_token outer, const char *name);

typedef struct {
    cameo_signature signature;
    cameo_signature_type owner;
    const char *name;
    cameo_signature type_arguments; // of a generic method; else the count is zero
} il_member;

// Where only a token is needed, a name may go without `class` or `valuetype`. It reads as a class.
bool cameo__il_parse_type(cameo_il *il, il_resolver resolve, const char *text, bool bare_name_ok,
                          cameo_signature_type *type);
bool cameo__il_parse_method(cameo_il *il, il_resolver resolve, const char *text, il_member *method);
bool cameo__il_parse_field(cameo_il *il, il_resolver resolve, const char *text, il_member *field);
bool cameo__il_parse_call_site(cameo_il *il, il_resolver resolve, const char *text,
                               cameo_signature *signature);

#endif
