// Reports to a launcher, and obeys its variables, as cameo/launch.h describes.
#ifndef KIT_HOST_LAUNCHER_H
#define KIT_HOST_LAUNCHER_H

#include <cameo/status.h>

// Appends a line to the launcher's status file, if there is one.
void cameo__report_to_launcher(const char *outcome, cameo_hr hr);

// Whether the launcher asked to skip the SDK's processes, and this is one.
bool cameo__launcher_skips_process(void);

#endif
