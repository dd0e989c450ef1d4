// Implements the IL lock with an SRWLOCK.
#include "kit/il/installed_bodies.h"

#include <windows.h>

static SRWLOCK lock = SRWLOCK_INIT;

void cameo__il_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void cameo__il_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}
