// The handler of the sampling signals, where each `cpu` sample begins.
#ifndef CAMEO_AGENT_SOURCES_SIGNAL_HANDLER_H
#define CAMEO_AGENT_SOURCES_SIGNAL_HANDLER_H

#include "agent/sampling/signal_entry.h"

signal_handler agent_on_signal;

#endif
