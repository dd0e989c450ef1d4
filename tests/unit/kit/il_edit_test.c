// Edits and encodings, against bytes worked out from ECMA-335.
#include "il_fixture.h"

#define TINY(size) ((size) << 2 | 2)

static cameo_il_instruction *find(cameo_il *il, cameo_il_opcode opcode)
{
    cameo_il_instruction *i = cameo_il_first(il);
    while (i->opcode != opcode)
        i = i->next;
    return i;
}

static void short_forms_read_as_general_ones(void **state)
{
    cameo_il *il = il_fixture_decode(*state, BYTES(TINY(7), 0x05, 0x1F, 0xFE, 0x2E, 0, 0x15, 0x7A));
    assert_int_equal(find(il, CAMEO_IL_LDARG)->integer, 3);
    assert_int_equal(find(il, CAMEO_IL_LDC_I4)->integer, -2);
    assert_int_equal(find(il, CAMEO_IL_BEQ)->target->next->integer, -1);
    assert_int_equal(cameo_il_emit(il, CAMEO_IL_STLOC_2)->integer, 2);
    assert_int_equal(cameo_il_first(il)->opcode, CAMEO_IL_STLOC);
}

static void a_branch_widens_exactly_when_it_must(void **state)
{
    for (size_t nops = 120; nops < 135; nops++) {
        cameo_il *il = il_fixture_new(*state);
        cameo_il_instruction *end = cameo_il_new_label(il);
        cameo_il_emit_branch(il, CAMEO_IL_BR_S, end);
        il_fixture_pad(il, nops);
        cameo_il_place(il, end);
        cameo_il_emit(il, CAMEO_IL_RET);
        const uint8_t *code = il_fixture_encode(il).body.data + 12;
        assert_int_equal(code[0], nops <= 127 ? 0x2B : 0x38);
        assert_int_equal(code[1], nops);

        il = il_fixture_new(*state);
        il_fixture_pad(il, nops);
        cameo_il_emit_branch(il, CAMEO_IL_LEAVE, cameo_il_first(il));
        code = il_fixture_encode(il).body.data + 12 + nops;
        assert_int_equal(code[0], nops <= 126 ? 0xDE : 0xDD);
        assert_int_equal(code[1], (uint8_t)(0 - nops - (nops <= 126 ? 2 : 5)));
    }
}

// Each branch just reaches over the next, and the last cannot: they widen one a round.
static void a_chain_of_widenings_settles(void **state)
{
    enum {
        LINKS = 5000
    };
    cameo_il *il = il_fixture_new(*state);
    cameo_il_instruction *pending = cameo_il_new_label(il);
    for (int n = 0; n < LINKS; n++) {
        cameo_il_instruction *next = cameo_il_new_label(il);
        cameo_il_emit_branch(il, CAMEO_IL_BR, next);
        cameo_il_place(il, pending);
        il_fixture_pad(il, n == LINKS - 1 ? 128 : 125);
        pending = next;
    }
    cameo_il_place(il, pending);
    cameo_il_emit(il, CAMEO_IL_RET);
    assert_int_equal(il_fixture_encode(il).body.size, 12 + LINKS * (5 + 125) + 3 + 1);
}

static void the_cursor_respects_labels_and_prefixes(void **state)
{
    // again: ldarg.0; volatile. ldind.i4; brtrue.s again; ret
    cameo_il *il = il_fixture_decode(*state, BYTES(TINY(7), 2, 0xFE, 0x13, 0x4A, 0x2D, 0xFA, 0x2A));
    cameo_il_emit(il, CAMEO_IL_BREAK);
    cameo_il_before(il, find(il, CAMEO_IL_LDARG));
    cameo_il_emit(il, CAMEO_IL_NOP);
    cameo_il_before(il, find(il, CAMEO_IL_LDIND_I4));
    cameo_il_emit(il, CAMEO_IL_CONV_U);
    cameo_il_after(il, find(il, CAMEO_IL_VOLATILE));
    cameo_il_emit(il, CAMEO_IL_NOT);
    assert_same_bytes(il_fixture_encode(il).body,
                      BYTES(TINY(11), 1, 0, 2, 0xE0, 0xFE, 0x13, 0x4A, 0x66, 0x2D, 0xF7, 0x2A));
    cameo_il_remove(il, find(il, CAMEO_IL_LDIND_I4));
    assert_same_bytes(il_fixture_encode(il).body,
                      BYTES(TINY(8), 1, 0, 2, 0xE0, 0x66, 0x2D, 0xFA, 0x2A));
}

static void a_replacement_inherits_its_place_in_the_map(void **state)
{
    cameo_il *il = il_fixture_decode(*state, BYTES(TINY(4), 0x00, 0x16, 0x26, 0x2A));
    cameo_il_remove(il, find(il, CAMEO_IL_NOP));
    cameo_il_replace(il, find(il, CAMEO_IL_LDC_I4));
    cameo_il_emit_int(il, CAMEO_IL_LDC_I4, 1000);
    cameo_il_map_list map = il_fixture_encode(il).map;
    const cameo_il_map expected[] = {{1, 0, 1}, {2, 5, 1}, {3, 6, 1}};
    assert_int_equal(map.count, 3);
    assert_memory_equal(map.items, expected, sizeof expected);
}

