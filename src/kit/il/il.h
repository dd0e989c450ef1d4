// The inside of a cameo_il, shared by this folder. The list, decoder, checker and encoder know
// nothing of the runtime: what they need from metadata they ask of an il_tokens.
#ifndef KIT_IL_IL_H
#define KIT_IL_IL_H

#include "kit/il/opcodes.h"

// The layout of a method body, ECMA-335 II.25.4.
enum {
    HEADER_FORMAT_MASK = 3,
    HEADER_TINY = 2,
    HEADER_FAT = 3,
    HEADER_MORE_SECTIONS = 0x08,
    HEADER_INIT_LOCALS = 0x10,
    FAT_HEADER_SIZE = 12,
    TINY_MAX_CODE_SIZE = 63,
    TINY_MAX_STACK = 8,
    SECTION_CLAUSES = 0x01,
    SECTION_FAT = 0x40,
    SECTION_HEADER_SIZE = 4,
    SMALL_CLAUSE_SIZE = 12,
    FAT_CLAUSE_SIZE = 24,
    TWO_BYTE_LEAD = 0xFE,
    TWO_BYTE_BASE = 0x100
};

// What a call does to the stack.
typedef struct {
    uint32_t parameters; // without an implicit `this`
    bool implicit_this;
    bool returns_value;
} il_call_shape;

typedef struct {
    bool (*exists)(cameo_il *il, cameo_token token);
    // False if `token` is not a method or a call site.
    bool (*call_shape)(cameo_il *il, cameo_token token, il_call_shape *shape);
    // The token of the old and the added locals together.
    cameo_token (*define_locals)(cameo_il *il);
} il_tokens;

typedef struct il_block il_block;

typedef struct il_node {
    cameo_il_instruction instruction; // first, so that one pointer serves for both
    const cameo_il *owner;
    bool placed;
    // Filled by the checker and the encoder, afresh each time.
    cameo_il_opcode form; // the opcode to write
    uint32_t index;       // instructions before this one, labels aside
    uint32_t offset;
    int32_t depth;         // of the stack on arrival; -1 until a path reaches it
    const il_block *block; // the innermost one around it
    struct il_node *next_to_visit;
} il_node;

typedef struct il_local {
    cameo_bytes type;
    struct il_local *next;
} il_local;

struct cameo_il {
    cameo_scope *scope;
    const il_tokens *tokens;
    cameo_il_method method;
    cameo_emitter emitter;   // opened on first use
    cameo_bytes return_type; // part of the signature
    bool runtime_async;
    bool imported; // rows were added that the runtime has yet to be notified of

    cameo_il_instruction *first, *last;
    cameo_il_instruction *cursor; // what the next instruction follows; null at the start
    cameo_il_clause *first_clause, *last_clause;

    cameo_token locals_token;
    il_local *first_added_local, *last_added_local;
    bool init_locals;

    cameo_hr status;
    char error[256];
    il_node spare_node; // what failed edits return
    cameo_il_clause spare_clause;
};

static inline il_node *il_node_of(cameo_il_instruction *instruction)
{
    return (il_node *)instruction;
}

static inline bool il_ok(const cameo_il *il)
{
    return !cameo_failed(il->status);
}

// failure.c

// Remembers the first failure. Returns false, for the caller to pass on.
bool cameo__il_fail(cameo_il *il, cameo_hr status, const char *format, ...) CAMEO_PRINTF(3, 4);

// Fails with CAMEO_E_INVALIDPROGRAM, saying where `instruction` is.
bool cameo__il_reject(cameo_il *il, const cameo_il_instruction *instruction, const char *problem);

// Whether the method has no failure, after `status`. If that is one, records that `step` failed.
bool cameo__il_check_status(cameo_il *il, cameo_hr status, const char *step);

// Zeroed memory from the scope, or null and a failure.
void *cameo__il_alloc(cameo_il *il, size_t count, size_t size);

// list.c

// An empty method, or null.
cameo_il *cameo__il_new(cameo_scope *s, const il_tokens *tokens);

// Links any instruction in at the cursor, with a zero operand.
cameo_il_instruction *cameo__il_insert(cameo_il *il, cameo_il_opcode opcode);

// Whether `instruction` is in this method's list.
bool cameo__il_holds(const cameo_il *il, cameo_il_instruction *instruction);

// Adds a local that is written before it is read, and so need not start at zero. Keeps `type`.
uint32_t cameo__il_add_scratch_local(cameo_il *il, cameo_bytes type);

// decode.c

// Fills an empty method's list, clauses, `locals_token` and `init_locals`.
bool cameo__il_decode_body(cameo_il *il, cameo_bytes body);

#endif
