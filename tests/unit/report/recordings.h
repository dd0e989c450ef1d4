// Reads back the recordings that tests write, and checks their stacks.
#ifndef TESTS_REPORT_RECORDINGS_H
#define TESTS_REPORT_RECORDINGS_H

#include "report/model/profile.h"

/// The whole file. The caller frees its data.
byte_range read_and_close(int fd);

void expect_collapsed(const profile *p, recording_event event, const char *wanted);

#endif
