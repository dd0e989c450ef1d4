// The ledger's lock, on Windows.
#include "kit/il/installed_bodies.h"

#include <windows.h>

static SRWLOCK lock = SRWLOCK_INIT;

void cameo__il_ledger_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void cameo__il_ledger_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}
