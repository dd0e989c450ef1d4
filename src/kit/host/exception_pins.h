// Keeps an exception in place while the runtime searches for its handler.
#ifndef KIT_HOST_EXCEPTION_PINS_H
#define KIT_HOST_EXCEPTION_PINS_H

// Call it once no callback can come. A search that is under way keeps its pin, which it may need.
void cameo__free_exception_pins(void);

#endif
