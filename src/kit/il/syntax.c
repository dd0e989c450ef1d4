// Parses the text of types, methods, fields and call sites, as in docs/kit/il.md. Calls the lexer.
#include "kit/il/syntax.h"

#include "kit/names/builtins.h"

#include <string.h>

typedef struct {
    il_lexer lexer;
    il_resolver resolve;
    int depth;
} parser;

static const struct {
    const char *keyword;
    uint8_t element;
} primitives[] = {
    {"void", CAMEO_ELEMENT_TYPE_VOID},
    {"bool", CAMEO_ELEMENT_TYPE_BOOLEAN},
    {"char", CAMEO_ELEMENT_TYPE_CHAR},
    {"int8", CAMEO_ELEMENT_TYPE_I1},
    {"int16", CAMEO_ELEMENT_TYPE_I2},
    {"int32", CAMEO_ELEMENT_TYPE_I4},
    {"int64", CAMEO_ELEMENT_TYPE_I8},
    {"uint8", CAMEO_ELEMENT_TYPE_U1},
    {"uint16", CAMEO_ELEMENT_TYPE_U2},
    {"uint32", CAMEO_ELEMENT_TYPE_U4},
    {"uint64", CAMEO_ELEMENT_TYPE_U8},
    {"float32", CAMEO_ELEMENT_TYPE_R4},
    {"float64", CAMEO_ELEMENT_TYPE_R8},
    {"native int", CAMEO_ELEMENT_TYPE_I},
    {"native uint", CAMEO_ELEMENT_TYPE_U},
    {"string", CAMEO_ELEMENT_TYPE_STRING},
    {"object", CAMEO_ELEMENT_TYPE_OBJECT},
    {"typedref", CAMEO_ELEMENT_TYPE_TYPEDBYREF},
    {"unsigned int8", CAMEO_ELEMENT_TYPE_U1},
    {"unsigned int16", CAMEO_ELEMENT_TYPE_U2},
    {"unsigned int32", CAMEO_ELEMENT_TYPE_U4},
    {"unsigned int64", CAMEO_ELEMENT_TYPE_U8},
    {"native unsigned int", CAMEO_ELEMENT_TYPE_U},
};

enum {
    PRIMITIVE_COUNT = sizeof primitives / sizeof *primitives,
    MAX_RANK = 32
};

static bool take(parser *p, const char *words)
{
    return cameo__il_lex_accept(&p->lexer, words);
}

static bool require(parser *p, const char *words)
{
    return cameo__il_lex_require(&p->lexer, words);
}

static bool parse_type(parser *p, bool bare_name_ok, cameo_signature_type *type);

// Reads `[assembly]Outer/Inner` into the type's token, and returns the last name.
static const char *parse_name(parser *p, cameo_signature_type *type)
{
    il_assembly_name assembly = {0};
    if (take(p, "[") && !cameo__il_lex_assembly(&p->lexer, &assembly))
        return NULL;
    const char *name;
    do {
        name = cameo__il_lex_name(&p->lexer);
        if (name)
            type->token = p->resolve(p->lexer.il, &assembly, type->token, name);
    } while (take(p, "/"));
    return il_ok(p->lexer.il) ? name : NULL;
}

// One or more types with commas between them, and then `closer`.
static bool parse_list(parser *p, const char *closer, cameo_signature_type_list *list)
{
    cameo_signature_type *types = NULL;
    uint32_t capacity = 0;
    do {
        if (list->count == capacity) {
            capacity = capacity ? 2 * capacity : 4;
            cameo_signature_type *larger = cameo__il_alloc(p->lexer.il, capacity, sizeof *types);
            if (!larger)
                return false;
            list->items = types =
                types ? memcpy(larger, types, list->count * sizeof *types) : larger;
        }
        if (!types || !parse_type(p, false, &types[list->count++]))
            return false;
    } while (take(p, ","));
    return require(p, closer);
}

// Makes `type` the inner type of a new one.
static bool enclose(parser *p, cameo_element_type element, cameo_signature_type *type)
{
    cameo_signature_type *inner = cameo__il_alloc(p->lexer.il, 1, sizeof *inner);
    if (inner) {
        *inner = *type;
        *type = (cameo_signature_type){.element = element, .inner = inner};
    }
    return inner != NULL;
}

