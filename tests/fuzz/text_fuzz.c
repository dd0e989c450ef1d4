// The small parsers of text: names, encodings, the values and the command lines that users type,
// and the agent's settings and filters. Zero bytes separate the words of the input.
#include "fuzz.h"

#include "agent/sources/options.h"
#include "cli/base/options.h"
#include "cli/base/values.h"
#include "report/symbols/csharp_demangle.h"
#include "util/command/text_pool.h"
#include "util/duration.h"
#include "util/pattern.h"

#include <cameo.h>
#include <inttypes.h>

static void check_name(const char *text)
{
    char *name = csharp_demangle_name(text);
    CHECK(strchr(text, '<') || strcmp(name, text) == 0);
    free(name);

    text_pool *pool = text_pool_new();
    const char *safe = text_safe(pool, text);
    CHECK(text_safe(pool, safe) == safe);
    cameo_scope s;
    cameo_scope_open(&s);
    CHECK(strcmp(cameo_to_printable(&s, safe).value, safe) == 0);
    CHECK(cameo_succeeded(cameo_to_utf16(&s, cameo_to_printable(&s, text).value).hr));
    cameo_utf16_result wide = cameo_to_utf16(&s, text);
    if (cameo_succeeded(wide.hr))
        CHECK(strcmp(cameo_to_utf8(&s, wide.value.data, wide.value.length).value, text) == 0);
    cameo_scope_close(&s);
    text_pool_free(pool);
}

static void check_values(const char *text)
{
    uint64_t number;
    char digits[24];
    if (cli_parse_number(text, 1, UINT64_MAX, &number)) {
        snprintf(digits, sizeof digits, "%" PRIu64, number);
        CHECK(strcmp(text + strspn(text, "0"), digits) == 0);
    }
    CHECK(!duration_parse(text, &number) || strpbrk(text, "0123456789"));
    cli_guid guid, again;
    if (cli_parse_guid(text, &guid))
        CHECK(cli_parse_guid(guid.text, &again) && !memcmp(guid.bytes, again.bytes, 16));
}

static void check_settings(fuzz_input in)
{
    agent_settings settings = {true, (const char *)in.data, in.size};
    agent_options options;
    agent_error error = {""};
    if (agent_options_read(&settings, &options, &error))
        CHECK(options.events > 1 && options.frequency - 1 < AGENT_MAX_FREQUENCY);
    else
        CHECK(strchr(error.text, '\n'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *words[8 + 1] = {fuzz_text((fuzz_input){data, size})};
    fuzz_input in = {data, size};
    size_t count = 1;
    for (; fuzz_take(&in, strlen(words[count - 1]) + 1), in.size && count < 8; count++)
        words[count] = fuzz_text(in);

    check_name(words[0]);
    check_values(words[0]);
    check_settings((fuzz_input){data, size});
    if (count > 1 && *words[0] && !strpbrk(words[0], "*\n"))
        CHECK(pattern_matches(words[0], words[1]) == (strcasestr(words[1], words[0]) != NULL));
    else if (count > 1)
        pattern_matches(words[0], words[1]);
    cli_args args;
    if (cli_parse_args(size % 2 ? &cli_record_command : &cli_diff_command, words, &args))
        CHECK(args.given_count <= size);
    while (count)
        free(words[--count]);
    return 0;
}
