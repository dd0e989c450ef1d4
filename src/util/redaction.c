// Finds a program's arguments in text, and replaces them. Calls util/command_line.h.
#include "util/redaction.h"

#include "util/command_line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MIN_LENGTH = 3,
    MIN_LENGTH_INSIDE_A_WORD = 8, // a shorter one would match parts of ordinary words
    MIN_CUT_NAME = 12,            // the kernel keeps 15 bytes, and the agent only whole characters
};

typedef struct {
    const char *start, *end;
    bool *is_hidden;
    bool is_thread_name, has_escapes;
} search;

typedef enum {
    VERBATIM,
    ESCAPED,
    UNESCAPED,
} form;

// Whether the text is, or begins, a word in the names that .NET and its libraries give to threads.
static bool is_usual_in_thread_names(const char *text, size_t length)
{
    static const char *const words[] = {
        ".NET",       "Background", "BGC",     "Compilation", "Console",      "Counter",
        "Debugger",   "DebugPipe",  "dotnet",  "EventPipe",   "File",         "Finalizer",
        "Gate",       "Heartbeat",  "Kestrel", "Logger",      "Long",         "Main",
        "NET",        "Poller",     "Pool",    "Processing",  "Queue",        "Running",
        "Server",     "SigHandler", "Signal",  "Sockets",     "SynchManager", "Task",
        "ThreadPool", "Tiered",     "Timers",  "Wait",        "Watcher",      "Worker"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strncasecmp(words[i], text, length) == 0)
            return true;
    return false;
}

// The length of the `%2F`, `\u002F` or `\/` at `at`, or 0. `byte` gets what it stands for.
static size_t read_escape(const char *at, const char *end, char *byte)
{
    size_t left = (size_t)(end - at);
    if (left >= 2 && *at == '\\' && ispunct((unsigned char)at[1])) {
        *byte = at[1];
        return 2;
    }
    size_t lead = *at == '%' ? 1 : left >= 4 && memcmp(at, "\\u00", 4) == 0 ? 4 : 0;
    if (!lead || left < lead + 2 || !isxdigit((unsigned char)at[lead]) ||
        !isxdigit((unsigned char)at[lead + 1]))
        return 0;
    *byte = (char)strtol((const char[]){at[lead], at[lead + 1], '\0'}, NULL, 16);
    return lead + 2;
}

static char take_byte(const char **at, const char *end, bool reads_escapes)
{
    char byte = **at;
    size_t length = reads_escapes ? read_escape(*at, end, &byte) : 0;
    *at += length ? length : 1;
    return byte;
}

static bool is_boundary(const search *s, const char *at)
{
    if (at == s->start || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)*at))
        return true;
    char byte;
    for (size_t back = strlen("%2F"); back <= strlen("\\u002F"); back++)
        if ((size_t)(at - s->start) >= back && read_escape(at - back, at, &byte) == back)
            return true;
    return false;
}

static void hide_at(const search *s, const char *at, const char *secret, const char *secret_end,
                    form how)
{
    const char *end = at;
    size_t matched = 0;
    for (; secret < secret_end && end < s->end; matched++)
        if (take_byte(&end, s->end, how == ESCAPED) !=
            take_byte(&secret, secret_end, how == UNESCAPED))
            return;
    bool may_be_cut = s->is_thread_name && s->end - s->start >= MIN_CUT_NAME;
    size_t length = (size_t)(end - at);
    if (matched < MIN_LENGTH || (secret < secret_end && !may_be_cut) ||
        (s->is_thread_name && is_usual_in_thread_names(at, length)))
        return;
    if (matched >= MIN_LENGTH_INSIDE_A_WORD || (is_boundary(s, at) && is_boundary(s, end)))
        memset(s->is_hidden + (at - s->start), true, length);
}

static void hide_form(const search *s, const char *secret, size_t length, form how)
{
    const char *rest = secret;
    const char firsts[] = {take_byte(&rest, secret + length, how == UNESCAPED),
                           how == ESCAPED ? '%' : '\0', '\\', '\0'};
    for (const char *at = s->start; (at = strpbrk(at, firsts)); at++)
        hide_at(s, at, secret, secret + length, how);
}

static void hide(const search *s, const char *secret, size_t length)
{
    if (length < MIN_LENGTH)
        return;
    hide_form(s, secret, length, VERBATIM);
    if (s->has_escapes)
        hide_form(s, secret, length, ESCAPED);
    if (memchr(secret, '%', length) || memchr(secret, '\\', length))
        hide_form(s, secret, length, UNESCAPED);
}

static void hide_parts(const search *s, const char *arguments, const char *separators)
{
    while (*(arguments += strspn(arguments, separators))) {
        size_t length = strcspn(arguments, separators);
        hide(s, arguments, length);
        arguments += length;
    }
}

void redaction_mark(const char *command_line, redaction_subject subject, const char *text,
                    bool *is_hidden) // NOLINT(readability-non-const-parameter): `s` writes to it
{
    const search s = {text, text + strlen(text), is_hidden, subject == REDACTION_THREAD_NAME,
                      strpbrk(text, "%\\") != NULL};
    const char *arguments = program_skip_name(command_line);
    hide_parts(&s, arguments, " ");
    hide_parts(&s, arguments, " \t\r\n=;:,@&?\"'{}");
    // The value of `-pVALUE`.
    for (const char *at = arguments; (at = strstr(at, " -")); at += 2)
        if (isalpha((unsigned char)at[2]))
            hide(&s, at + 3, strcspn(at + 3, " "));
}

char *redaction_write(const char *text, const bool *is_hidden, char *out)
{
    static const char mark[] = "[argument]";
    char *end = out;
    for (size_t at = 0; text[at]; at++) {
        if (!is_hidden[at])
            *end++ = text[at];
        else if (at == 0 || !is_hidden[at - 1])
            end = (char *)memcpy(end, mark, sizeof mark - 1) + sizeof mark - 1;
    }
    *end = '\0';
    return out;
}
