// Shortens the names that the Visual Basic compiler gives to lambdas.
#ifndef CAMEO_REPORT_SYMBOLS_VISUAL_BASIC_DEMANGLE_H
#define CAMEO_REPORT_SYMBOLS_VISUAL_BASIC_DEMANGLE_H

/// In place; any other name stays as it is. The compiler gives the method's number among its type's
/// members, and not its name.
///
///   App._Closure$__3-0._Lambda$__1(int)    App.lambda#3-1(int)
///   App._Closure$__._Lambda$__3-1(int)     the same
void visual_basic_demangle_lambda(char *name);

#endif
