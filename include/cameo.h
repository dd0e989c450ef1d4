/// cameo: the .NET profiling API for plain C. Include this header alone, and link libcameo.a.
///
/// These rules hold for every call, unless its comment says otherwise.
///
/// - Names. A call of the runtime's is its own name in snake case; the kit's own start with their
///   topic. `cameo_raw_` needs no scope and allocates nothing. Every name that starts with `cameo_`
///   or `CAMEO_` is the kit's, and `cameo__` and `CAMEO__` are private.
/// - Failure. A call returns a status, or a result that holds zeroes and "" if it failed. Any call
///   that takes a scope may fail with CAMEO_E_OUTOFMEMORY. None aborts.
/// - Ownership. The scope that a call is given owns what it returns. Arguments are not kept, and a
///   pointer may not be null.
/// - Text. `char` is UTF-8, and cameo_char16 is UTF-16.
/// - Limits. Past one, a call fails with CAMEO_E_LIMIT.
/// - Threads. Any thread may call, with a scope of its own. No call is for a signal handler.
/// - Growth. CHANGELOG.md has the upgrade step of any break. A release may add fields to the end of
///   a struct, where zero means what it did before; add to an enum; and raise a limit. So
///   initialise by field name, give a switch a default, and link the library of the same release.
#ifndef CAMEO_H
#define CAMEO_H

/// The version of the kit.
#define CAMEO_VERSION_MAJOR 0
#define CAMEO_VERSION_MINOR 1
#define CAMEO_VERSION_PATCH 0

#include <cameo/events.h>
#include <cameo/hooks.h>
#include <cameo/il.h>
#include <cameo/il_import.h>
#include <cameo/il_rewrite.h>
#include <cameo/il_step.h>
#include <cameo/il_wrap.h>
#include <cameo/info.h>
#include <cameo/metadata.h>
#include <cameo/names.h>
#include <cameo/objects.h>
#include <cameo/profiler.h>
#include <cameo/raw.h>
#include <cameo/scope.h>
#include <cameo/signature.h>
#include <cameo/stacks.h>
#include <cameo/status.h>
#include <cameo/text.h>
#include <cameo/types.h>

#endif
