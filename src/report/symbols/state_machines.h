// Tells by their names the parts into which C#, Visual Basic and F# compile an async method or an
// iterator: a state machine, whose MoveNext holds the code, and a stub that starts it.
#ifndef CAMEO_REPORT_SYMBOLS_STATE_MACHINES_H
#define CAMEO_REPORT_SYMBOLS_STATE_MACHINES_H

#include <stdbool.h>

/// The method whose code the MoveNext `raw` holds, or NULL for any other name. The caller frees it.
///
///   App.<Load>d__3.MoveNext()                App.Load(...)
///   App.VB$StateMachine_3_Load.MoveNext()    App.Load(...)
///   App.load@12.MoveNext()                   App.load(...)
char *state_machine_method(const char *raw);

/// A name that a MoveNext and its stub share, unless F# has put them in different types; and that
/// overloads share too. The caller frees it.
char *state_machine_bare_name(const char *raw);

/// Whether `stub` is a lambda or local function of C# whose state machine is that of `move_next`.
/// Those have no overloads, so their names leave no doubt.
bool state_machine_is_named_after(const char *move_next, const char *stub);

/// Whether `stub` may be the method that starts the state machine of `move_next`. Both are raw.
bool state_machine_is_started_by(const char *move_next, const char *stub);

#endif
