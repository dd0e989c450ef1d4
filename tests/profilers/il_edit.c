// Edits each method of IlEdit's Subjects in its own way, some of them wrongly, and writes
// the status and cause of each failure to standard error.
#include <cameo.h>
#include <stdio.h>
#include <string.h>

#define LIST "class [System.Collections]System.Collections.Generic.List`1"
#define ENUMERATOR "valuetype [System.Collections]System.Collections.Generic.List`1/Enumerator"

static cameo_il_instruction *find(cameo_il *il, cameo_il_opcode opcode)
{
    cameo_il_instruction *i = cameo_il_first(il);
    while (i && i->opcode != opcode)
        i = i->next;
    return i;
}

static void greeting(cameo_il *il)
{
    find(il, CAMEO_IL_LDSTR)->token = cameo_il_import_string(il, "héllo 🌍");
}

// Generic types and methods, a nested value type, a field, and two assemblies new to the module.
static void imports(cameo_il *il)
{
    uint32_t items = cameo_il_add_local(il, ENUMERATOR "<string>");
    cameo_il_clear(il);
    cameo_il_emit_text(il, CAMEO_IL_NEWOBJ, "instance void " LIST "<string>::.ctor()");
    cameo_il_emit(il, CAMEO_IL_DUP);
    cameo_il_emit_text(il, CAMEO_IL_LDSTR, "a b");
    cameo_il_emit_text(il, CAMEO_IL_CALL,
                       "string [System.Web.HttpUtility]System.Web.HttpUtility::UrlEncode(string)");
    cameo_il_emit_text(il, CAMEO_IL_CALLVIRT, "instance void " LIST "<string>::Add(!0)");
    cameo_il_emit_text(il, CAMEO_IL_CALLVIRT,
                       "instance " ENUMERATOR "<!0> " LIST "<string>::GetEnumerator()");
    cameo_il_emit_int(il, CAMEO_IL_STLOC, items);
    cameo_il_emit_int(il, CAMEO_IL_LDLOCA, items);
    cameo_il_emit(il, CAMEO_IL_DUP);
    cameo_il_emit_text(il, CAMEO_IL_CALL, "instance bool " ENUMERATOR "<string>::MoveNext()");
    cameo_il_emit(il, CAMEO_IL_POP);
    cameo_il_emit_text(il, CAMEO_IL_CALL, "instance !0 " ENUMERATOR "<string>::get_Current()");

    cameo_il_emit_text(il, CAMEO_IL_CALL, "!!0[] [System.Runtime]System.Array::Empty<int64[,]>()");
    cameo_il_emit_text(il, CAMEO_IL_LDSFLD, "string string::Empty");
    cameo_il_emit_text(il, CAMEO_IL_CALL, "string string::Concat(object, object)");
    cameo_il_emit_text(il, CAMEO_IL_LDTOKEN,
                       "[System.Runtime.Numerics, Version=4.0.0.0, Culture=neutral, "
                       "PublicKeyToken=b03f5f7f11d50a3a]System.Numerics.Complex");
    cameo_il_emit_text(il, CAMEO_IL_CALL,
                       "class [System.Runtime]System.Type "
                       "[System.Runtime]System.Type::GetTypeFromHandle(valuetype "
                       "[System.Runtime]System.RuntimeTypeHandle)");
    cameo_il_emit_text(il, CAMEO_IL_CALL,
                       "string [System.Runtime]System.String::Concat(object, object, object)");
    cameo_il_emit(il, CAMEO_IL_RET);

    const char *method = "!!0[] [System.Runtime]System.Array::Empty<class [System.Xml]X[]>()";
    cameo_token first = cameo_il_import_method(il, method);
    if (cameo_il_import_method(il, method).value != first.value)
        fputs("a second import made new rows\n", stderr);
}

static void own_members(cameo_il *il)
{
    cameo_il_replace(il, find(il, CAMEO_IL_LDC_I4));
    cameo_il_emit_text(il, CAMEO_IL_LDSFLD, "int32 [iledit]Subjects::counter");
    cameo_il_emit_text(il, CAMEO_IL_LDFTN, "int32 Subjects/Inner::Twice(int32)");
    cameo_il_emit_text(il, CAMEO_IL_CALLI, "int32(int32)");
}