static bool parse_named_type(parser *p, cameo_element_type element, cameo_signature_type *type)
{
    type->element = element;
    const char *name = parse_name(p, type);
    if (!name)
        return false;
    if (take(p, "<"))
        return enclose(p, CAMEO_ELEMENT_TYPE_GENERICINST, type) &&
               parse_list(p, ">", &type->arguments);
    // A signature that spelled one of these out would match no method's.
    for (int i = 0; i < PRIMITIVE_COUNT; i++) {
        if (strcmp(name, cameo__builtin_types[primitives[i].element].name) == 0)
            *type = (cameo_signature_type){.element = primitives[i].element};
    }
    return true;
}

static bool parse_base_type(parser *p, cameo_signature_type *type)
{
    for (int i = 0; i < PRIMITIVE_COUNT; i++) {
        if (take(p, primitives[i].keyword)) {
            type->element = primitives[i].element;
            return true;
        }
    }
    if (take(p, "class"))
        return parse_named_type(p, CAMEO_ELEMENT_TYPE_CLASS, type);
    if (take(p, "valuetype"))
        return parse_named_type(p, CAMEO_ELEMENT_TYPE_VALUETYPE, type);
    if (take(p, "!")) {
        type->element = take(p, "!") ? CAMEO_ELEMENT_TYPE_MVAR : CAMEO_ELEMENT_TYPE_VAR;
        return cameo__il_lex_number(&p->lexer, UINT16_MAX, &type->index);
    }
    return cameo__il_lex_expected(&p->lexer,
                                  "a type (int32, string, class NAME, valuetype NAME ...)");
}

// An array's bracket, rather than the one before an assembly's name.
static bool at_array_bracket(const parser *p)
{
    parser ahead = *p;
    return take(&ahead, "[") && (take(&ahead, "]") || take(&ahead, ",") || take(&ahead, "0..."));
}

// Every dimension starts at zero, as in the signatures that C# writes.
static bool parse_array(parser *p, cameo_signature_type *type)
{
    static const int32_t zeros[MAX_RANK];
    if (take(p, "]"))
        return enclose(p, CAMEO_ELEMENT_TYPE_SZARRAY, type);
    cameo_array_shape *shape = cameo__il_alloc(p->lexer.il, 1, sizeof *shape);
    if (!shape || !enclose(p, CAMEO_ELEMENT_TYPE_ARRAY, type))
        return false;
    do {
        take(p, "0...");
    } while (++shape->rank < MAX_RANK && take(p, ","));
    shape->lower_bounds = (cameo_i32_list){zeros, shape->rank};
    type->shape = shape;
    return require(p, "]");
}

static bool parse_modifier(parser *p, cameo_element_type element, cameo_signature_type *type)
{
    return enclose(p, element, type) && require(p, "(") && parse_name(p, type) && require(p, ")");
}

// False if there is none, and on failure.
static bool parse_suffix(parser *p, cameo_signature_type *type)
{
    if (at_array_bracket(p))
        return require(p, "[") && parse_array(p, type);
    if (take(p, "&"))
        return enclose(p, CAMEO_ELEMENT_TYPE_BYREF, type);
    if (take(p, "*"))
        return enclose(p, CAMEO_ELEMENT_TYPE_PTR, type);
    if (take(p, "pinned"))
        return enclose(p, CAMEO_ELEMENT_TYPE_PINNED, type);
    if (take(p, "modreq"))
        return parse_modifier(p, CAMEO_ELEMENT_TYPE_CMOD_REQD, type);
    return take(p, "modopt") && parse_modifier(p, CAMEO_ELEMENT_TYPE_CMOD_OPT, type);
}

static bool at_keyword(const parser *p)
{
    parser ahead = *p;
    for (int i = 0; i < PRIMITIVE_COUNT; i++) {
        if (take(&ahead, primitives[i].keyword))
            return true;
    }
    return take(&ahead, "class") || take(&ahead, "valuetype") || take(&ahead, "!");
}

