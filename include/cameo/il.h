/// A method's IL as a list of instructions: read it, edit it, encode it. See docs/kit/il.md.
///
/// A cameo_il, and all that it points to, belongs to the scope that it was read in, and to one
/// thread at a time. Do not reset that scope to an earlier mark while editing.
///
/// Edits return no status. The first that fails is remembered, later ones change nothing, and
/// encoding reports it, so a method is rewritten whole or not at all. An edit that returns a
/// pointer never returns null.
#ifndef CAMEO_IL_H
#define CAMEO_IL_H

#include <cameo/handles.h>
#include <cameo/il_opcodes.h>
#include <cameo/scope.h>

/// Limits. Past one, reading or encoding fails with CAMEO_E_LIMIT.
#define CAMEO_IL_MAX_CODE_SIZE (16 * 1024 * 1024) ///< bytes of code
#define CAMEO_IL_MAX_LOCALS 0xFFFE
#define CAMEO_IL_MAX_CLAUSES 0xFFFF
#define CAMEO_IL_MAX_NESTING 1024 ///< try blocks and handlers, one inside another

/// The `original_offset` of what the compiler did not write.
#define CAMEO_IL_NO_OFFSET UINT32_MAX

/// A method being read or edited.
typedef struct cameo_il cameo_il;

/// An instruction or a label. The opcode and operand may be changed in place; the links may not.
/// A prefix (`constrained.`, `tail.`, `volatile.` ...) is an entry of its own.
typedef struct cameo_il_instruction cameo_il_instruction;
struct cameo_il_instruction {
    cameo_il_instruction *next, *previous; ///< null at the ends
    cameo_il_opcode opcode;
    uint32_t original_offset; ///< where the compiler put it, or CAMEO_IL_NO_OFFSET
    union {
        int64_t integer;   ///< `ldc.i4`, `ldc.i8`, `unaligned.`, or an argument's or local's index
        float real32;      ///< `ldc.r4`
        double real64;     ///< `ldc.r8`
        cameo_token token; ///< a type, method, field, string or call-site signature
        cameo_il_instruction *target;   ///< a branch or `leave`
        cameo_il_instruction **targets; ///< `switch`; a null ends the array
    };
};

/// What a clause's handler is. The values are CorExceptionFlag's.
typedef enum cameo_il_clause_kind {
    CAMEO_IL_CLAUSE_CATCH = 0,
    CAMEO_IL_CLAUSE_FILTER = 1,
    CAMEO_IL_CLAUSE_FINALLY = 2,
    CAMEO_IL_CLAUSE_FAULT = 4
} cameo_il_clause_kind;

/// An exception clause. Each block runs from its start up to, and not including, its end.
/// All but `next` may be changed in place.
typedef struct cameo_il_clause cameo_il_clause;
struct cameo_il_clause {
    cameo_il_clause_kind kind;
    cameo_il_instruction *try_start, *try_end;
    cameo_il_instruction *handler_start, *handler_end;
    cameo_il_instruction *filter_start; ///< FILTER only; the filter ends at `handler_start`
    cameo_token catch_type;             ///< CATCH only
    cameo_il_clause *next;
};

/// What is known of the method.
typedef struct cameo_il_method {
    cameo_module_id module;
    cameo_method_def token;
    cameo_metadata md;
    cameo_bytes signature;
    uint32_t argument_count; ///< `this` included
    uint32_t local_count;    ///< added ones included
    bool has_this;
    bool returns_value;
} cameo_il_method;

/// An encoded method: header, code and clauses, and where each original instruction now is.
typedef struct cameo_il_encoded {
    cameo_bytes body;
    cameo_il_map_list map;
} cameo_il_encoded;

/// A one-word name, for CAMEO_LET.
typedef cameo_il *cameo_il_pointer;

CAMEO_RESULT(cameo_il_pointer);
CAMEO_RESULT(cameo_il_encoded);

// Reading and encoding. To change what runs, see cameo/il_rewrite.h.

/// Decodes the body that a method has now. Every branch target and block boundary becomes a label.
/// Fails with CAMEO_E_FUNCTION_NOT_IL if it has none (abstract, P/Invoke, dynamic), and
/// with CAMEO_E_INVALIDPROGRAM if it is malformed. Not inside a GC callback.
CAMEO_MUST_USE cameo_il_pointer_result cameo_il_read(cameo_scope *s, cameo_module_id module,
                                                     cameo_method_def method);

/// The same, for a body (header first) from elsewhere, which is to stand for `method` and uses
/// the tokens of `module`. Keeps no pointer into `body`.
CAMEO_MUST_USE cameo_il_pointer_result cameo_il_decode(cameo_scope *s, cameo_module_id module,
                                                       cameo_method_def method, cameo_bytes body);

