// Reads the words, names and numbers of ILAsm's syntax. Calls the list. Each function skips leading
// space, and once the method has failed, matches nothing.
#ifndef KIT_IL_LEXER_H
#define KIT_IL_LEXER_H

#include "kit/il/il.h"

// What stands in square brackets before a type's name.
typedef struct {
    const char *name; // null if there were no brackets
    uint16_t version[4];
    uint8_t key_token[8];
    bool has_key_token;
} il_assembly_name;

typedef struct {
    cameo_il *il;
    const char *text;
    const char *at;
} il_lexer;

bool cameo__il_lex_start(il_lexer *l, cameo_il *il, const char *text);

// Fails the method, saying what should have come next. Returns false.
bool cameo__il_lex_expected(il_lexer *l, const char *what);

// The next character, which stays unread.
char cameo__il_lex_peek(il_lexer *l);

// Takes `words` if they come next, whole. A space in them stands for any amount.
bool cameo__il_lex_accept(il_lexer *l, const char *words);

// The same, but failing if they do not.
bool cameo__il_lex_require(il_lexer *l, const char *words);

bool cameo__il_lex_number(il_lexer *l, uint32_t limit, uint32_t *number);

// A dotted name, without its quotes, in the scope. Null on failure.
const char *cameo__il_lex_name(il_lexer *l);

// What follows the opening square bracket, to the closing one.
bool cameo__il_lex_assembly(il_lexer *l, il_assembly_name *assembly);

#endif