static void zeroed_localloc_keeps_its_fat_header(void **state)
{
    cameo_bytes body =
        BYTES(0x13, 0x30, 1, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0x1E, 0xFE, 0x0F, 0x26, 0x2A);
    assert_same_bytes(il_fixture_encode(il_fixture_decode(*state, body)).body, body);
}

static void a_new_local_starts_at_zero(void **state)
{
    cameo_il *il = il_fixture_decode(*state, BYTES(TINY(1), 0x2A));
    assert_int_equal(cameo_il_add_local_blob(il, BYTES(8)), FIXTURE_VARIABLES);
    assert_same_bytes(il_fixture_encode(il).body,
                      BYTES(0x13, 0x30, 0, 0, 1, 0, 0, 0, 0x2D, 1, 0, 0x11, 0x2A));
}

static void malformed_code_is_refused_with_its_cause(void **state)
{
    const struct {
        cameo_bytes body;
        const char *words;
    } cases[] = {
        {BYTES(0), "neither a tiny nor a fat header"},
        {BYTES(TINY(0)), "no code"},
        {BYTES(TINY(2), 0x24, 0x2A), "IL_0000 holds no known opcode"},
        {BYTES(TINY(2), 0xFE, 0x1F), "IL_0000 holds no known opcode"},
        {BYTES(TINY(1), 0xFE), "IL_0000 holds no known opcode"},
        {BYTES(TINY(3), 0, 0x20, 1), "ldc.i4 at IL_0001 runs past the end"},
        {BYTES(TINY(5), 0x45, 0xFF, 0xFF, 0xFF, 0xFF), "switch at IL_0000 runs past the end"},
        {BYTES(TINY(2), 0x2B, 0xFF), "does not go to the start of an instruction"},
        {BYTES(TINY(2), 0x2B, 0), "does not go to the start of an instruction"},
        {BYTES(TINY(1), 0), "runs off the end"},
        {BYTES(TINY(2), 0x26, 0x2A), "pop at IL_0000 takes more values"},
        {BYTES(TINY(2), 0x14, 0x2A), "ret at IL_0001 leaves values"},
        {BYTES(TINY(9), 0x14, 0xFE, 0x14, 0x28, 0, 1, 0, 6, 0x2A), "is a tail call, and leaves"},
        {BYTES(TINY(3), 0x14, 0x2B, 0xFD), "different depth"},
        {BYTES(TINY(5), 0xFE, 0x0C, 0x2C, 1, 0x7A), "names no local"},
        {BYTES(TINY(5), 0xFE, 0x09, 0x2C, 1, 0x7A), "names no argument"},
        {BYTES(TINY(6), 0x72, 1, 0, 0, 0x06, 0x7A), "token of the wrong kind"},
        {BYTES(TINY(3), 0xFE, 0x13, 0x2A), "not followed by an instruction that takes it"},
        {BYTES(TINY(9), 0xFE, 0x14, 0x28, 0, 1, 0, 6, 0, 0x2A), "not followed by ret"},
        {BYTES(TINY(7), 2, 0x2B, 2, 0xFE, 0x13, 0x4A, 0x7A), "between a prefix and its"},
        {BYTES(TINY(1), 0xDC), "not in a finally"},
        {BYTES(TINY(2), 0xFE, 0x1A), "not in a catch"},
        {BYTES(TINY(3), 0x16, 0xFE, 0x11), "not the end of a filter"},
    };
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        cameo_il *il = il_fixture_decode(*state, cases[n].body);
        assert_true(cameo_failed(cameo_il_encode(il).hr));
        assert_il_failed(il, CAMEO_E_INVALIDPROGRAM, cases[n].words);
    }
}

// try { nop; leave.s done } finally { endfinally } done: ret
static cameo_il *try_finally(cameo_scope *s)
{
    cameo_bytes body = BYTES(0x0B, 0x30, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0xDE, 1, 0xDC, 0x2A, 0, 0,
                             0, 1, 16, 0, 0, 2, 0, 0, 0, 3, 3, 0, 1, 0, 0, 0, 0);
    cameo_il *il = il_fixture_decode(s, body);
    assert_same_bytes(il_fixture_encode(il).body, body);
    return il;
}

static void assert_refused(cameo_il *il, const char *words)
{
    assert_true(cameo_failed(cameo_il_encode(il).hr));
    assert_il_failed(il, CAMEO_E_INVALIDPROGRAM, words);
}

