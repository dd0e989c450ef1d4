// Posts requests with libcurl, and turns each failure into a cause and a fix.
#include "cli/record/http.h"

#include "cli/base/message.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/user_file.h"

#include <ctype.h>
#include <curl/curl.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CONNECT_SECONDS = 10,
    REQUEST_SECONDS = 30,
    MAX_PASSWORD = 16384,
};

// clang-format off
#define CURL_FUNCTIONS(X) \
    X(easy_init) X(easy_setopt) X(easy_perform) X(easy_getinfo) X(easy_strerror) X(easy_cleanup) \
    X(slist_append) X(slist_free_all)
#define DECLARE(name) __typeof__(&curl_##name) name;
#define FIND(name) && (*(void **)&curl.name = dlsym(library, "curl_" #name))
// clang-format on

static struct {
    CURL_FUNCTIONS(DECLARE)
} curl;

struct record_http {
    CURL *handle;
    struct curl_slist *headers;
    const char *password_file;
    char failure[CURL_ERROR_SIZE];
    char reply[200]; // the start of the body
    record_http_cancel_check *is_cancelled;
    void *context;
};

static bool load_curl(void)
{
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (library CURL_FUNCTIONS(FIND))
        return true;
    return cli_fail("install it: libcurl4 on Debian and Ubuntu, libcurl on Alpine and Fedora",
                    "--push needs libcurl, which cannot be loaded: %s", dlerror());
}

// Closes `file`, which may be a failed open's NULL. Returns what is wrong with it, or NULL.
static const char *read_password(record_http *http, FILE *file)
{
    if (!file)
        return user_file_error(errno);
    char password[MAX_PASSWORD + 2];
    size_t size = fread(password, 1, MAX_PASSWORD + 1, file);
    const char *problem = ferror(file)          ? strerror(errno)
                          : size > MAX_PASSWORD ? "it is over 16 KB"
                                                : NULL;
    (void)fclose(file);

    while (size > 0 && isspace((unsigned char)password[size - 1]))
        size--;
    password[size] = '\0';
    if (!problem && (size == 0 || strcspn(password, "\r\n") != size))
        problem = "it is not one line of text";
    size_t mark = strncmp(password, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; // as Windows editors add
    if (!problem)
        curl.easy_setopt(http->handle, CURLOPT_PASSWORD, password + mark);
    explicit_bzero(password, sizeof password);
    return problem;
}

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static size_t save_reply(const char *data, size_t one, size_t size, void *context)
{
    record_http *http = context;
    size_t length = strlen(http->reply), space = sizeof http->reply - 1 - length;
    (void)snprintf(http->reply + length, space + 1, "%.*s", (int)(size < space ? size : space),
                   data);
    return one * size;
}

static int on_progress(void *context, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d)
{
    (void)a, (void)b, (void)c, (void)d;
    const record_http *http = context;
    return http->is_cancelled(http->context);
}

static void add_header(record_http *http, const char *line)
{
    http->headers = memory_check(curl.slist_append(http->headers, line));
}

static void configure(record_http *http, const record_http_settings *settings)
{
    add_header(http, "Content-Type: application/proto");
    add_header(http, "Expect:"); // or a large body waits for 100 Continue
    if (settings->tenant)
        add_header(http, str_permanent("X-Scope-OrgID: %s", settings->tenant));
    CURL *handle = http->handle;
    curl.easy_setopt(handle, CURLOPT_URL, settings->url);
    curl.easy_setopt(handle, CURLOPT_HTTPHEADER, http->headers);
    curl.easy_setopt(handle, CURLOPT_USERAGENT, "cameo/" CAMEO_VERSION);
    curl.easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl.easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl.easy_setopt(handle, CURLOPT_TIMEOUT, (long)REQUEST_SECONDS);
    curl.easy_setopt(handle, CURLOPT_ERRORBUFFER, http->failure);
    curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, save_reply);
    curl.easy_setopt(handle, CURLOPT_WRITEDATA, http);
    curl.easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl.easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl.easy_setopt(handle, CURLOPT_XFERINFODATA, http);
    if (settings->user) {
        curl.easy_setopt(handle, CURLOPT_USERNAME, settings->user);
        curl.easy_setopt(handle, CURLOPT_PASSWORD, settings->password);
    }
    if (settings->ca_file) {
        curl.easy_setopt(handle, CURLOPT_CAINFO, settings->ca_file);
        curl.easy_setopt(handle, CURLOPT_CAPATH, (const char *)NULL);
    }
}

