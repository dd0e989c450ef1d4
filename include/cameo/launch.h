/// How a launcher, such as `cameo run`, and a kit profiler tell each other what the runtime does
/// not. A profiler needs none of this. It is public so that any launcher works with a profiler
/// of any release.
#ifndef CAMEO_LAUNCH_H
#define CAMEO_LAUNCH_H

/// In a profiler's file this text is followed by its GUID, perhaps in braces, and a NUL, so that
/// the GUID can be found without running any code.
#define CAMEO_GUID_MARKER "cameo-profiler-guid="

/// If this variable names an existing file, each process that is asked for the profiler appends
/// one line to it: `PID OUTCOME 0xSTATUS`, with one of the outcomes below.
#define CAMEO_STATUS_FILE_VARIABLE "CAMEO_STATUS_FILE"

#define CAMEO_OUTCOME_STARTED "started"       ///< Initialize succeeded.
#define CAMEO_OUTCOME_FAILED "failed"         ///< Initialize failed, with that status.
#define CAMEO_OUTCOME_WRONG_GUID "wrong-guid" ///< The runtime asked for another GUID.
#define CAMEO_OUTCOME_SKIPPED "skipped"       ///< The process is one of the SDK's own.

/// If this variable is 1, the profiler stays out of the SDK's own processes: the `dotnet` verbs,
/// MSBuild, the compilers and the test runner. The test host holds the user's tests, and is
/// profiled. An attach is never declined.
#define CAMEO_SKIP_SDK_VARIABLE "CAMEO_SKIP_SDK"

#endif