static bool parse_type(parser *p, bool bare_name_ok, cameo_signature_type *type)
{
    *type = (cameo_signature_type){0};
    if (bare_name_ok && !at_keyword(p)) {
        type->element = CAMEO_ELEMENT_TYPE_CLASS;
        if (parse_name(p, type) && (cameo__il_lex_peek(&p->lexer) == '<' || at_array_bracket(p)))
            cameo__il_lex_expected(&p->lexer, "class or valuetype before the name that ends");
        return il_ok(p->lexer.il);
    }
    if (++p->depth > CAMEO_SIGNATURE_MAX_DEPTH)
        return cameo__il_fail(p->lexer.il, CAMEO_E_LIMIT, "types nest more than %d deep",
                              CAMEO_SIGNATURE_MAX_DEPTH);
    for (bool more = parse_base_type(p, type); more;)
        more = parse_suffix(p, type);
    p->depth--;
    return il_ok(p->lexer.il);
}

static uint8_t parse_convention(parser *p)
{
    uint8_t flags = take(p, "instance") ? CAMEO_CALLCONV_HASTHIS : 0;
    if (flags && take(p, "explicit"))
        flags |= CAMEO_CALLCONV_EXPLICITTHIS;
    if (!take(p, "unmanaged"))
        return flags;
    if (take(p, "cdecl"))
        return flags | CAMEO_CALLCONV_C;
    if (take(p, "stdcall"))
        return flags | CAMEO_CALLCONV_STDCALL;
    if (take(p, "thiscall"))
        return flags | CAMEO_CALLCONV_THISCALL;
    return flags | CAMEO_CALLCONV_UNMANAGED;
}

static bool parse_parameters(parser *p, cameo_signature *signature)
{
    return require(p, "(") && (take(p, ")") || parse_list(p, ")", &signature->types));
}

// `type owner::name`
static bool parse_member(parser *p, uint8_t convention, il_member *member)
{
    *member = (il_member){.signature.convention = convention,
                          .type_arguments.convention = CAMEO_CALLCONV_GENERICINST};
    if (parse_type(p, false, &member->signature.type) && parse_type(p, true, &member->owner) &&
        require(p, "::"))
        member->name = cameo__il_lex_name(&p->lexer);
    return member->name != NULL;
}

static bool start(parser *p, cameo_il *il, il_resolver resolve, const char *text)
{
    *p = (parser){.resolve = resolve};
    return cameo__il_lex_start(&p->lexer, il, text);
}

static bool finish(parser *p)
{
    return !cameo__il_lex_peek(&p->lexer) || cameo__il_lex_expected(&p->lexer, "nothing more");
}

bool cameo__il_parse_type(cameo_il *il, il_resolver resolve, const char *text, bool bare_name_ok,
                          cameo_signature_type *type)
{
    parser p;
    return start(&p, il, resolve, text) && parse_type(&p, bare_name_ok, type) && finish(&p);
}

bool cameo__il_parse_method(cameo_il *il, il_resolver resolve, const char *text, il_member *method)
{
    parser p;
    if (!start(&p, il, resolve, text) || !parse_member(&p, parse_convention(&p), method))
        return false;
    cameo_signature *arguments = &method->type_arguments;
    if (take(&p, "<") && parse_list(&p, ">", &arguments->types)) {
        method->signature.convention |= CAMEO_CALLCONV_GENERIC;
        method->signature.generic_count = (uint32_t)arguments->types.count;
    }
    return parse_parameters(&p, &method->signature) && finish(&p);
}

bool cameo__il_parse_field(cameo_il *il, il_resolver resolve, const char *text, il_member *field)
{
    parser p;
    return start(&p, il, resolve, text) && parse_member(&p, CAMEO_CALLCONV_FIELD, field) &&
           finish(&p);
}

bool cameo__il_parse_call_site(cameo_il *il, il_resolver resolve, const char *text,
                               cameo_signature *signature)
{
    parser p;
    if (!start(&p, il, resolve, text))
        return false;
    *signature = (cameo_signature){.convention = parse_convention(&p)};
    return parse_type(&p, false, &signature->type) && parse_parameters(&p, signature) && finish(&p);
}
