// What `cameo stacks` shows.
#ifndef CAMEO_CLI_STACKS_VIEW_H
#define CAMEO_CLI_STACKS_VIEW_H

#include "util/bytes.h"

#endif
