// Properties of the decoder and encoder, over random methods and over damaged ones.
#include "il_fixture.h"
#include "random.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rng random;
    cameo_il *il;
    uint32_t max_stack;
} generator;

static size_t below(generator *g, size_t bound)
{
    return rng_below(&g->random, bound);
}

static void reach(generator *g, uint32_t depth)
{
    g->max_stack = depth > g->max_stack ? depth : g->max_stack;
}

// Pushes one value onto `depth` others.
static void expression(generator *g, uint32_t depth, int fuel)
{
    static const int64_t edges[] = {-129, -128, -2, -1, 0, 8, 9, 127, 128, INT32_MIN, INT32_MAX};
    static const int64_t indexes[] = {0, 3, 4, 255, 256};
    static const cameo_il_opcode loads[] = {CAMEO_IL_LDARG, CAMEO_IL_LDARGA, CAMEO_IL_LDLOC,
                                            CAMEO_IL_LDLOCA};
    reach(g, depth + 1);
    size_t kind = below(g, fuel > 0 ? 7 : 4);
    if (kind == 0) {
        cameo_il_emit_int(g->il, CAMEO_IL_LDC_I4, edges[below(g, 11)]);
    } else if (kind == 1) {
        cameo_il_opcode load = loads[below(g, 4)];
        cameo_il_emit_int(g->il, load, indexes[below(g, 5)]);
    } else if (kind == 2) {
        // Any bits at all, signalling NaNs among them.
        cameo_il_opcode load = below(g, 2) ? CAMEO_IL_LDC_R4 : CAMEO_IL_LDC_R8;
        rng_fill(&g->random, &cameo_il_emit_real(g->il, load, 0)->real64,
                 load == CAMEO_IL_LDC_R4 ? 4 : 8);
    } else if (kind == 3) {
        cameo_il_emit_int(g->il, CAMEO_IL_LDC_I8, (int64_t)rng_next(&g->random));
    } else if (kind == 4) {
        expression(g, depth, fuel - 1);
        cameo_il_emit(g->il, CAMEO_IL_VOLATILE);
        cameo_il_emit_int(g->il, CAMEO_IL_UNALIGNED, 2);
        cameo_il_emit(g->il, CAMEO_IL_LDIND_I4);
    } else {
        uint32_t count = (uint32_t)below(g, 6);
        for (uint32_t n = 0; n < count; n++)
            expression(g, depth + n, fuel - 1);
        cameo_il_emit_token(g->il, CAMEO_IL_CALL, il_fixture_method(count, true));
    }
}

static void statements(generator *g, int fuel);

static void try_statement(generator *g, int fuel)
{
    static const cameo_il_clause_kind kinds[] = {CAMEO_IL_CLAUSE_CATCH, CAMEO_IL_CLAUSE_FILTER,
                                                 CAMEO_IL_CLAUSE_FINALLY, CAMEO_IL_CLAUSE_FAULT};
    cameo_il *il = g->il;
    cameo_il_instruction *done = cameo_il_new_label(il);
    cameo_il_clause c = {.kind = kinds[below(g, 4)], .try_start = il_fixture_label(il)};
    statements(g, fuel);
    cameo_il_emit_branch(il, CAMEO_IL_LEAVE, done);
    c.try_end = il_fixture_label(il);
    if (c.kind == CAMEO_IL_CLAUSE_FILTER) {
        c.filter_start = c.try_end;
        cameo_il_emit(il, CAMEO_IL_ENDFILTER);
    }
    c.handler_start = il_fixture_label(il);
    bool catches = c.kind <= CAMEO_IL_CLAUSE_FILTER;
    if (catches)
        cameo_il_emit(il, CAMEO_IL_POP);
    if (c.kind == CAMEO_IL_CLAUSE_CATCH)
        c.catch_type = A_TYPE;
    reach(g, catches);
    statements(g, fuel);
    cameo_il_emit(il, catches ? CAMEO_IL_RETHROW : CAMEO_IL_ENDFINALLY);
    c.handler_end = cameo_il_place(il, done);
    cameo_il_add_clause(il, c);
}

