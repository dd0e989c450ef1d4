// The phrases of the text that `cameo stacks` prints. None ends its line.
#ifndef CAMEO_CLI_STACKS_PHRASES_H
#define CAMEO_CLI_STACKS_PHRASES_H

#include "cli/stacks/view.h"

#include <stdio.h>

/// 1 thread; 1,200 threads
void stacks_write_count(FILE *out, uint64_t count, const char *noun);

/// 4711 "Worker"
void stacks_write_thread(FILE *out, const stacks_thread *t);

/// The first few of them.
void stacks_write_threads(FILE *out, const stacks_view *v, stacks_list list);

/// waiting for the lock on Shop.Account
void stacks_write_activity(FILE *out, const stacks_thread *t);

/// , held by thread 4711 "Worker". For threads that are in one kind of wait.
void stacks_write_holders(FILE *out, const stacks_view *v, stacks_list waiters);

/// Bank.cs:12 in Shop.Bank.Move(int); or, with no code of the program's, its newest named frame.
void stacks_write_place(FILE *out, const stacks_view *v, const stacks_thread *t);

/// , for GET /orders/{id}
void stacks_write_routes(FILE *out, const stacks_view *v, stacks_list list);

/// The stack that ends with the newest frame which says what the thread is for, or 0.
uint32_t stacks_telling_frame(const stacks_view *v, const stacks_thread *t);

#endif
