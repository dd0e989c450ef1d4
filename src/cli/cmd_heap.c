// `cameo heap`.
#include "cli/base/message.h"
#include "cli/base/options.h"

static int run(const cli_args *args)
{
    return cli_usage_error(args, "this command is not built yet");
}

static const cli_option options[] = {
    {"pid", 'p', "PID", "the running process, by its id or its program's name"},
    {0},
};

const cli_command cli_heap_command = {
    .name = "heap",
    .summary = "show what fills the managed heap, and what keeps it alive",
    .examples = "cameo heap -p 1234\n",
    .usage = "-p PID",
    .details = "",
    .options = options,
    .run = run};