// A run of statements with conditional branches among them, so that every one is reachable.
static void statements(generator *g, int fuel)
{
    enum {
        MAX_LABELS = 7
    };
    cameo_il_instruction *labels[MAX_LABELS];
    size_t count = 1 + below(g, MAX_LABELS);
    for (size_t n = 0; n < count; n++)
        labels[n] = cameo_il_new_label(g->il);
    for (size_t n = 0; n < count; n++) {
        cameo_il_place(g->il, labels[n]);
        size_t kind = below(g, fuel > 0 ? 6 : 5);
        if (kind < 4)
            expression(g, 0, 2);
        if (kind == 0)
            cameo_il_emit_int(g->il, CAMEO_IL_STLOC, (int64_t)below(g, FIXTURE_VARIABLES));
        else if (kind < 3)
            cameo_il_emit_branch(g->il, CAMEO_IL_BRTRUE, labels[below(g, count)]);
        else if (kind == 3)
            cameo_il_emit_switch(g->il, labels, below(g, count + 1));
        else if (kind == 4)
            il_fixture_pad(g->il, 1 + below(g, 70));
        else
            try_statement(g, fuel - 1);
    }
}

static generator generate(cameo_scope *s, uint64_t seed)
{
    generator g = {.random = {seed}, .il = il_fixture_new(s)};
    statements(&g, (int)below(&g, 5));
    cameo_il_emit(g.il, CAMEO_IL_RET);
    return g;
}

// Padding is `break`, which the generator never emits.
static cameo_il_instruction *real(cameo_il_instruction *i)
{
    while (i && (i->opcode == CAMEO_IL_LABEL || i->opcode == CAMEO_IL_BREAK))
        i = i->next;
    return i;
}

// Numbers the instructions in a field that only the encoder uses.
static void number(cameo_il *il)
{
    uint32_t count = 0;
    for (cameo_il_instruction *i = cameo_il_first(il); i; i = i->next) {
        il_node_of(i)->offset = count;
        count += i->opcode != CAMEO_IL_LABEL && i->opcode != CAMEO_IL_BREAK;
    }
}

static void assert_same_place(cameo_il_instruction *a, cameo_il_instruction *b)
{
    assert_int_equal(a ? il_node_of(a)->offset : UINT32_MAX,
                     b ? il_node_of(b)->offset : UINT32_MAX);
}

static void assert_same_operand(cameo_il_instruction *a, cameo_il_instruction *b)
{
    if (a->opcode == CAMEO_IL_SWITCH) {
        size_t n = 0;
        do
            assert_same_place(a->targets[n], b->targets[n]);
        while (a->targets[n++]);
    } else if (il_operand_of(a->opcode) == OPERAND_BRANCH32) {
        assert_same_place(a->target, b->target);
    } else {
        assert_int_equal(a->integer, b->integer);
    }
}

static void assert_same_method(cameo_il *left, cameo_il *right)
{
    number(left);
    number(right);
    cameo_il_instruction *a = real(cameo_il_first(left));
    cameo_il_instruction *b = real(cameo_il_first(right));
    for (; a && b; a = real(a->next), b = real(b->next)) {
        assert_int_equal(a->opcode, b->opcode);
        assert_same_operand(a, b);
    }
    assert_true(!a && !b);
    cameo_il_clause *c = cameo_il_first_clause(left);
    cameo_il_clause *d = cameo_il_first_clause(right);
    for (; c && d; c = c->next, d = d->next) {
        assert_int_equal(c->kind, d->kind);
        assert_int_equal(c->catch_type.value, d->catch_type.value);
        assert_same_place(c->try_start, d->try_start);
        assert_same_place(c->try_end, d->try_end);
        assert_same_place(c->handler_start, d->handler_start);
        assert_same_place(c->handler_end, d->handler_end);
        assert_same_place(c->filter_start, d->filter_start);
    }
    assert_true(!c && !d);
}

static void decoding_undoes_encoding(void **state)
{
    for (uint64_t seed = 0; seed < 2000; seed++, cameo_scope_close(*state)) {
        generator g = generate(*state, seed);
        cameo_bytes body = il_fixture_encode(g.il).body;
        if ((body.data[0] & 3) == 3)
            assert_int_equal(body.data[2] | body.data[3] << 8, g.max_stack);
        else
            assert_true(g.max_stack <= 8);
        cameo_il *decoded = il_fixture_decode(*state, body);
        assert_same_bytes(il_fixture_encode(decoded).body, body);
        assert_same_method(g.il, decoded);
    }
}

