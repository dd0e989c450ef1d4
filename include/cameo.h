/// cameo: the .NET profiling API for plain C. Include this header alone, and link libcameo.a.
#ifndef CAMEO_H
#define CAMEO_H

#include <cameo/events.h>
#include <cameo/hooks.h>
#include <cameo/il.h>
#include <cameo/il_import.h>
#include <cameo/il_rewrite.h>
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
