// Matches inlinees to the calls in their callers' IL by the methods' plain names, which is enough
// to tell nearly all apart and needs no type to be resolved. What is ambiguous is left unknown.
#include "agent/code/inline_repair.h"

#include "agent/code/il_outline.h"
#include "agent/code/modules.h"

#include <string.h>

enum {
    LAST_WITH_OFFSETS = 9,
    MAX_COMPARISONS = 1 << 20
};

#define LAST_STATEMENT UINT32_C(0x7fffffff) // an IL offset past the end of any method

typedef struct {
    uint32_t first_child, next_sibling; // in the order of inlining
    bool has_code;                      // a position of its own, or of an inlinee of its
    bool is_named, is_outlined, is_virtual, has_no_result;
    const char *name;
    cameo_function_info info;
    cameo_metadata metadata;
    il_outline il;
    const char **callees; // by call
    bool *placed;         // by statement: it has a position
} method;

typedef struct {
    cameo_scope *s;
    inline_tree *tree;
    uintptr_t function;
    method *methods; // by the inlinee's number
    size_t comparisons;
} repair;

static recording_inlinee *inlinee(const repair *m, uint32_t number)
{
    return inline_tree_inlinees(m->tree) + number - 1;
}

// An explicit implementation has its interface's name before its own.
static const char *plain(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static bool returns_void(cameo_scope *s, cameo_bytes signature)
{
    cameo_mark mark = cameo_scope_mark(s);
    cameo_signature_result parsed = cameo_signature_parse(s, signature);
    bool is_void =
        cameo_succeeded(parsed.hr) && parsed.value.type.element == CAMEO_ELEMENT_TYPE_VOID;
    cameo_scope_reset(s, mark);
    return is_void;
}

static method *named(repair *m, uint32_t number)
{
    method *it = &m->methods[number];
    if (it->is_named)
        return it;
    it->is_named = true;
    it->name = "";
    cameo_function_id id = {number ? (uintptr_t)m->tree->functions[number - 1] : m->function};
    if (id.value == 0)
        return it;
    cameo_function_info_result info = cameo_get_function_info(m->s, id);
    if (cameo_failed(info.hr) || cameo_token_is_nil(CAMEO_TOKEN(info.value.token)) ||
        !modules_is_intact(m->s, info.value.module))
        return it;
    cameo_metadata_result metadata = cameo_get_module_metadata(m->s, info.value.module);
    if (cameo_failed(metadata.hr))
        return it;
    cameo_method_props props =
        cameo_md_get_method_props(m->s, metadata.value, info.value.token).value;
    it->info = info.value;
    it->metadata = metadata.value;
    it->name = plain(props.name);
    it->is_virtual = props.flags & CAMEO_METHOD_VIRTUAL;
    it->has_no_result = strcmp(props.name, ".ctor") != 0 && returns_void(m->s, props.signature);
    return it;
}

static method *outlined(repair *m, uint32_t number)
{
    method *it = named(m, number);
    if (it->is_outlined || !*it->name)
        return it;
    it->is_outlined = true;
    cameo_bytes body = cameo_get_il_function_body(m->s, it->info.module, it->info.token).value;
    il_outline il = {0};
    il_outline_read(body.data, body.size, &il);
    il.calls = cameo_scope_alloc_array(m->s, il.call_count + 1, sizeof *il.calls);
    il.statements = cameo_scope_alloc_array(m->s, il.statement_count + 1, sizeof *il.statements);
    it->callees = cameo_scope_alloc_array(m->s, il.call_count + 1, sizeof *it->callees);
    it->placed = cameo_scope_alloc_array(m->s, il.statement_count + 1, sizeof *it->placed);
    if (il.calls && il.statements && it->callees && it->placed) {
        il_outline_read(body.data, body.size, &il);
        it->il = il;
    }
    return it;
}

static const char *callee_name(const repair *m, method *caller, size_t call)
{
    if (caller->callees[call])
        return caller->callees[call];
    cameo_metadata md = caller->metadata;
    cameo_token token = {caller->il.calls[call].token};
    if (cameo_token_table(token) == CAMEO_TOKEN_METHOD_SPEC)
        token = cameo_md_get_method_spec_props(m->s, md, (cameo_method_spec){token.value})
                    .value.generic_method;
    const char *name = "";
    if (cameo_token_table(token) == CAMEO_TOKEN_METHOD_DEF)
        name = cameo_md_get_method_props(m->s, md, (cameo_method_def){token.value}).value.name;
    else if (cameo_token_table(token) == CAMEO_TOKEN_MEMBER_REF)
        name = cameo_md_get_member_ref_props(m->s, md, (cameo_member_ref){token.value}).value.name;
    return caller->callees[call] = plain(name);
}

/// Bounds the work on a body with thousands of calls.
static bool may_compare(repair *m)
{
    return m->comparisons++ < MAX_COMPARISONS;
}

static bool calls_at(repair *m, uint32_t caller_number, uint32_t offset, const char *name)
{
    method *caller = outlined(m, caller_number);
    for (size_t i = 0; i < caller->il.call_count && may_compare(m); i++)
        if (caller->il.calls[i].offset == offset)
            return !name || strcmp(callee_name(m, caller, i), name) == 0;
    return false;
}

// Methods are inlined depth first, so the parent is the inlinee before, or one of its callers. The
// name is tried first, and then any call: a delegate's target has another name than its Invoke.
static void find_parent(repair *m, uint32_t number)
{
    recording_inlinee *orphan = inlinee(m, number);
    const char *const names[] = {named(m, number)->name, NULL};
    for (size_t i = 0; i < 2; i++) {
        for (orphan->parent = number - 1;; orphan->parent = inlinee(m, orphan->parent)->parent) {
            if (calls_at(m, orphan->parent, orphan->il_offset, names[i]))
                return;
            if (orphan->parent == 0 || !may_compare(m))
                break;
        }
    }
    *orphan = (recording_inlinee){.il_offset = RECORDING_NO_IL_OFFSET};
}

// If every call of that name was inlined, they were in order. A lone call may have several targets.
static uint32_t find_call(repair *m, uint32_t number)
{
    method *caller = outlined(m, inlinee(m, number)->parent);
    const char *name = named(m, number)->name;
    size_t rank = 0;
    size_t same_name_count = 0;
    for (uint32_t at = caller->first_child; at && may_compare(m);
         at = m->methods[at].next_sibling) {
        rank = at == number ? same_name_count : rank;
        same_name_count += strcmp(named(m, at)->name, name) == 0;
    }
    uint32_t offset = RECORDING_NO_IL_OFFSET;
    size_t calls = 0;
    for (size_t i = 0; i < caller->il.call_count && may_compare(m); i++)
        if (strcmp(callee_name(m, caller, i), name) == 0 && calls++ <= rank)
            offset = caller->il.calls[i].offset;
    return may_compare(m) && (calls == same_name_count || calls == 1) ? offset
                                                                      : RECORDING_NO_IL_OFFSET;
}

/// The index of the statement that holds the offset, or SIZE_MAX.
static size_t find_statement(const il_outline *il, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = offset == RECORDING_NO_IL_OFFSET ? 0 : il->statement_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (il->statements[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/// The inlinee whose result is all that the statement computes, or 0. Where a virtual call was
/// guessed, the statement also holds the call for a wrong guess, so it stays the caller's.
static uint32_t sole_inlinee(repair *m, const method *caller, size_t statement)
{
    uint32_t call = caller->il.statements[statement].sole_call;
    const il_call *site = call ? &caller->il.calls[call - 1] : NULL;
    for (uint32_t at = caller->first_child; site && at && may_compare(m);
         at = m->methods[at].next_sibling)
        if (inlinee(m, at)->il_offset == site->offset)
            return site->is_virtual && named(m, at)->is_virtual ? 0 : at;
    return 0;
}

static bool is_within(const repair *m, uint32_t number, uint32_t ancestor)
{
    while (number > ancestor)
        number = inlinee(m, number)->parent;
    return number == ancestor;
}

/// Moves the position into the inlinee whose `return` it computes, if that is sure.
static bool descend(repair *m, recording_position *at, uint32_t inlinee_before)
{
    if (!m->methods[at->inlinee].first_child)
        return false;
    const method *caller = outlined(m, at->inlinee);
    size_t i = find_statement(&caller->il, at->il_offset);
    uint32_t callee = i == SIZE_MAX ? 0 : sole_inlinee(m, caller, i);
    if (!callee)
        return false;
    // What comes before an inlinee's own statements is its arguments. And the JIT may have folded
    // the statement before, if that has left no trace, into an argument.
    if (m->methods[callee].has_code
            ? !is_within(m, inlinee_before, callee)
            : caller->il.statements[i].reads_last_store && !caller->placed[i - 1])
        return false;
    const il_outline *il = m->methods[callee].first_child ? &outlined(m, callee)->il : NULL;
    at->inlinee = callee;
    at->il_offset =
        il && il->statement_count ? il->statements[il->statement_count - 1].start : LAST_STATEMENT;
    return true;
}

static void move_returns(repair *m)
{
    recording_position *first = inline_tree_positions(m->tree);
    recording_position *end = first + m->tree->position_count;
    for (recording_position *at = first; at < end; at++) {
        m->methods[at->inlinee].has_code = true;
        method *it = m->methods[at->inlinee].first_child ? outlined(m, at->inlinee) : NULL;
        size_t statement = it ? find_statement(&it->il, at->il_offset) : SIZE_MAX;
        if (statement != SIZE_MAX)
            it->placed[statement] = true;
    }
    for (uint32_t i = m->tree->inlinee_count; i > 0; i--)
        m->methods[inlinee(m, i)->parent].has_code |= m->methods[i].has_code;
    for (recording_position *at = first; at < end; at++)
        while (descend(m, at, at > first ? at[-1].inlinee : 0))
            continue;
}

/// Whether the caller's statement may go on to another call after this inlinee's.
static bool precedes_a_call(repair *m, uint32_t number)
{
    if (named(m, number)->has_no_result)
        return false;
    const il_outline *il = &outlined(m, inlinee(m, number)->parent)->il;
    uint32_t site = inlinee(m, number)->il_offset;
    size_t statement = find_statement(il, site);
    if (statement == SIZE_MAX)
        return true;
    for (size_t i = 0; i < il->call_count; i++) {
        if (!may_compare(m))
            return true;
        if (il->calls[i].offset > site)
            return find_statement(il, il->calls[i].offset) == statement;
    }
    return false;
}

// Nothing marks where an inlinee ends, so in `Save(Name())` the last position of Name also holds
// the call to Save. Such a position goes to the caller: that is less exact, but never a false
// caller.
static void move_tails_to_callers(repair *m)
{
    recording_position *first = inline_tree_positions(m->tree);
    recording_position *end = first + m->tree->position_count;
    for (recording_position *at = first; at < end; at++) {
        uint32_t next = at + 1 < end ? at[1].inlinee : 0;
        for (uint32_t n = at->inlinee; !is_within(m, next, n); n = inlinee(m, n)->parent) {
            if (precedes_a_call(m, n)) {
                at->inlinee = inlinee(m, n)->parent;
                at->il_offset = inlinee(m, n)->il_offset;
            }
        }
    }
}

void inline_repair_tree(cameo_scope *s, inline_tree *tree, uintptr_t function)
{
    cameo_mark mark = cameo_scope_mark(s);
    uint32_t count = tree->inlinee_count;
    repair m = {s, tree, function, cameo_scope_alloc_array(s, count + 1, sizeof(method)), 0};
    if (!m.methods) {
        tree->inlinee_count = tree->position_count = 0;
        return;
    }
    for (uint32_t i = 1; i <= count; i++)
        if (inlinee(&m, i)->parent == INLINE_TREE_NO_PARENT)
            find_parent(&m, i);
    for (uint32_t i = count; i > 0; i--) {
        method *parent = &m.methods[inlinee(&m, i)->parent];
        m.methods[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
    if (cameo_get_runtime_information(s).value.major > LAST_WITH_OFFSETS)
        for (uint32_t i = 1; i <= count; i++)
            inlinee(&m, i)->il_offset = find_call(&m, i);
    move_returns(&m);
    move_tails_to_callers(&m);
    cameo_scope_reset(s, mark);
}
