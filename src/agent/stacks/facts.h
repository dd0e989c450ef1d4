// Writes the samples of ipc/stacks_facts.h. For the worker.
#ifndef CAMEO_AGENT_STACKS_FACTS_H
#define CAMEO_AGENT_STACKS_FACTS_H

#include "ipc/stacks_facts.h"
#include "recording/labels.h"
#include "recording/writer.h"

/// Starts as zeroes.
typedef struct {
    char labels[RECORDING_LABELS_SIZE];
} facts;

/// These add nothing for NULL, "" or 0. Long text is cut.
void facts_add_text(facts *f, const char *key, const char *text);
void facts_add_number(facts *f, const char *key, uint64_t number);

/// Adds the route among a sample's labels, if there is one.
void facts_add_route(facts *f, const char *labels);

void facts_write(recording_writer *writer, const facts *f, recording_sample sample);

/// Writes one fact of the process, even if it is 0.
void facts_write_number(recording_writer *writer, const char *key, uint64_t number);

#endif
