// Never waits. On Windows the agent's thread has no name to look for, so the attach itself reports
// an earlier agent.
#include "cli/session/pending_detach.h"

bool cli_wait_for_pending_detach(int pid)
{
    (void)pid;
    return true;
}
