// What the kit needs of the system: threads, the clock and the loader.
#ifndef KIT_BASE_OS_H
#define KIT_BASE_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Never zero.
uintptr_t cameo__thread_id(void);

uint64_t cameo__monotonic_ms(void);

// Sleeps for about the shortest time that the system can. It keeps errno.
void cameo__sleep_briefly(void);

// Calls `visit` for each range of writable data in the library that holds `address`, until it
// returns true.
typedef bool cameo__data_visitor(unsigned char *start, size_t size, void *context);
void cameo__visit_library_data(const void *address, cameo__data_visitor *visit, void *context);

#endif
