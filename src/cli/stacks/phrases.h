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

/// waiting for lock (Shop.Account)
void stacks_write_activity(FILE *out, const stacks_thread *t);

/// For threads that are in one kind of wait: `, held by thread 4711 "Worker"`, or, if they have
/// different holders, `: 12 waits for 13, 14 waits for 15`.
void stacks_write_holders(FILE *out, const stacks_view *v, stacks_list waiters);

/// Shop.Bank.Move: without parameters and, if it is long, without its first namespaces.
void stacks_write_function(FILE *out, const profile_function *f);

/// Bank.cs:12
void stacks_write_line(FILE *out, const profile_frame *frame);

/// at Bank.cs:12 in Shop.Bank.Move; or, with no code of the program's, its newest named frame.
void stacks_write_place(FILE *out, const stacks_view *v, const stacks_thread *t);

/// in recvmsg: its newest frame, unless that is its place. Starts with a space.
void stacks_write_call(FILE *out, const stacks_view *v, const stacks_thread *t);

/// , for GET /orders/{id}
void stacks_write_routes(FILE *out, const stacks_view *v, stacks_list list);

/// The stack that ends with the newest frame which says what the thread is for, or 0.
uint32_t stacks_telling_frame(const stacks_view *v, const stacks_thread *t);

#endif