static void tokens(cameo_il *il)
{
    cameo_il_replace(il, find(il, CAMEO_IL_LDSTR));
    cameo_il_emit_text(il, CAMEO_IL_LDTOKEN, "method int64 Subjects/Inner::Twice(int64)");
    cameo_il_emit_text(il, CAMEO_IL_BOX, "[System.Runtime]System.RuntimeMethodHandle");
    cameo_il_emit_text(il, CAMEO_IL_LDTOKEN, "field int32 Subjects::counter");
    cameo_il_emit_text(il, CAMEO_IL_BOX, "valuetype [System.Runtime]System.RuntimeFieldHandle");
    cameo_il_emit_text(il, CAMEO_IL_CALL, "string Subjects::Describe(object, object)");
}

static void divide(cameo_il *il)
{
    uint32_t result = cameo_il_add_local(il, "int32");
    cameo_il_instruction *done = cameo_il_new_label(il);
    cameo_il_clause clause = {
        .catch_type = cameo_il_import_type(il, "[System.Runtime]System.DivideByZeroException"),
        .try_start = cameo_il_place(il, cameo_il_new_label(il)),
        .handler_end = done,
    };
    cameo_il_before(il, find(il, CAMEO_IL_RET));
    cameo_il_emit_int(il, CAMEO_IL_STLOC, result);
    cameo_il_emit_branch(il, CAMEO_IL_LEAVE, done);
    clause.try_end = clause.handler_start = cameo_il_emit(il, CAMEO_IL_POP);
    cameo_il_emit_branch(il, CAMEO_IL_LEAVE, done);
    cameo_il_place(il, done);
    cameo_il_emit_int(il, CAMEO_IL_LDLOC, result);
    cameo_il_add_clause(il, clause);
}

static void choose(cameo_il *il)
{
    cameo_il_instruction *cases[] = {cameo_il_new_label(il), cameo_il_new_label(il)};
    cameo_il_emit(il, CAMEO_IL_LDARG_0);
    cameo_il_emit_switch(il, cases, 2);
    cameo_il_at_end(il);
    for (int n = 0; n < 2; n++) {
        cameo_il_place(il, cases[n]);
        cameo_il_emit_text(il, CAMEO_IL_LDSTR, n ? "one" : "zero");
        cameo_il_emit(il, CAMEO_IL_RET);
    }
}

static double scale(double value, float factor)
{
    return value * factor;
}

static void native(cameo_il *il)
{
    cameo_il_before(il, find(il, CAMEO_IL_RET));
    cameo_il_emit_real(il, CAMEO_IL_LDC_R4, 1.5);
    cameo_il_emit_native_call(il, (void (*)(void))scale, "float64(float64, float32)");
}

static void doubled(cameo_il *il)
{
    cameo_il_wrapper wrapper = cameo_il_wrap(il, 0);
    cameo_il_after(il, wrapper.returned);
    cameo_il_emit_int(il, CAMEO_IL_LDLOC, wrapper.result);
    cameo_il_emit(il, CAMEO_IL_DUP);
    cameo_il_emit(il, CAMEO_IL_ADD);
    cameo_il_emit_int(il, CAMEO_IL_STLOC, wrapper.result);
}

static void stretch(cameo_il *il)
{
    for (int n = 0; n < 300; n++)
        cameo_il_emit(il, CAMEO_IL_NOP);
    cameo_il_wrap(il, 0);
}

static void listed(cameo_il *il)
{
    cameo_il_emit_text(il, CAMEO_IL_LDSTR, "\x1b[0m");
    cameo_il_emit(il, CAMEO_IL_POP);
    fputs(cameo_il_to_text(il).value, stderr);
}