/// Checks the method and encodes it, choosing the header, branch widths, max stack and order of
/// clauses. Fails with the first failed edit's status, or with CAMEO_E_INVALIDPROGRAM for a bad
/// operand, an unbalanced stack, or a way in or out of a block that the runtime forbids. The types
/// of values on the stack are not checked. The result is the scope's; editing may go on.
CAMEO_MUST_USE cameo_il_encoded_result cameo_il_encode(cameo_il *il);

/// CAMEO_OK, or the first failure.
cameo_hr cameo_il_status(const cameo_il *il);

/// The first failure in words, or "". It lasts as long as `il`.
const char *cameo_il_error(const cameo_il *il);

/// Why this thread's last failed cameo_il_read, cameo_il_decode or cameo_il_rewrite* failed, with
/// the method's name; or "". It lasts until the next such failure. The kit logs these words when a
/// callback returns the failure.
const char *cameo_il_last_error(void);

/// A listing: a line for each label, instruction and clause, with names for tokens. The scope's.
CAMEO_MUST_USE cameo_string_result cameo_il_to_text(cameo_il *il);

/// What is known of the method now. Its metadata and signature last as long as `il`.
cameo_il_method cameo_il_get_method(const cameo_il *il);

/// The first entry of the list, or null.
cameo_il_instruction *cameo_il_first(const cameo_il *il);

/// The last entry of the list, or null.
cameo_il_instruction *cameo_il_last(const cameo_il *il);

/// The first clause, or null.
cameo_il_clause *cameo_il_first_clause(const cameo_il *il);

// The cursor: where the next instruction goes. It moves past each one emitted.

/// Before everything: the code runs once a call, outside any loop or try block. The cursor starts
/// here.
void cameo_il_at_start(cameo_il *il);

/// After everything, outside any block: for code that is reached by a new branch.
void cameo_il_at_end(cameo_il *il);

/// Just before `instruction` and its prefixes, and so after its label: the code runs whenever the
/// instruction is about to, in the same blocks.
void cameo_il_before(cameo_il *il, cameo_il_instruction *instruction);

/// Just after `instruction`, and so before the next one's label: the code runs only when this one
/// falls through. After a prefix means after the instruction that it belongs to.
void cameo_il_after(cameo_il *il, cameo_il_instruction *instruction);

/// Removes `instruction` and leaves the cursor in its place. What is emitted there takes over its
/// source line.
void cameo_il_replace(cameo_il *il, cameo_il_instruction *instruction);

// Edits. Each cameo_il_emit* puts one instruction at the cursor and returns it; an opcode that
// takes another kind of operand is CAMEO_E_INVALIDARG. For operands that are named in text, see
// cameo/il_import.h.

/// Emits an instruction that has no operand.
cameo_il_instruction *cameo_il_emit(cameo_il *il, cameo_il_opcode opcode);

/// Emits an instruction that takes an integer, or the index of an argument or a local.
cameo_il_instruction *cameo_il_emit_int(cameo_il *il, cameo_il_opcode opcode, int64_t operand);

/// Emits `ldc.r4` or `ldc.r8`.
cameo_il_instruction *cameo_il_emit_real(cameo_il *il, cameo_il_opcode opcode, double operand);

/// Emits an instruction that takes a token of the method's module.
cameo_il_instruction *cameo_il_emit_token(cameo_il *il, cameo_il_opcode opcode, cameo_token token);

/// Emits a branch or a `leave`.
cameo_il_instruction *cameo_il_emit_branch(cameo_il *il, cameo_il_opcode opcode,
                                           cameo_il_instruction *target);

/// Emits a `switch`, with a copy of `targets`.
cameo_il_instruction *cameo_il_emit_switch(cameo_il *il, cameo_il_instruction *const *targets,
                                           size_t count);

/// Emits what pushes an address of this process as a `native int`.
void cameo_il_emit_address(cameo_il *il, uintptr_t address);

/// A label that is not in the list yet, so that a branch can come first. Place it before encoding.
cameo_il_instruction *cameo_il_new_label(cameo_il *il);

/// Puts a new label at the cursor, once, and returns it.
cameo_il_instruction *cameo_il_place(cameo_il *il, cameo_il_instruction *label);

/// Removes an instruction and its prefixes (given a prefix, only that). It stays in the list as a
/// label, so pointers to it, and a loop over the list, go on working.
void cameo_il_remove(cameo_il *il, cameo_il_instruction *instruction);

/// Removes every instruction and clause, to write a new body. Locals stay.
void cameo_il_clear(cameo_il *il);

/// Adds a copy of `clause`, and returns that. The encoder puts inner clauses before outer ones;
/// clauses with the same try block are tried in the order they were added.
cameo_il_clause *cameo_il_add_clause(cameo_il *il, cameo_il_clause clause);

/// Removes a clause, and none of its instructions.
void cameo_il_remove_clause(cameo_il *il, cameo_il_clause *clause);

/// Adds a local whose type is a signature blob (copied), and returns its index. It starts at zero,
/// as from now on do the method's other locals and `localloc` blocks.
uint32_t cameo_il_add_local_blob(cameo_il *il, cameo_bytes type);

#endif
