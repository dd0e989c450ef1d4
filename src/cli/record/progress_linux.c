// Draws the progress line with VT100 escape sequences. Each update is one write, so that the
// program's own output cannot land in the middle of it.
#include "cli/record/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define SAVE "\0337"
#define RESTORE "\0338"
#define ERASE "\033[K"
#define MAKE_ROOM "\033D\033M" // down a row, scrolling if it must, and up again
#define SCROLL_ABOVE "\033[1;%dr"
#define SCROLL_ALL "\033[r"
#define GO_TO_ROW "\033[%d;1H"

static bool is_in_line;
static int reserved_row;

static bool can_draw(struct winsize *size)
{
    const char *kind = getenv("TERM");
    return kind && strcmp(kind, "dumb") != 0 && tcgetpgrp(STDERR_FILENO) == getpgrp() &&
           ioctl(STDERR_FILENO, TIOCGWINSZ, size) == 0 && size->ws_row > 2 && size->ws_col > 1;
}

void cli_progress_show(const char *text, bool shares)
{
    struct winsize size;
    if (!can_draw(&size))
        return;
    int width = size.ws_col - 1;
    if (!shares) {
        dprintf(STDERR_FILENO, "\r%.*s" ERASE, width, text);
        is_in_line = true;
        return;
    }
    if (reserved_row != size.ws_row) {
        reserved_row = size.ws_row;
        dprintf(STDERR_FILENO, MAKE_ROOM SAVE SCROLL_ABOVE RESTORE, reserved_row - 1);
    }
    dprintf(STDERR_FILENO, SAVE GO_TO_ROW "%.*s" ERASE RESTORE, reserved_row, width, text);
}

void cli_progress_clear(void)
{
    if (is_in_line)
        dprintf(STDERR_FILENO, "\r" ERASE);
    if (reserved_row)
        dprintf(STDERR_FILENO, SAVE SCROLL_ALL GO_TO_ROW ERASE RESTORE, reserved_row);
    is_in_line = false;
    reserved_row = 0;
}
