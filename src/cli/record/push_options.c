// Checks the server's address, labels and credentials. No message repeats the address, in case a
// secret was typed into it.
#include "cli/record/push_options.h"

#include "cli/base/message.h"
#include "util/command/escape.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static const char *take_password(void)
{
    char *value = getenv(RECORD_PASSWORD_VARIABLE);
    if (!value)
        return NULL;
    size_t length = strlen(value);
    char *end = value + length;
    while (end > value && (end[-1] == '\n' || end[-1] == '\r'))
        *--end = '\0'; // as a secret made with `echo` has
    const char *password = *value ? str_permanent("%s", value) : NULL;
    explicit_bzero(value, length);
    unsetenv(RECORD_PASSWORD_VARIABLE);
    return password;
}

static bool has_prefix_any_case(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

// HOST or HOST:PORT, up to a slash or the end. Returns the length of HOST, or 0 if it is neither.
static size_t host_length(const char *host)
{
    size_t length =
        *host == '[' ? 1 + strspn(host + 1, DIGITS LETTERS ":.%") : strcspn(host, ":/[]\\");
    if (*host == '[' && host[length++] != ']')
        return 0;
    const char *rest = host + length;
    if (*rest == ':') {
        unsigned long port = strspn(rest + 1, DIGITS) ? strtoul(rest + 1, NULL, 10) : 0;
        if (port < 1 || port > UINT16_MAX)
            return 0;
        rest += 1 + strspn(rest + 1, DIGITS);
    }
    return !*rest || *rest == '/' ? length : 0;
}

static bool is_loopback(const char *host)
{
    size_t length = host_length(host);
    return (length == strlen("localhost") && has_prefix_any_case(host, "localhost")) ||
           has_prefix_any_case(host, "[::1]") ||
           (has_prefix_any_case(host, "127.") && strspn(host, DIGITS ".") == length);
}

static bool read_url(const char *given, record_http_settings *http)
{
    static const char example[] = "give the server's address, such as http://localhost:4040";
    given += strspn(given, " \t");
    size_t length = strlen(given);
    while (length > 0 && strchr(" \t\r\n/", given[length - 1]))
        length--;
    const char *url = escape_permanent(str_permanent("%.*s", (int)length, given));
    bool is_plain = has_prefix_any_case(url, "http://");
    if (!is_plain && !has_prefix_any_case(url, "https://"))
        return cli_fail(example, "the address for --push needs http:// or https://, and a host");
    const char *host = strchr(url, '/') + 2;
    if (strchr(host, '@'))
        return cli_fail("use --user, with --password-file or " RECORD_PASSWORD_VARIABLE,
                        "the address for --push holds a user or a password, which anyone here can "
                        "read on the command line");
    if (strpbrk(host, " ?#\\") || !host_length(host))
        return cli_fail(example,
                        "the address for --push is not of the form SCHEME://HOST[:PORT][/PATH]");

    http->url =
        str_ends_with(url, PYROSCOPE_PATH) ? url : str_permanent("%s%s", url, PYROSCOPE_PATH);
    if (is_plain && http->user && !is_loopback(host))
        cli_warning("with http://, the password crosses the network in the clear");
    return true;
}

static bool check_value(const char *what, const char *value)
{
    if (!value || (*value && strlen(value) <= PYROSCOPE_MAX_LABEL_VALUE &&
                   strcmp(escape_permanent(value), value) == 0))
        return true;
    cli_error("%s is %s", what, *value ? "too long, or not plain text" : "empty");
    cli_fix("give 1 to %d bytes of UTF-8, with no control characters", PYROSCOPE_MAX_LABEL_VALUE);
    return false;
}

// The server may store a dot as an underscore.
static bool is_same_label(const char *a, const char *b)
{
    for (; *a && *b; a++, b++)
        if ((*a == '.' ? '_' : *a) != (*b == '.' ? '_' : *b))
            return false;
    return *a == *b;
}

static bool check_label_name(const record_push_options *options, const char *name)
{
    if (strcmp(name, "service_name") == 0)
        return cli_fail("use --service NAME", "service_name is not given with --label");
    if (!strspn(name, LETTERS "_") || name[strspn(name, LETTERS DIGITS "_.")] ||
        str_starts_with(name, "__") || str_starts_with(name, "_.") ||
        strlen(name) > PYROSCOPE_MAX_LABEL_NAME) {
        cli_error("'%.64s' cannot be the name of a label", name);
        cli_fix("use up to %d letters, digits, _ and dots, and start with a letter or a single _",
                PYROSCOPE_MAX_LABEL_NAME);
        return false;
    }
    for (size_t i = 0; i < options->label_count; i++) {
        if (is_same_label(options->labels[i].name, name))
            return cli_fail("give it once", "the label %s is given twice", name);
    }
    return true;
}

static bool read_label(const char *given, record_push_options *options)
{
    const char *equals = strchr(given, '=');
    if (!equals)
        return cli_fail("write --label NAME=VALUE", "the label '%.64s' has no value", given);
    if (options->label_count == PYROSCOPE_MAX_LABELS)
        return cli_fail("leave some out", "there are more than %d labels, which the server refuses",
                        PYROSCOPE_MAX_LABELS);
    pyroscope_label label = {str_permanent("%.*s", (int)(equals - given), given), equals + 1};
    if (!check_label_name(options, label.name) ||
        !check_value(str_permanent("the value of the label %s", label.name), label.value))
        return false;
    if (!is_same_label(label.name, "service_name"))
        options->labels[options->label_count++] = label;
    else if (!options->service || strcmp(options->service, label.value) == 0)
        options->service = label.value; // OpenTelemetry's service.name
    else
        return cli_fail("give one of the two",
                        "the label service.name names another service than --service");
    return true;
}

static bool check_credentials(const record_http_settings *http)
{
    bool has_password = http->password || http->password_file;
    if (http->user && !has_password)
        return cli_fail("give --password-file FILE, or set " RECORD_PASSWORD_VARIABLE,
                        "--user needs a password");
    if (!http->user && has_password)
        return cli_fail("add --user NAME; for Grafana Cloud that is the stack's numeric id",
                        "there is a password, but no user");
    if (http->user && strchr(http->user, ':'))
        return cli_fail("give the password with --password-file or " RECORD_PASSWORD_VARIABLE,
                        "--user holds a colon, which Basic authentication does not allow");
    return true;
}

static bool check_none_given(const cli_args *args)
{
    static const char *const names[] = {"service", "label",         "tenant",
                                        "user",    "password-file", "ca-file"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (cli_flag(args, names[i]))
            return cli_fail("add --push URL, or leave it out", "--%s is for --push", names[i]);
    }
    return true;
}

bool record_push_options_read(const cli_args *args, record_push_options *options)
{
    *options = (record_push_options){
        .http = {.tenant = cli_value(args, "tenant"),
                 .user = cli_value(args, "user"),
                 .password = take_password(),
                 .password_file = cli_value(args, "password-file"),
                 .ca_file = cli_value(args, "ca-file")},
        .service = cli_value(args, "service"),
    };
    const char *url = cli_value(args, "push"), *label;
    if (!url)
        return check_none_given(args);
    for (size_t i = 0; (label = cli_value_at(args, "label", i)); i++) {
        if (!read_label(label, options))
            return false;
    }
    return check_value("the service's name", options->service) &&
           check_value("the tenant", options->http.tenant) &&
           check_value("the user", options->http.user) && read_url(url, &options->http) &&
           check_credentials(&options->http);
}