static void blocks_are_entered_and_left_by_the_rules(void **state)
{
    cameo_il *il = try_finally(*state);
    find(il, CAMEO_IL_LEAVE)->opcode = CAMEO_IL_BR_S;
    assert_refused(il, "br at IL_0001 crosses the edge");

    il = try_finally(*state);
    cameo_il_after(il, find(il, CAMEO_IL_NOP));
    cameo_il_emit(il, CAMEO_IL_RET);
    assert_refused(il, "new ret after IL_0000 is inside a try block");

    il = try_finally(*state);
    cameo_il_emit_branch(il, CAMEO_IL_LEAVE, find(il, CAMEO_IL_LEAVE));
    assert_refused(il, "new leave at the start goes into the middle");

    il = try_finally(*state);
    cameo_il_before(il, find(il, CAMEO_IL_ENDFINALLY));
    cameo_il_emit_branch(il, CAMEO_IL_LEAVE, find(il, CAMEO_IL_RET));
    assert_refused(il, "goes out of a finally");

    il = try_finally(*state);
    cameo_il_emit(il, CAMEO_IL_LDNULL);
    assert_refused(il, "enters a try block with values");

    il = try_finally(*state);
    cameo_il_remove(il, find(il, CAMEO_IL_ENDFINALLY));
    assert_refused(il, "clause 0 has an empty block");

    il = try_finally(*state);
    cameo_il_clause other = *cameo_il_first_clause(il);
    other.try_start = find(il, CAMEO_IL_LEAVE);
    other.try_end = other.handler_end;
    cameo_il_add_clause(il, other);
    assert_refused(il, "clause 1 has a block that overlaps");
}

static void the_first_mistake_is_kept_and_later_edits_change_nothing(void **state)
{
    cameo_il *il = il_fixture_decode(*state, BYTES(TINY(1), 0x2A));
    assert_non_null(cameo_il_emit(il, CAMEO_IL_CALL));
    assert_non_null(cameo_il_emit_int(il, CAMEO_IL_NOP, 1));
    assert_non_null(cameo_il_add_clause(il, (cameo_il_clause){0}));
    cameo_il_clear(il);
    assert_il_failed(il, CAMEO_E_INVALIDARG, "call cannot be emitted with no operand");
    assert_int_equal(cameo_il_first(il)->opcode, CAMEO_IL_RET);
    assert_int_equal(cameo_il_encode(il).hr.code, CAMEO_E_INVALIDARG.code);
}

static void labels_must_be_placed_once_in_their_own_method(void **state)
{
    cameo_il *il = il_fixture_new(*state);
    cameo_il_emit_branch(il, CAMEO_IL_BR, cameo_il_new_label(il));
    assert_refused(il, "never placed");

    il = il_fixture_new(*state);
    cameo_il_place(il, il_fixture_label(il));
    assert_il_failed(il, CAMEO_E_INVALIDARG, "placed twice");

    il = il_fixture_new(*state);
    cameo_il_before(il, cameo_il_first(try_finally(*state)));
    assert_il_failed(il, CAMEO_E_INVALIDARG, "not in the list");
}

static void limits_are_kept(void **state)
{
    cameo_il *il = il_fixture_new(*state);
    for (uint32_t n = FIXTURE_VARIABLES; n < CAMEO_IL_MAX_LOCALS; n++)
        assert_int_equal(cameo_il_add_local_blob(il, BYTES(8)), n);
    cameo_il_add_local_blob(il, BYTES(8));
    assert_il_failed(il, CAMEO_E_LIMIT, "more than 65534 locals");

    il = il_fixture_new(*state);
    cameo_il_instruction *start = cameo_il_emit(il, CAMEO_IL_LDNULL);
    cameo_il_emit(il, CAMEO_IL_THROW);
    for (int depth = 1; depth <= CAMEO_IL_MAX_NESTING + 1; depth++) {
        cameo_il_instruction *handler = cameo_il_emit(il, CAMEO_IL_ENDFINALLY);
        cameo_il_add_clause(il, (cameo_il_clause){.kind = CAMEO_IL_CLAUSE_FAULT,
                                                  .try_start = start,
                                                  .try_end = handler,
                                                  .handler_start = handler,
                                                  .handler_end = il_fixture_label(il)});
        if (depth == CAMEO_IL_MAX_NESTING)
            il_fixture_encode(il);
    }
    assert_true(cameo_failed(cameo_il_encode(il).hr));
    assert_il_failed(il, CAMEO_E_LIMIT, "nest more than 1024 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IL_TEST(short_forms_read_as_general_ones),
        IL_TEST(a_branch_widens_exactly_when_it_must),
        IL_TEST(a_chain_of_widenings_settles),
        IL_TEST(the_cursor_respects_labels_and_prefixes),
        IL_TEST(a_replacement_inherits_its_place_in_the_map),
        IL_TEST(zeroed_localloc_keeps_its_fat_header),
        IL_TEST(a_new_local_starts_at_zero),
        IL_TEST(malformed_code_is_refused_with_its_cause),
        IL_TEST(blocks_are_entered_and_left_by_the_rules),
        IL_TEST(the_first_mistake_is_kept_and_later_edits_change_nothing),
        IL_TEST(labels_must_be_placed_once_in_their_own_method),
        IL_TEST(limits_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
