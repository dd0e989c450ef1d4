// Writes the lines that the test reads, and keeps the values that the program publishes.
#include "check.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    char *name;
    uintptr_t value;
} values[4096];
static size_t value_count;

CAMEO_EXPORT void api_publish(const char *name, uintptr_t value);
void api_publish(const char *name, uintptr_t value)
{
    pthread_mutex_lock(&lock);
    if (value_count == sizeof values / sizeof *values)
        abort();
    values[value_count].name = strdup(name);
    values[value_count++].value = value;
    pthread_mutex_unlock(&lock);
    event("publish", "%s %zx", name, value);
}

uintptr_t published(const char *name)
{
    pthread_mutex_lock(&lock);
    size_t at = value_count;
    while (at > 0 && !IS(values[at - 1].name, name))
        at--;
    uintptr_t value = at > 0 ? values[at - 1].value : 0;
    pthread_mutex_unlock(&lock);
    return value;
}

cameo_hr event(const char *name, const char *format, ...)
{
    char details[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(details, sizeof details, format, arguments);
    va_end(arguments);
    dprintf(STDOUT_FILENO, "event %s %s\n", name, details);
    return CAMEO_OK;
}

void report(const char *call, cameo_hr hr, const bool *conditions, size_t count, const char *where)
{
    int length = (int)strcspn(call, "(");
    size_t held = 0;
    while (held < count && conditions[held])
        held++;
    if (cameo_hr_equal(hr, CAMEO_E_NOTIMPL))
        dprintf(STDOUT_FILENO, "not_implemented %.*s\n", length, call);
    else if (cameo_hr_equal(hr, CAMEO_E_NOTSUPPORTED))
        dprintf(STDOUT_FILENO, "not_supported %.*s\n", length, call);
    else if (cameo_hr_equal(hr, CAMEO_E_RUNTIME_TOO_OLD))
        dprintf(STDOUT_FILENO, "too_old %.*s\n", length, call);
    else if (cameo_failed(hr))
        require(call, hr, where);
    else if (held < count)
        dprintf(STDOUT_FILENO, "FAIL %s: condition %zu of %s\n", where, held + 1, call);
    else
        dprintf(STDOUT_FILENO, "asserted %.*s\n", length, call);
}

void require(const char *call, cameo_hr hr, const char *where)
{
    if (cameo_failed(hr))
        compare(call, hr, CAMEO_OK, where);
}

void compare(const char *call, cameo_hr hr, cameo_hr expected, const char *where)
{
    if (!cameo_hr_equal(hr, expected))
        dprintf(STDOUT_FILENO, "FAIL %s: %s (%x) from %s\n", where, cameo_hr_name(hr),
                (unsigned)hr.code, call);
}

const char *long_name(cameo_scope *s, const char *prefix)
{
    cameo_char16 letters[300];
    for (size_t i = 0; i < 300; i++)
        letters[i] = u'é';
    return GET(cameo_text_format(s, "%s%s", prefix, GET(cameo_to_utf8(s, letters, 300))));
}

bool same_bytes(cameo_bytes a, cameo_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool holds_bytes(cameo_bytes whole, const void *part, size_t size)
{
    return whole.data && memmem(whole.data, whole.size, part, size);
}

cameo_module_id module_of(cameo_scope *s, cameo_class_id class_id)
{
    return GET(cameo_get_class_id_info(s, class_id)).module;
}

const char *name_of(cameo_scope *s, cameo_module_id module, cameo_token token)
{
    cameo_metadata_result md = cameo_get_module_metadata(s, module);
    if (cameo_failed(md.hr) || cameo_token_is_nil(token))
        return "?";
    return cameo_md_get_name_from_token(s, md.value, token).value;
}

const char *function_name(cameo_scope *s, cameo_function_id function)
{
    if (function.value == 0)
        return "?";
    if (GET(cameo_is_function_dynamic(s, function)))
        return GET(cameo_get_dynamic_function_info(s, function)).name;
    cameo_function_info info = GET(cameo_get_function_info(s, function));
    return name_of(s, info.module, CAMEO_TOKEN(info.token));
}

cameo_bytes tiny_body(cameo_scope *s, cameo_bytes code)
{
    uint8_t *body = cameo_scope_alloc(s, code.size + 1);
    body[0] = (uint8_t)(code.size << 2 | 2);
    memcpy(body + 1, code.data, code.size);
    return (cameo_bytes){body, code.size + 1};
}

void set_body(cameo_scope *s, cameo_module_id module, cameo_method_def method, cameo_bytes code)
{
    cameo_bytes body = tiny_body(s, code);
    cameo_method_malloc allocator = GET(cameo_get_il_function_body_allocator(s, module));
    void *memory = GET(cameo_method_malloc_alloc(s, allocator, (uint32_t)body.size));
    DOES(cameo_set_il_function_body(s, module, method, memcpy(memory, body.data, body.size)),
         same_bytes(GET(cameo_get_il_function_body(s, module, method)), body));
}
