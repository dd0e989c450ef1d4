// Matches names with their plurals and synonyms, and reads numbers with separators and units.
#include "util/parse.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static const struct {
    const char *name, *synonym;
} synonyms[] = {
    {"alloc", "allocation"},
    {"lock", "contention"},
    {"wall", "wallclock"},
    {"wall", "wall-clock"},
    {"top", "text"},
    {"top", "txt"},
    {"collapsed", "folded"},
    {"html", "flamegraph"},
    {"timeline", "chrome"},
    {"timeline", "chromium"},
    {"timeline", "perfetto"},
    {"sh", "bash"},
    {"sh", "zsh"},
    {"powershell", "pwsh"},
    {"cmd", "bat"},
    {"docker", "dockerfile"},
    {"perf", "perf_event_open"},
    {"timer", "timer_create"},
};

static bool is_spelled(const char *text, size_t length, const char *start, size_t start_length,
                       const char *end)
{
    return length == start_length + strlen(end) && strncasecmp(text, start, start_length) == 0 &&
           strncasecmp(text + start_length, end, strlen(end)) == 0;
}

static bool is_word_or_plural(const char *text, size_t length, const char *word)
{
    size_t size = strlen(word);
    char last = word[size - 1];
    return is_spelled(text, length, word, size, "") ||
           (last == 'y' ? is_spelled(text, length, word, size - 1, "ies")
                        : is_spelled(text, length, word, size, last == 's' ? "es" : "s"));
}

bool parse_is_word(const char *text, size_t length, const char *name)
{
    for (; length > 0 && strchr(PARSE_BLANKS, *text); length--)
        text++;
    while (length > 0 && strchr(PARSE_BLANKS, text[length - 1]))
        length--;
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        if (strcmp(synonyms[i].name, name) == 0 &&
            is_word_or_plural(text, length, synonyms[i].synonym))
            return true;
    return is_word_or_plural(text, length, name);
}

static bool append_digit(uint64_t *number, char digit)
{
    return !__builtin_mul_overflow(*number, 10, number) &&
           !__builtin_add_overflow(*number, (uint64_t)(digit - '0'), number);
}

// Digits, perhaps in groups of three after a comma or an underscore.
static bool take_whole(const char **text, uint64_t *number)
{
    size_t group = strspn(*text, DIGITS);
    bool may_group = group <= 3 && **text != '0';
    for (*number = 0; group > 0; group = 3, ++*text) {
        for (; group > 0; group--)
            if (!append_digit(number, *(*text)++))
                return false;
        if (!may_group || (**text != ',' && **text != '_') || strspn(*text + 1, DIGITS) != 3)
            return true;
    }
    return false;
}

bool parse_number(const char *text, const char *unit, uint64_t *number)
{
    const char *start = text += strspn(text, PARSE_BLANKS);
    uint64_t value = 0;
    if (!take_whole(&text, &value))
        return false;
    bool is_grouped = start + strspn(start, DIGITS) != text;
    const char *fraction = text + (*text == '.');
    size_t places = strspn(fraction, DIGITS);
    text = fraction + places;
    text += strspn(text, " ");
    if (tolower((unsigned char)*text) == 'k' && !is_grouped && places <= 3) {
        for (size_t i = 0; i < 3; i++)
            if (!append_digit(&value, i < places ? fraction[i] : '0'))
                return false;
        text++;
    } else if (places == 3 || strspn(fraction, "0") < places) {
        return false;
    }
    if (text[strspn(text, PARSE_BLANKS)] && !(unit && parse_is_word(text, strlen(text), unit)))
        return false;
    *number = value;
    return true;
}

bool parse_frequency(const char *text, uint64_t limit, uint64_t *hertz)
{
    uint64_t value = limit;
    if (!parse_is_word(text, strlen(text), "max") &&
        (!parse_number(text, "Hz", &value) || value < 1 || value > limit))
        return false;
    *hertz = value;
    return true;
}
