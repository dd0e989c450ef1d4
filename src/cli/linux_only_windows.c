// The commands that Windows lacks. Each says so, whatever it is given.
#include "cli/base/message.h"
#include "cli/base/options.h"

static int refuse_to_record(const cli_args *args)
{
    (void)args;
    cli_error("`cameo record` is Linux-only: it samples with Linux's signals and timers");
    cli_fix("run the program on Linux, or in WSL 2; `cameo trace` and `cameo run` work here");
    return CLI_EXIT_FAILURE;
}

static int refuse_to_inspect(const cli_args *args)
{
    (void)args;
    cli_error("`cameo heap` and `cameo stacks` are Linux-only: they need /proc and elfutils");
    cli_fix("run the program on Linux, or in WSL 2");
    return CLI_EXIT_FAILURE;
}

static int refuse_to_read(const cli_args *args)
{
    (void)args;
    cli_error("`cameo report` and `cameo diff` are Linux-only: they need elfutils");
    cli_fix("run them on Linux, or in WSL 2; `-o FILE.html` makes a page that opens anywhere");
    return CLI_EXIT_FAILURE;
}

const cli_command cli_record_command = {
    .name = "record", .summary = "(Linux only)", .is_missing = true, .run = refuse_to_record};
const cli_command cli_heap_command = {
    .name = "heap", .summary = "(Linux only)", .is_missing = true, .run = refuse_to_inspect};
const cli_command cli_stacks_command = {
    .name = "stacks", .summary = "(Linux only)", .is_missing = true, .run = refuse_to_inspect};
const cli_command cli_report_command = {
    .name = "report", .summary = "(Linux only)", .is_missing = true, .run = refuse_to_read};
const cli_command cli_diff_command = {
    .name = "diff", .summary = "(Linux only)", .is_missing = true, .run = refuse_to_read};
