// A byte that describes a method, then its body. What the checker accepts encodes to the same
// instructions and clauses, and can be wrapped; the agent's outline finds the same calls in it.
// As in the unit tests, every token with a row exists, and a method's row spells out its signature.
#include "fuzz.h"

#include "agent/code/il_outline.h"
#include "kit/il/check.h"
#include "kit/il/tail_call.h"

#include <cameo/il_wrap.h>

enum {
    RETURNS_VALUE = 1,
    KEEPS_EXCEPTION = 2,
    VARIABLES = 300
};

static const uint8_t int32[] = {CAMEO_ELEMENT_TYPE_I4};

static bool has_row(cameo_il *il, cameo_token token)
{
    (void)il;
    return cameo_token_row(token) != 0;
}

static bool shape_in_row(cameo_il *il, cameo_token token, il_call_shape *shape)
{
    (void)il;
    *shape = (il_call_shape){token.value >> 2 & 0x3f, token.value & 2, token.value & 1};
    return true;
}

static cameo_token any_locals(cameo_il *il)
{
    (void)il;
    return (cameo_token){CAMEO_TOKEN_SIGNATURE | 1};
}

// Stands in for tail_call.c, which reads metadata.
bool cameo__il_add_spill(cameo_il *il, const cameo_il_instruction *call, il_spill *spill)
{
    il_call_shape shape;
    shape_in_row(il, call->token, &shape);
    *spill = (il_spill){.first = il->method.local_count,
                        .count = shape.parameters + shape.implicit_this +
                                 (call->opcode == CAMEO_IL_CALLI)};
    for (uint32_t n = 0; n < spill->count; n++)
        cameo__il_add_scratch_local(il, (cameo_bytes){int32, sizeof int32});
    return !(call->token.value & 0x200);
}

static cameo_il *decode(cameo_scope *s, cameo_bytes body, uint64_t flags, uint32_t locals)
{
    static const il_tokens tokens = {has_row, shape_in_row, any_locals};
    cameo_il *il = cameo__il_new(s, &tokens);
    il->method = (cameo_il_method){
        .argument_count = VARIABLES, .local_count = locals, .returns_value = flags & RETURNS_VALUE};
    il->return_type = (cameo_bytes){int32, sizeof int32};
    cameo__il_decode_body(il, body);
    return il;
}

static cameo_bytes encode(cameo_il *il)
{
    cameo_il_encoded_result encoded = cameo_il_encode(il);
    if (cameo_failed(encoded.hr) && encoded.hr.code != CAMEO_E_LIMIT.code)
        fuzz_fail(__FILE__, __LINE__, cameo_il_error(il));
    const cameo_il_map *map = encoded.value.map.items;
    for (size_t i = 1; i < encoded.value.map.count; i++)
        CHECK(map[i - 1].old_offset < map[i].old_offset &&
              map[i - 1].new_offset < map[i].new_offset);
    return encoded.value.body;
}

static bool same_place(cameo_il_instruction *a, cameo_il_instruction *b)
{
    return a && b ? il_index_of(a) == il_index_of(b) : a == b;
}

static void check_same_instruction(const cameo_il_instruction *a, const cameo_il_instruction *b)
{
    CHECK(a->opcode == b->opcode);
    if (a->opcode == CAMEO_IL_SWITCH) {
        for (size_t n = 0; a->targets[n] || b->targets[n]; n++)
            CHECK(same_place(a->targets[n], b->targets[n]));
    } else if (il_operand_of(a->opcode) == OPERAND_BRANCH32) {
        CHECK(same_place(a->target, b->target));
    } else {
        CHECK(a->integer == b->integer);
    }
}

static void check_round_trip(cameo_il *il, uint64_t flags)
{
    cameo_bytes body = encode(il);
    if (!body.size)
        return;
    cameo_il *again = decode(il->scope, body, flags, il->method.local_count);
    cameo_bytes second = encode(again);
    CHECK(fuzz_same(body.data, body.size, second.data, second.size));
    il_analysis a, b;
    CHECK(il_check(il, &a) && il_check(again, &b));
    CHECK(a.count == b.count && a.clause_count == b.clause_count && a.max_stack == b.max_stack);
    for (uint32_t n = 0; n < a.count; n++)
        check_same_instruction(&a.instructions[n]->instruction, &b.instructions[n]->instruction);
    for (uint32_t n = 0; n < a.clause_count; n++) {
        const cameo_il_clause *x = a.clauses[n], *y = b.clauses[n];
        CHECK(x->kind == y->kind && x->catch_type.value == y->catch_type.value);
        CHECK(same_place(x->try_start, y->try_start) && same_place(x->try_end, y->try_end));
        CHECK(same_place(x->handler_start, y->handler_start) &&
              same_place(x->handler_end, y->handler_end) &&
              same_place(x->filter_start, y->filter_start));
    }
}

static void check_outline(cameo_bytes body, const cameo_il *il)
{
    il_outline o = {0};
    il_outline_read(body.data, body.size, &o);
    o.calls = cameo_scope_alloc_array(il->scope, o.call_count, sizeof *o.calls);
    o.statements = cameo_scope_alloc_array(il->scope, o.statement_count, sizeof *o.statements);
    size_t counted = o.call_count + o.statement_count;
    il_outline_read(body.data, body.size, &o);
    CHECK(o.call_count + o.statement_count == counted && o.statement_count <= body.size);
    for (size_t n = 0; n < o.statement_count; n++)
        CHECK(o.statements[n].sole_call <= o.call_count &&
              (!n || o.statements[n - 1].start < o.statements[n].start));
    if (!il_ok(il))
        return;
    size_t calls = 0;
    for (const cameo_il_instruction *i = il->first; i; i = i->next) {
        if (i->opcode != CAMEO_IL_CALL && i->opcode != CAMEO_IL_CALLVIRT &&
            i->opcode != CAMEO_IL_NEWOBJ)
            continue;
        CHECK(calls < o.call_count && o.calls[calls].offset == i->original_offset);
        CHECK(o.calls[calls++].token == i->token.value);
    }
    CHECK(calls == o.call_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input in = {data, size};
    uint64_t flags = fuzz_number(&in, 1);
    cameo_bytes body = {in.data, in.size};
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_il *il = decode(&s, body, flags, VARIABLES);
    check_outline(body, il);
    il_analysis analysis;
    if (il_check(il, &analysis)) {
        check_round_trip(il, flags);
        cameo_il_wrap(il, flags & KEEPS_EXCEPTION ? CAMEO_IL_WRAP_EXCEPTION : 0);
        check_round_trip(il, flags);
        cameo_il_wrap(il, 0);
        encode(il);
    }
    CHECK(il_ok(il) || *cameo_il_error(il));
    cameo_scope_close(&s);
    return 0;
}
