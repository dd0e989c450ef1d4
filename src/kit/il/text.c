// Lists a method for people to read. Calls the list, metadata, and the names of tokens.
#include "kit/base/call.h"
#include "kit/il/il.h"
#include "util/utf8.h"

#include <cameo/metadata.h>
#include <cameo/names.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    cameo_il *il;
    char *text; // null once memory has run out
    size_t length, capacity;
} listing;

CAMEO_PRINTF(2, 3) static void add(listing *l, const char *format, ...)
{
    while (l->text) {
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(l->text + l->length, l->capacity - l->length, format, arguments);
        va_end(arguments);
        if (length >= 0 && (size_t)length < l->capacity - l->length) {
            l->length += (size_t)length;
            return;
        }
        l->capacity = 2 * l->capacity + (size_t)length;
        char *larger = length < 0 ? NULL : cameo_scope_alloc(l->il->scope, l->capacity);
        l->text = larger ? memcpy(larger, l->text, l->length) : NULL;
    }
}

// Strings and names are the program's, and must not reach a terminal as control codes.
static void add_escaped(listing *l, const char *text, size_t size)
{
    for (size_t length; size > 0; text += length, size -= length) {
        uint32_t c;
        length = utf8_decode(text, size, &c);
        if (utf8_is_unsafe(c))
            add(l, "\\u%04x", c == UTF8_MALFORMED ? 0xFFFD : (unsigned)c);
        else
            add(l, c == '"' || c == '\\' ? "\\%.*s" : "%.*s", (int)length, text);
    }
}

static void add_token(listing *l, cameo_token token)
{
    cameo_il *il = l->il;
    if (cameo_token_table(token) == CAMEO_TOKEN_STRING) {
        cameo_literal_result literal =
            cameo_md_get_user_string(il->scope, il->method.md, cameo_as_user_string(token));
        if (cameo_succeeded(literal.hr)) {
            add(l, " \"");
            add_escaped(l, literal.value.text, literal.value.size);
            add(l, "\"");
            return;
        }
    }
    cameo_string_result name = cameo_token_name(il->scope, il->method.module, token);
    add(l, " ");
    if (cameo_succeeded(name.hr))
        add_escaped(l, name.value, strlen(name.value));
    else
        add(l, "0x%08" PRIx32, token.value);
}

static void add_place(listing *l, const char *before, cameo_il_instruction *place)
{
    if (cameo__il_holds(l->il, place))
        add(l, "%sL%" PRIu32, before, il_node_of(place)->index);
    else
        add(l, "%s?", before);
}

static void add_operand(listing *l, const cameo_il_instruction *i)
{
    il_operand operand = il_operand_of(i->opcode);
    if (operand >= OPERAND_METHOD) {
        add_token(l, i->token);
    } else if (operand == OPERAND_SWITCH) {
        for (size_t n = 0; i->targets && i->targets[n]; n++)
            add_place(l, n ? ", " : " ", i->targets[n]);
    } else if (operand == OPERAND_BRANCH8 || operand == OPERAND_BRANCH32) {
        add_place(l, " ", i->target);
    } else if (operand == OPERAND_REAL32) {
        add(l, " %.9g", (double)i->real32);
    } else if (operand == OPERAND_REAL64) {
        add(l, " %.17g", i->real64);
    } else if (operand != OPERAND_NONE) {
        add(l, " %" PRId64, i->integer);
    }
}

static void add_instruction(listing *l, cameo_il_instruction *i)
{
    if (i->opcode == CAMEO_IL_LABEL) {
        if (!i->previous || i->previous->opcode != CAMEO_IL_LABEL)
            add(l, "L%" PRIu32 ":\n", il_node_of(i)->index);
        return;
    }
    if (i->original_offset == CAMEO_IL_NO_OFFSET)
        add(l, "  new      ");
    else
        add(l, "  IL_%04" PRIx32 "  ", i->original_offset);
    add(l, "%s", cameo_il_opcode_name(i->opcode));
    add_operand(l, i);
    add(l, "\n");
}

static void add_clause(listing *l, const cameo_il_clause *c)
{
    add_place(l, "try ", c->try_start);
    add_place(l, " to ", c->try_end);
    if (c->kind == CAMEO_IL_CLAUSE_CATCH) {
        add(l, " catch");
        add_token(l, c->catch_type);
    } else if (c->kind == CAMEO_IL_CLAUSE_FILTER) {
        add_place(l, " filter ", c->filter_start);
    } else {
        add(l, c->kind == CAMEO_IL_CLAUSE_FINALLY ? " finally" : " fault");
    }
    add_place(l, " handler ", c->handler_start);
    add_place(l, " to ", c->handler_end);
    add(l, "\n");
}

cameo_string_result cameo_il_to_text(cameo_il *il)
{
    listing l = {.il = il, .capacity = 1024};
    l.text = cameo_scope_alloc(il->scope, l.capacity);
    // A label is named after the number of the instruction that follows it.
    uint32_t count = 0;
    for (cameo_il_instruction *i = il->first; i; i = i->next) {
        il_node_of(i)->index = count;
        count += i->opcode != CAMEO_IL_LABEL;
    }
    for (cameo_il_instruction *i = il->first; i; i = i->next)
        add_instruction(&l, i);
    for (const cameo_il_clause *c = il->first_clause; c; c = c->next)
        add_clause(&l, c);
    if (!l.text)
        return (cameo_string_result){cameo__track(il->scope, __func__, CAMEO_E_OUTOFMEMORY), ""};
    return (cameo_string_result){CAMEO_OK, l.length ? l.text : ""};
}
