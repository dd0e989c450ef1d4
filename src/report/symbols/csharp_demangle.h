// Rewrites the names that the C# compiler generates as the methods that the programmer wrote.
#ifndef CAMEO_REPORT_SYMBOLS_CSHARP_DEMANGLE_H
#define CAMEO_REPORT_SYMBOLS_CSHARP_DEMANGLE_H

/// The caller frees it. What is not recognised, and any name over 4,096 bytes, stays as it is.
///
///   App.<Load>d__3.MoveNext()         App.Load(...)
///   App.<>c.<Main>b__0_1(int)         App.Main.lambda#2(int)
///   App.<Main>g__Parse|0_0(string)    App.Main.Parse(string)
char *csharp_demangle_name(const char *raw);

/// Past the `<...>` at `text`; `text` itself if there is none.
const char *csharp_demangle_skip_brackets(const char *text);

#endif