static void inserted_code_moves_branches_clauses_and_the_map_along(void **state)
{
    for (uint64_t seed = 0; seed < 1000; seed++, cameo_scope_close(*state)) {
        generator g = generate(*state, seed);
        cameo_il *edited = il_fixture_decode(*state, il_fixture_encode(g.il).body);
        for (cameo_il_instruction *i = real(cameo_il_first(edited)); i; i = real(i->next)) {
            cameo_il_before(edited, i);
            for (size_t n = below(&g, 8) ? 0 : below(&g, 60); n > 0; n--)
                cameo_il_emit(edited, CAMEO_IL_BREAK);
        }
        cameo_il_encoded encoded = il_fixture_encode(edited);
        cameo_il *decoded = il_fixture_decode(*state, encoded.body);
        assert_same_method(g.il, decoded);

        cameo_il_instruction *was = real(cameo_il_first(edited));
        cameo_il_instruction *is = real(cameo_il_first(decoded));
        size_t n = 0;
        for (; was && n < encoded.map.count; was = real(was->next), is = real(is->next), n++) {
            assert_int_equal(encoded.map.items[n].old_offset, was->original_offset);
            assert_int_equal(encoded.map.items[n].new_offset, is->original_offset);
        }
        assert_true(!was && n == encoded.map.count);
    }
}

static void clauses_in_any_order_come_out_inner_first(void **state)
{
    for (uint64_t seed = 0; seed < 500; seed++, cameo_scope_close(*state)) {
        generator g = generate(*state, seed);
        for (cameo_il_clause *c = cameo_il_first_clause(g.il); c && c->next;) {
            cameo_il_clause *next = c->next;
            if (below(&g, 2)) {
                cameo_il_add_clause(g.il, *c);
                cameo_il_remove_clause(g.il, c);
            }
            c = next;
        }
        cameo_il *il = il_fixture_decode(*state, il_fixture_encode(g.il).body);
        number(il);
        for (cameo_il_clause *c = cameo_il_first_clause(il); c; c = c->next) {
            for (cameo_il_clause *later = c->next; later; later = later->next)
                assert_false(
                    il_node_of(c->try_start)->offset <= il_node_of(later->try_start)->offset &&
                    il_node_of(later->handler_end)->offset <= il_node_of(c->handler_end)->offset);
        }
    }
}

// From memory of exactly that size, so that the sanitizers see any read past the end.
static cameo_il *decode_copy(cameo_scope *s, cameo_bytes body, size_t size, rng *damage)
{
    uint8_t *copy = malloc(size ? size : 1);
    assert_non_null(copy);
    memcpy(copy, body.data, size);
    if (damage)
        rng_damage(damage, copy, size);
    cameo_il *il = il_fixture_decode(s, (cameo_bytes){copy, size});
    free(copy);
    return il;
}

static void a_cut_body_is_refused(void **state)
{
    for (uint64_t seed = 0; seed < 2000; seed++, cameo_scope_close(*state)) {
        generator g = generate(*state, seed);
        cameo_bytes body = il_fixture_encode(g.il).body;
        size_t size = seed % 2 ? body.size - 1 : below(&g, body.size);
        assert_il_failed(decode_copy(*state, body, size, NULL), CAMEO_E_INVALIDPROGRAM, "the ");
    }
}

static void a_damaged_body_is_refused_or_encodes_stably(void **state)
{
    int refused = 0;
    int accepted = 0;
    for (uint64_t seed = 0; seed < 1000; seed++, cameo_scope_close(*state)) {
        generator g = generate(*state, seed);
        cameo_bytes body = il_fixture_encode(g.il).body;
        for (int round = 0; round < 20; round++) {
            cameo_il *il = decode_copy(*state, body, body.size, &g.random);
            cameo_il_encoded_result once = cameo_il_encode(il);
            if (cameo_failed(once.hr)) {
                assert_string_not_equal(cameo_il_error(il), "");
                assert_null(once.value.body.data);
                refused++;
                continue;
            }
            cameo_il *again = il_fixture_decode(*state, once.value.body);
            assert_same_bytes(il_fixture_encode(again).body, once.value.body);
            accepted++;
        }
    }
    assert_true(refused > 1000 && accepted > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IL_TEST(decoding_undoes_encoding),
        IL_TEST(inserted_code_moves_branches_clauses_and_the_map_along),
        IL_TEST(clauses_in_any_order_come_out_inner_first),
        IL_TEST(a_cut_body_is_refused),
        IL_TEST(a_damaged_body_is_refused_or_encodes_stably),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
