// Stands in for util/command/file.h, so that an input opens nothing on this machine.
#ifndef TESTS_FUZZ_FAKE_FILES_H
#define TESTS_FUZZ_FAKE_FILES_H

#include "fuzz.h"

/// From now on every path that ends in .cs holds some lines of text, and every other, `contents`.
void fake_files_hold(fuzz_input contents);

#endif