// Each of these first changes the result, so that a half-made edit would show.
static cameo_hr spoil(cameo_scope *s, cameo_il *il, const char *name)
{
    greeting(il);
    cameo_il_method method = cameo_il_get_method(il);
    if (strcmp(name, "Underflow") == 0)
        cameo_il_emit(il, CAMEO_IL_POP);
    else if (strcmp(name, "BadText") == 0)
        cameo_il_emit_text(il, CAMEO_IL_CALL, "void Subjects:Greeting()");
    else if (strcmp(name, "NoSuchType") == 0)
        cameo_il_emit_text(il, CAMEO_IL_CALL, "void System.Console::WriteLine()");
    else if (strcmp(name, "NoSuchMethod") == 0)
        cameo_il_emit_text(il, CAMEO_IL_CALL, "void Subjects::Greeting()");
    else if (strcmp(name, "NoSuchToken") == 0)
        cameo_il_emit_token(il, CAMEO_IL_CALL, (cameo_token){0x06FFFFFF});
    else if (strcmp(name, "VoidLocal") == 0)
        cameo_il_add_local(il, "void");
    else if (strcmp(name, "Garbage") == 0)
        return cameo_il_decode(s, method.module, method.token,
                               (cameo_bytes){(const uint8_t *)"\x0E\x14\x14\x2A", 4})
            .hr;
    else
        return CAMEO_S_FALSE;
    return CAMEO_OK;
}

static cameo_hr edit(cameo_scope *s, cameo_il *il, void *context)
{
    static const struct {
        const char *name;
        void (*edit)(cameo_il *il);
    } edits[] = {
        {"Greeting", greeting}, {"Imports", imports}, {"OwnMembers", own_members},
        {"Divide", divide},     {"Choose", choose},   {"Native", native},
        {"Doubled", doubled},   {"Shared", doubled},  {"Lines", stretch},
        {"Early", stretch},     {"Listed", listed},   {"Tokens", tokens},
    };
    (void)context;
    cameo_il_method method = cameo_il_get_method(il);
    const char *name = CAMEO_TRY(cameo_md_get_method_props(s, method.md, method.token)).name;
    for (size_t n = 0; n < sizeof edits / sizeof *edits; n++) {
        if (strcmp(name, edits[n].name) == 0) {
            edits[n].edit(il);
            return CAMEO_OK;
        }
    }
    return cameo_il_first(il)->opcode == CAMEO_IL_LDSTR ? spoil(s, il, name) : CAMEO_S_FALSE;
}

static cameo_hr on_compiling(cameo_scope *s, cameo_function_id function, bool safe_to_block)
{
    (void)safe_to_block;
    const char *name = CAMEO_TRY(cameo_function_name(s, function));
    if (strncmp(name, "Subjects.", strlen("Subjects.")) != 0)
        return CAMEO_OK;
    cameo_hr hr = cameo_il_rewrite(s, function, strstr(name, "Early") ? NULL : edit, NULL);
    if (cameo_failed(hr))
        fprintf(stderr, "%s %s\n", cameo_hr_name(hr), cameo_il_last_error());
    return hr;
}

static cameo_method_def find_method(cameo_scope *s, cameo_module_id module, const char *type,
                                    const char *name)
{
    cameo_metadata md = cameo_get_module_metadata(s, module).value;
    cameo_type_def owner = cameo_md_find_type_def_by_name(s, md, type, (cameo_token){0}).value;
    return cameo_md_find_method(s, md, owner, name, (cameo_bytes){0}).value;
}

static cameo_hr on_module(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    CAMEO_CHECK(status);
    const char *path = CAMEO_TRY(cameo_get_module_info(s, module)).name;
    if (strstr(path, "IlEdit.dll"))
        return cameo_il_rewrite_method(s, module, find_method(s, module, "Subjects", "Early"), edit,
                                       NULL);
    if (!strstr(path, "System.Private.CoreLib.dll"))
        return CAMEO_OK;
    if (cameo_failed(cameo_il_rewrite(s, (cameo_function_id){0}, edit, NULL)))
        fprintf(stderr, "no function: %s\n", cameo_il_last_error());
    cameo_il *il =
        CAMEO_TRY(cameo_il_read(s, module, find_method(s, module, "System.Object", ".ctor")));
    cameo_token type = cameo_il_import_type(il, "[System.Runtime]System.Exception");
    fprintf(stderr, "the core library's own type: %08x\n", type.value);
    return cameo_il_status(il);
}

static cameo_hr on_initialize(cameo_scope *s)
{
    return cameo_event_mask_add(s, CAMEO_DISABLE_INLINING, 0);
}

CAMEO_PROFILER("a1f0c3de-1100-4c6e-8b11-7d52e9a40004", .initialize = on_initialize,
               .module_load_finished = on_module, .jit_compilation_started = on_compiling);
