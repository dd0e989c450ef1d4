// `cameo stacks`.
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

const cli_command cli_stacks_command = {.name = "stacks",
                                        .summary =
                                            "show what each thread and async method is doing now",
                                        .examples = "cameo stacks -p 1234\n",
                                        .usage = "-p PID",
                                        .details = "",
                                        .options = options,
                                        .run = run};
