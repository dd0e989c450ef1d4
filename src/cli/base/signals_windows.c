// Sets the standard streams up for UTF-8 and binary input. Windows has no signal for a closed pipe
// or a large file, and writes no reports.
#include "cli/base/signals.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static UINT console_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

__attribute__((constructor)) static void prepare_streams(void)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && console_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
        (void)atexit(restore_console);
}

void cli_signals_prepare(bool outlives_pipes)
{
    (void)outlives_pipes;
}
