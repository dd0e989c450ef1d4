// `cameo attach`: loads a profiler into a running process.
#include "cli/base/options.h"
#include "cli/base/path.h"
#include "cli/base/platform_text.h"
#include "cli/load/attach.h"
#include "cli/load/attach_message.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TIMEOUT_MS = 24 * 60 * 60 * 1000
};

static bool read_timeout(const char *text, uint32_t *timeout_ms)
{
    uint64_t ns = 0;
    if (!cli_read_time("--timeout", text, &ns))
        return false;
    uint64_t ms = (ns + 999999) / 1000000;
    if (ms == 0 || ms > MAX_TIMEOUT_MS)
        return cli_fail("give a time from 1ms to 24h", "--timeout cannot be %s", text);
    *timeout_ms = (uint32_t)ms;
    return true;
}

static bool read_data_file(const char *path, cameo_bytes *data)
{
    static uint8_t bytes[CLI_ATTACH_MAX_REQUEST];
    FILE *file = stdin;
    const char *failure = strcmp(path, "-") == 0 ? NULL : cli_open_input(path, &file);
    *data = (cameo_bytes){bytes, file ? fread(bytes, 1, sizeof bytes, file) : 0};
    if (file && ferror(file))
        failure = strerror(errno);
    if (file && file != stdin)
        fclose(file);
    if (failure)
        return cli_fail("check the path after --data-file",
                        "cannot read the client data from %s: %s", path, failure);
    if (data->size == sizeof bytes)
        return cli_fail("send the file's path with --data, and let the profiler read it",
                        "%s is too long: an attach request holds %zu bytes in all", path,
                        sizeof bytes);
    return true;
}

static int run(const cli_args *args)
{
    const char *text = cli_value(args, "data"), *file = cli_value(args, "data-file");
    if (text && file)
        return cli_usage_error(args, "both --data and --data-file were given: choose one");
    uint32_t timeout_ms = CLI_ATTACH_DEFAULT_TIMEOUT_MS;
    if (cli_flag(args, "timeout") && !read_timeout(cli_value(args, "timeout"), &timeout_ms))
        return CLI_EXIT_USAGE;
    cameo_bytes data = {(const uint8_t *)text, text ? strlen(text) : 0};
    cli_profiler profiler;
    if ((file && !read_data_file(file, &data)) ||
        !cli_profiler_open(args->operands[0], cli_value(args, "guid"), &profiler))
        return CLI_EXIT_FAILURE;

    cli_process process;
    bool attached = cli_attach_open(args->pid, &process) &&
                    cli_attach(&process, &profiler, data.data, data.size, timeout_ms);
    if (attached)
        cli_note("attached %s to process %d", cli_profiler_name(&profiler), process.pid);
    cli_process_free(&process);
    return attached ? CLI_EXIT_OK : CLI_EXIT_FAILURE;
}

const cli_command cli_attach_command = {
    .name = "attach",
    .summary = "load a profiler library into a running process",
    .examples = "cameo attach build/libcensus" CLI_SO " 1234\n"
                "cameo attach build/libcensus" CLI_SO " 1234 --data /tmp/census.txt\n",
    .usage = "LIB PID [OPTIONS]",
    .details = "The profiler runs inside the process, so what it prints goes to that process's\n"
               "streams. It stays until it detaches itself or the process ends.\n",
    .options =
        (const cli_option[]){
            {"data", 0, "TEXT", "client data for InitializeForAttach, with no NUL added"},
            {"data-file", 0, "FILE", "the same, from a file; - is standard input"},
            {"timeout", 0, "TIME", "how long to wait for the answer (default 30s)"},
            {"guid", 0, "GUID", "the profiler's GUID, if it is not built with the kit"},
            {0},
        },
    .operands = {"LIB", "PID"},
    .run = run,
};
