// Quotes values by the rules of four shells.
#include "cli/base/shell.h"

#include "util/command/memory.h"
#include "util/command/str.h"

#include <string.h>

const char *const cli_shell_names[] = {"sh", "powershell", "cmd", "docker", NULL};

bool cli_shell_can_hold(cli_shell shell, const char *value)
{
    if (shell == CLI_SHELL_CMD)
        return !strpbrk(value, "\"\r\n");
    return shell != CLI_SHELL_DOCKER || !strpbrk(value, "\r\n");
}

/// PowerShell also ends a string at any of the typographic single quotes, U+2018 to U+201B.
static bool is_typographic_quote(const char *text)
{
    return strncmp(text, "\xe2\x80", 2) == 0 && text[2] && strchr("\x98\x99\x9a\x9b", text[2]);
}

/// What must come before the character at `text`, between the shell's quotes.
static const char *escape_for(cli_shell shell, const char *text)
{
    switch (shell) {
    case CLI_SHELL_SH:
        return *text == '\'' ? "'\\'" : "";
    case CLI_SHELL_POWERSHELL:
        return *text == '\'' || is_typographic_quote(text) ? "'" : "";
    case CLI_SHELL_CMD:
        return *text == '%' ? "%" : "";
    case CLI_SHELL_DOCKER:
        return strchr("\"\\$", *text) ? "\\" : "";
    }
    return "";
}

static const char *escape(cli_shell shell, const char *value)
{
    enum {
        MAX_BYTES_PER_BYTE = 4
    };
    char *escaped = memory_new(MAX_BYTES_PER_BYTE * strlen(value) + 1, 1), *end = escaped;
    for (; *value; value++) {
        for (const char *before = escape_for(shell, value); *before; before++)
            *end++ = *before;
        *end++ = *value;
    }
    return str_keep(escaped);
}

void cli_shell_write_setting(FILE *out, cli_shell shell, const char *setting)
{
    static const char *const formats[] = {"export %.*s='%s'\n", "$env:%.*s = '%s'\n",
                                          "set \"%.*s=%s\"\n", "ENV %.*s=\"%s\"\n"};
    int name_length = (int)strcspn(setting, "=");
    fprintf(out, formats[shell], name_length, setting, escape(shell, setting + name_length + 1));
}

const char *cli_shell_word(const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (*word && word[strspn(word, plain)] == '\0')
        return word;
    return str_permanent("'%s'", escape(CLI_SHELL_SH, word));
}

const char *cli_windows_word(const char *word)
{
    if (*word && !strpbrk(word, " \t\n\v\""))
        return word;
    char *quoted = memory_new(2 * strlen(word) + sizeof "\"\"", 1), *end = quoted;
    *end++ = '"';
    // Backslashes are plain, except for those that lead up to a quote, the closing one included.
    for (size_t backslashes = 0;; word++) {
        size_t extra = *word == '"' ? backslashes + 1 : *word ? 0 : backslashes;
        memset(end, '\\', extra);
        end += extra;
        if (!*word)
            break;
        *end++ = *word;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    *end = '"';
    return str_keep(quoted);
}
