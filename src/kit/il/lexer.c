// Reads the words, names and numbers of ILAsm's syntax. Uses no <ctype.h>: the locale is the
// program's.
#include "kit/il/lexer.h"

#include <cameo/il_import.h>
#include <string.h>

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool is_name_character(char c)
{
    return c && !is_space(c) && !strchr("<>()[],&*/:=!", c);
}

static const char *after_space(const char *text)
{
    while (is_space(*text))
        text++;
    return text;
}

bool cameo__il_lex_start(il_lexer *l, cameo_il *il, const char *text)
{
    *l = (il_lexer){.il = il, .text = text, .at = text};
    if (!text)
        return cameo__il_fail(il, CAMEO_E_INVALIDARG, "the text to import is null");
    if (strlen(text) > CAMEO_IL_MAX_TEXT_SIZE)
        return cameo__il_fail(il, CAMEO_E_LIMIT, "the text to import is longer than %d bytes",
                              CAMEO_IL_MAX_TEXT_SIZE);
    return il_ok(il);
}

bool cameo__il_lex_expected(il_lexer *l, const char *what)
{
    return cameo__il_fail(l->il, CAMEO_E_INVALIDARG, "expected %s at column %zu of \"%s\"", what,
                          (size_t)(after_space(l->at) - l->text) + 1, l->text);
}

char cameo__il_lex_peek(il_lexer *l)
{
    l->at = after_space(l->at);
    return *(il_ok(l->il) ? l->at : "");
}

bool cameo__il_lex_accept(il_lexer *l, const char *words)
{
    const char *at = after_space(l->at);
    for (; *words; words++) {
        if (*words == ' ' ? !is_space(*at) : *at != *words)
            return false;
        at = *words == ' ' ? after_space(at) : at + 1;
    }
    if (!il_ok(l->il) || (is_name_character(at[-1]) && is_name_character(*at)))
        return false;
    l->at = at;
    return true;
}

bool cameo__il_lex_require(il_lexer *l, const char *words)
{
    return cameo__il_lex_accept(l, words) || cameo__il_lex_expected(l, words);
}

bool cameo__il_lex_number(il_lexer *l, uint32_t limit, uint32_t *number)
{
    const char *start = after_space(l->at);
    const char *at = start;
    uint64_t value = 0;
    for (; *at >= '0' && *at <= '9' && value <= limit; at++)
        value = value * 10 + (uint64_t)(*at - '0');
    if (at == start || value > limit)
        return cameo__il_lex_expected(l, at == start ? "a number" : "a smaller number");
    l->at = at;
    *number = (uint32_t)value;
    return il_ok(l->il);
}

const char *cameo__il_lex_name(il_lexer *l)
{
    const char *start = after_space(l->at);
    const char *end = start;
    bool quoted = false;
    size_t size = 0;
    for (; quoted ? *end : is_name_character(*end); end++) {
        quoted ^= *end == '\'';
        size += *end != '\'';
    }
    if (quoted || size == 0) {
        cameo__il_lex_expected(l, quoted ? "a name whose quote is closed" : "a name");
        return NULL;
    }
    char *name = cameo__il_alloc(l->il, size + 1, 1);
    for (char *out = name; out && start < end; start++) {
        if (*start != '\'')
            *out++ = *start;
    }
    l->at = end;
    return name;
}

static bool version(il_lexer *l, il_assembly_name *assembly)
{
    for (int part = 0; part < 4; part++) {
        uint32_t number = 0;
        if (!cameo__il_lex_number(l, UINT16_MAX, &number))
            return false;
        assembly->version[part] = (uint16_t)number;
        if (*l->at != '.' || part == 3)
            break;
        l->at++;
    }
    return true;
}

static bool key_token(il_lexer *l, il_assembly_name *assembly)
{
    assembly->has_key_token = !cameo__il_lex_accept(l, "null");
    if (!assembly->has_key_token)
        return true;
    l->at = after_space(l->at);
    if (strspn(l->at, "0123456789abcdefABCDEF") != 2 * sizeof assembly->key_token)
        return cameo__il_lex_expected(l, "16 hexadecimal digits");
    for (size_t n = 0; n < 2 * sizeof assembly->key_token; n++, l->at++) {
        int digit = *l->at <= '9' ? *l->at - '0' : (*l->at | ('a' - 'A')) - 'a' + 10;
        assembly->key_token[n / 2] = (uint8_t)(assembly->key_token[n / 2] << 4 | digit);
    }
    return true;
}

static bool assembly_property(il_lexer *l, il_assembly_name *assembly)
{
    if (cameo__il_lex_accept(l, "Version"))
        return cameo__il_lex_require(l, "=") && version(l, assembly);
    if (cameo__il_lex_accept(l, "PublicKeyToken"))
        return cameo__il_lex_require(l, "=") && key_token(l, assembly);
    if (cameo__il_lex_accept(l, "Culture"))
        return cameo__il_lex_require(l, "=") && cameo__il_lex_require(l, "neutral");
    return cameo__il_lex_expected(l, "Version, Culture or PublicKeyToken");
}

bool cameo__il_lex_assembly(il_lexer *l, il_assembly_name *assembly)
{
    assembly->name = cameo__il_lex_name(l);
    while (cameo__il_lex_accept(l, ","))
        assembly_property(l, assembly);
    return cameo__il_lex_require(l, "]");
}