static bool check_ca_file(const char *path)
{
    static const char fix[] = "give --ca-file a file of PEM certificates";
    if (access(path, R_OK) != 0)
        return cli_fail(fix, "cannot read %s: %s", path, strerror(errno));
    // libcurl opens it for each connection, and would wait for ever on a pipe.
    return is_regular(path) || cli_fail(fix, "%s is not a regular file", path);
}

record_http *record_http_open(const record_http_settings *settings)
{
    if ((settings->ca_file && !check_ca_file(settings->ca_file)) || !load_curl())
        return NULL;
    record_http *http = memory_new(1, sizeof *http);
    http->handle = memory_check(curl.easy_init());
    configure(http, settings);
    if (!settings->password_file)
        return http;

    http->password_file = settings->password_file;
    const char *problem = read_password(http, user_file_read(http->password_file));
    if (!problem)
        return http;
    cli_error("cannot take the password from %s: %s", http->password_file, problem);
    cli_fix("give --password-file a file that holds the password or token, and nothing else");
    record_http_close(http);
    return NULL;
}

static void explain_no_answer(const record_http *http, CURLcode code, record_http_answer *answer)
{
    (void)snprintf(answer->text, sizeof answer->text, "%s",
                   code == CURLE_ABORTED_BY_CALLBACK ? "the server did not answer in time"
                   : http->failure[0]                ? http->failure
                                                     : curl.easy_strerror(code));
    answer->fix = code == CURLE_SSL_CACERT_BADFILE
                      ? "give --ca-file a file of PEM certificates, with LF or CRLF line ends"
                  : code == CURLE_PEER_FAILED_VERIFICATION
                      ? "use the name that is in the server's certificate, and give a private "
                        "authority's certificate with --ca-file"
                      : "check the address given to --push, and that the server is running";
}

static void read_answer(record_http *http, record_http_answer *answer)
{
    curl_off_t seconds = 0;
    curl.easy_getinfo(http->handle, CURLINFO_RESPONSE_CODE, &answer->status);
    curl.easy_getinfo(http->handle, CURLINFO_RETRY_AFTER, &seconds);
    answer->retry_after = seconds > 0 ? (uint64_t)seconds : 0;
    int length = (int)strcspn(http->reply, "\r\n");
    (void)snprintf(answer->text, sizeof answer->text, "the server answered %ld%s%.*s",
                   answer->status, length ? ": " : "", length, http->reply);

    if (answer->status == 401 || answer->status == 403) {
        answer->fix = "check --tenant, --user and the password";
        if (http->password_file && is_regular(http->password_file)) // it may have been replaced
            read_password(http, user_file_read(http->password_file));
    } else if (answer->status / 100 == 3 || answer->status == 404 || answer->status == 405) {
        answer->fix = "give --push the address of Pyroscope itself, such as http://localhost:4040";
    }
}

record_http_answer record_http_post(record_http *http, byte_range body,
                                    record_http_cancel_check *is_cancelled, void *context)
{
    http->is_cancelled = is_cancelled;
    http->context = context;
    http->failure[0] = http->reply[0] = '\0';
    curl.easy_setopt(http->handle, CURLOPT_POSTFIELDSIZE, (long)body.size);
    curl.easy_setopt(http->handle, CURLOPT_POSTFIELDS, body.data);
    CURLcode code = curl.easy_perform(http->handle);

    record_http_answer answer = {0};
    if (code == CURLE_OK)
        read_answer(http, &answer);
    else
        explain_no_answer(http, code, &answer);
    return answer;
}

void record_http_close(record_http *http)
{
    if (!http)
        return;
    curl.easy_cleanup(http->handle);
    curl.slist_free_all(http->headers);
    free(http);
}
