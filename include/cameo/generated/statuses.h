/// The statuses that have names.
/// Generated from spec/statuses.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_STATUSES_H
#define CAMEO_GENERATED_STATUSES_H

/// S_OK: success.
#define CAMEO_OK CAMEO_HR(0x00000000)
/// S_FALSE: success, with nothing more to give.
#define CAMEO_S_FALSE CAMEO_HR(0x00000001)
/// CLDB_S_TRUNCATION: success, but the text was cut to fit the buffer.
#define CAMEO_S_TRUNCATION CAMEO_HR(0x00131106)
/// META_S_DUPLICATE: success, but the same definition was there already.
#define CAMEO_S_DUPLICATE CAMEO_HR(0x00131197)
/// E_NOTIMPL: the runtime does not implement this call.
#define CAMEO_E_NOTIMPL CAMEO_HR(0x80004001)
/// E_NOINTERFACE: the object has no such interface.
#define CAMEO_E_NOINTERFACE CAMEO_HR(0x80004002)
/// E_POINTER: a pointer is null.
#define CAMEO_E_POINTER CAMEO_HR(0x80004003)
/// E_ABORT: stopped on purpose.
#define CAMEO_E_ABORT CAMEO_HR(0x80004004)
/// E_FAIL: it failed, and no reason was given.
#define CAMEO_E_FAIL CAMEO_HR(0x80004005)
/// E_PENDING: the data is not ready yet.
#define CAMEO_E_PENDING CAMEO_HR(0x8000000A)
/// E_UNEXPECTED: an unexpected failure.
#define CAMEO_E_UNEXPECTED CAMEO_HR(0x8000FFFF)
/// E_ACCESSDENIED: access is denied.
#define CAMEO_E_ACCESSDENIED CAMEO_HR(0x80070005)
/// E_HANDLE: the handle is not valid.
#define CAMEO_E_HANDLE CAMEO_HR(0x80070006)
/// E_OUTOFMEMORY: out of memory.
#define CAMEO_E_OUTOFMEMORY CAMEO_HR(0x8007000E)
/// E_INVALIDARG: an argument is not valid.
#define CAMEO_E_INVALIDARG CAMEO_HR(0x80070057)
/// CLASS_E_NOAGGREGATION: the class cannot be aggregated.
#define CAMEO_E_NOAGGREGATION CAMEO_HR(0x80040110)
/// CLASS_E_CLASSNOTAVAILABLE: the library has no class with this GUID.
#define CAMEO_E_CLASSNOTAVAILABLE CAMEO_HR(0x80040111)
/// ERROR_FILE_NOT_FOUND: the file was not found.
#define CAMEO_E_FILE_NOT_FOUND CAMEO_HR(0x80070002)
/// ERROR_MOD_NOT_FOUND: the library, or one that it needs, could not be loaded.
#define CAMEO_E_MOD_NOT_FOUND CAMEO_HR(0x8007007E)
/// ERROR_PROC_NOT_FOUND: the library lacks the entry point.
#define CAMEO_E_PROC_NOT_FOUND CAMEO_HR(0x8007007F)
/// ERROR_INSUFFICIENT_BUFFER: the buffer is too small.
#define CAMEO_E_INSUFFICIENT_BUFFER CAMEO_HR(0x8007007A)
/// ERROR_ENVVAR_NOT_FOUND: the environment variable is not set.
#define CAMEO_E_ENVVAR_NOT_FOUND CAMEO_HR(0x800700CB)
/// ERROR_TIMEOUT: the time ran out.
#define CAMEO_E_TIMEOUT CAMEO_HR(0x800705B4)
/// CLDB_E_FILE_BADREAD: the metadata could not be read.
#define CAMEO_E_FILE_BADREAD CAMEO_HR(0x80131100)
/// CLDB_E_FILE_BADWRITE: the metadata could not be written.
#define CAMEO_E_FILE_BADWRITE CAMEO_HR(0x80131101)
/// CLDB_E_FILE_OLDVER: the metadata's format is too old.
#define CAMEO_E_FILE_OLDVER CAMEO_HR(0x80131107)
/// CLDB_E_SMDUPLICATE: the shared memory exists already.
#define CAMEO_E_SMDUPLICATE CAMEO_HR(0x8013110A)
/// CLDB_E_NO_DATA: the image holds no metadata.
#define CAMEO_E_NO_DATA CAMEO_HR(0x8013110B)
/// CLDB_E_INCOMPATIBLE: the metadata's format is not supported.
#define CAMEO_E_INCOMPATIBLE CAMEO_HR(0x8013110D)
/// CLDB_E_FILE_CORRUPT: the metadata is corrupt.
#define CAMEO_E_FILE_CORRUPT CAMEO_HR(0x8013110E)
/// CLDB_E_BADUPDATEMODE: the metadata cannot be changed in this mode.
#define CAMEO_E_BADUPDATEMODE CAMEO_HR(0x80131110)
/// CLDB_E_INDEX_NOTFOUND: the token points past the end of its table.
#define CAMEO_E_INDEX_NOTFOUND CAMEO_HR(0x80131124)
/// CLDB_E_RECORD_NOTFOUND: the metadata has no such record.
#define CAMEO_E_RECORD_NOTFOUND CAMEO_HR(0x80131130)
/// CLDB_E_RECORD_OUTOFORDER: the records are out of order.
#define CAMEO_E_RECORD_OUTOFORDER CAMEO_HR(0x80131135)
/// CLDB_E_TOO_BIG: the blob or string is too large.
#define CAMEO_E_TOO_BIG CAMEO_HR(0x80131154)
/// CLDB_E_INTERNALERROR: the metadata engine failed.
#define CAMEO_E_INTERNALERROR CAMEO_HR(0x80131FFF)
/// META_E_INVALID_TOKEN_TYPE: the token is from the wrong table.
#define CAMEO_E_INVALID_TOKEN_TYPE CAMEO_HR(0x8013115F)
/// META_E_BADMETADATA: the metadata is inconsistent.
#define CAMEO_E_BADMETADATA CAMEO_HR(0x8013118A)
/// META_E_BAD_SIGNATURE: the signature is malformed.
#define CAMEO_E_BAD_SIGNATURE CAMEO_HR(0x80131192)
/// META_E_BAD_INPUT_PARAMETER: an argument of the metadata call is not valid.
#define CAMEO_E_BAD_INPUT_PARAMETER CAMEO_HR(0x80131193)
/// META_E_CANNOTRESOLVETYPEREF: the referenced type is in no open module.
#define CAMEO_E_CANNOTRESOLVETYPEREF CAMEO_HR(0x80131196)
/// META_E_STRINGSPACE_FULL: the module has no room for more strings.
#define CAMEO_E_STRINGSPACE_FULL CAMEO_HR(0x80131198)
/// META_E_HAS_UNMARKALL: the tokens were unmarked already.
#define CAMEO_E_HAS_UNMARKALL CAMEO_HR(0x8013119A)
/// META_E_MUST_CALL_UNMARKALL: the tokens must be unmarked first.
#define CAMEO_E_MUST_CALL_UNMARKALL CAMEO_HR(0x8013119B)
/// META_E_CA_INVALID_TARGET: the attribute does not apply to this target.
#define CAMEO_E_CA_INVALID_TARGET CAMEO_HR(0x801311C0)
/// META_E_CA_INVALID_VALUE: a value of the attribute is not valid.
#define CAMEO_E_CA_INVALID_VALUE CAMEO_HR(0x801311C1)
/// META_E_CA_INVALID_BLOB: the attribute's blob is malformed.
#define CAMEO_E_CA_INVALID_BLOB CAMEO_HR(0x801311C2)
/// META_E_CA_REPEATED_ARG: the attribute names an argument twice.
#define CAMEO_E_CA_REPEATED_ARG CAMEO_HR(0x801311C3)
/// META_E_CA_UNKNOWN_ARGUMENT: the attribute names an unknown argument.
#define CAMEO_E_CA_UNKNOWN_ARGUMENT CAMEO_HR(0x801311C4)
/// META_E_CA_UNEXPECTED_TYPE: the attribute's blob holds an unexpected type.
#define CAMEO_E_CA_UNEXPECTED_TYPE CAMEO_HR(0x801311C7)
/// META_E_CA_INVALID_ARGTYPE: an argument of the attribute has a type that is not allowed.
#define CAMEO_E_CA_INVALID_ARGTYPE CAMEO_HR(0x801311C8)
/// META_E_CA_INVALID_ARG_FOR_TYPE: an argument of the attribute does not suit its target.
#define CAMEO_E_CA_INVALID_ARG_FOR_TYPE CAMEO_HR(0x801311C9)
/// META_E_CA_INVALID_UUID: the attribute's GUID is malformed.
#define CAMEO_E_CA_INVALID_UUID CAMEO_HR(0x801311CA)
/// META_E_CA_INVALID_MARSHALAS_FIELDS: the fields of MarshalAs do not go together.
#define CAMEO_E_CA_INVALID_MARSHALAS_FIELDS CAMEO_HR(0x801311CB)
/// META_E_CA_NT_FIELDONLY: this native type is for fields only.
#define CAMEO_E_CA_NT_FIELDONLY CAMEO_HR(0x801311CC)
/// META_E_CA_NEGATIVE_PARAMINDEX: the parameter index is negative.
#define CAMEO_E_CA_NEGATIVE_PARAMINDEX CAMEO_HR(0x801311CD)
/// META_E_CA_NEGATIVE_CONSTSIZE: the constant size is negative.
#define CAMEO_E_CA_NEGATIVE_CONSTSIZE CAMEO_HR(0x801311CF)
/// META_E_CA_FIXEDSTR_SIZE_REQUIRED: a fixed string needs a size.
#define CAMEO_E_CA_FIXEDSTR_SIZE_REQUIRED CAMEO_HR(0x801311D0)
/// META_E_CA_CUSTMARSH_TYPE_REQUIRED: a custom marshaler needs a type.
#define CAMEO_E_CA_CUSTMARSH_TYPE_REQUIRED CAMEO_HR(0x801311D1)
/// META_E_NOT_IN_ENC_MODE: the module is not open for edit and continue.
#define CAMEO_E_NOT_IN_ENC_MODE CAMEO_HR(0x801311D4)
/// META_E_CA_BAD_FRIENDS_ARGS: InternalsVisibleTo may not give a version, culture or processor.
#define CAMEO_E_CA_BAD_FRIENDS_ARGS CAMEO_HR(0x801311E5)
/// META_E_CA_FRIENDS_SN_REQUIRED: InternalsVisibleTo needs a public key here.
#define CAMEO_E_CA_FRIENDS_SN_REQUIRED CAMEO_HR(0x801311E6)
/// CORPROF_E_FUNCTION_NOT_COMPILED: the function has no native code yet.
#define CAMEO_E_FUNCTION_NOT_COMPILED CAMEO_HR(0x80131350)
/// CORPROF_E_DATAINCOMPLETE: it is not fully loaded yet; ask in a later callback.
#define CAMEO_E_DATAINCOMPLETE CAMEO_HR(0x80131351)
/// CORPROF_E_FUNCTION_NOT_IL: the function has no IL body.
#define CAMEO_E_FUNCTION_NOT_IL CAMEO_HR(0x80131354)
/// CORPROF_E_NOT_MANAGED_THREAD: this thread has never run managed code.
#define CAMEO_E_NOT_MANAGED_THREAD CAMEO_HR(0x80131355)
/// CORPROF_E_CALL_ONLY_FROM_INIT: the call is allowed only during Initialize.
#define CAMEO_E_CALL_ONLY_FROM_INIT CAMEO_HR(0x80131356)
/// CORPROF_E_NOT_YET_AVAILABLE: the runtime has not started far enough.
#define CAMEO_E_NOT_YET_AVAILABLE CAMEO_HR(0x8013135B)
/// CORPROF_E_TYPE_IS_PARAMETERIZED: the type is generic; give its type arguments.
#define CAMEO_E_TYPE_IS_PARAMETERIZED CAMEO_HR(0x8013135C)
/// CORPROF_E_FUNCTION_IS_PARAMETERIZED: the function is generic; give its type arguments.
#define CAMEO_E_FUNCTION_IS_PARAMETERIZED CAMEO_HR(0x8013135D)
/// CORPROF_E_STACKSNAPSHOT_INVALID_TGT_THREAD: the thread has ended.
#define CAMEO_E_STACKSNAPSHOT_INVALID_TGT_THREAD CAMEO_HR(0x8013135E)
/// CORPROF_E_STACKSNAPSHOT_UNMANAGED_CTX: the starting context is not in managed code.
#define CAMEO_E_STACKSNAPSHOT_UNMANAGED_CTX CAMEO_HR(0x8013135F)
/// CORPROF_E_STACKSNAPSHOT_UNSAFE: the thread cannot be walked safely now.
#define CAMEO_E_STACKSNAPSHOT_UNSAFE CAMEO_HR(0x80131360)
/// CORPROF_E_STACKSNAPSHOT_ABORTED: the frame callback ended the walk.
#define CAMEO_E_STACKSNAPSHOT_ABORTED CAMEO_HR(0x80131361)
/// CORPROF_E_LITERALS_HAVE_NO_ADDRESS: a constant field has no address.
#define CAMEO_E_LITERALS_HAVE_NO_ADDRESS CAMEO_HR(0x80131362)
/// CORPROF_E_UNSUPPORTED_CALL_SEQUENCE: the call is not allowed here; make it in another callback
/// or on a thread of your own.
#define CAMEO_E_UNSUPPORTED_CALL_SEQUENCE CAMEO_HR(0x80131363)
/// CORPROF_E_ASYNCHRONOUS_UNSAFE: the call would take a lock, which is unsafe here.
#define CAMEO_E_ASYNCHRONOUS_UNSAFE CAMEO_HR(0x80131364)
/// CORPROF_E_CLASSID_IS_ARRAY: the class is an array.
#define CAMEO_E_CLASSID_IS_ARRAY CAMEO_HR(0x80131365)
/// CORPROF_E_CLASSID_IS_COMPOSITE: the class is a pointer or a reference.
#define CAMEO_E_CLASSID_IS_COMPOSITE CAMEO_HR(0x80131366)
/// CORPROF_E_PROFILER_DETACHING: the profiler is detaching.
#define CAMEO_E_PROFILER_DETACHING CAMEO_HR(0x80131367)
/// CORPROF_E_PROFILER_NOT_ATTACHABLE: the profiler cannot be attached.
#define CAMEO_E_PROFILER_NOT_ATTACHABLE CAMEO_HR(0x80131368)
/// CORPROF_E_UNRECOGNIZED_PIPE_MSG_FORMAT: the attach request is malformed.
#define CAMEO_E_UNRECOGNIZED_PIPE_MSG_FORMAT CAMEO_HR(0x80131369)
/// CORPROF_E_PROFILER_ALREADY_ACTIVE: a profiler is loaded already.
#define CAMEO_E_PROFILER_ALREADY_ACTIVE CAMEO_HR(0x8013136A)
/// CORPROF_E_PROFILEE_INCOMPATIBLE_WITH_TRIGGER: the process cannot take this attach request.
#define CAMEO_E_PROFILEE_INCOMPATIBLE_WITH_TRIGGER CAMEO_HR(0x8013136B)
/// CORPROF_E_IPC_FAILED: the process could not be reached.
#define CAMEO_E_IPC_FAILED CAMEO_HR(0x8013136C)
/// CORPROF_E_PROFILEE_PROCESS_NOT_FOUND: the process was not found.
#define CAMEO_E_PROFILEE_PROCESS_NOT_FOUND CAMEO_HR(0x8013136D)
/// CORPROF_E_CALLBACK3_REQUIRED: the profiler lacks ICorProfilerCallback3.
#define CAMEO_E_CALLBACK3_REQUIRED CAMEO_HR(0x8013136E)
/// CORPROF_E_UNSUPPORTED_FOR_ATTACHING_PROFILER: this needs a profiler that is loaded at start-up.
#define CAMEO_E_UNSUPPORTED_FOR_ATTACHING_PROFILER CAMEO_HR(0x8013136F)
/// CORPROF_E_IRREVERSIBLE_INSTRUMENTATION_PRESENT: a profiler that has changed code cannot detach.
#define CAMEO_E_IRREVERSIBLE_INSTRUMENTATION_PRESENT CAMEO_HR(0x80131370)
/// CORPROF_E_RUNTIME_UNINITIALIZED: the runtime has not finished starting.
#define CAMEO_E_RUNTIME_UNINITIALIZED CAMEO_HR(0x80131371)
/// CORPROF_E_IMMUTABLE_FLAGS_SET: a profiler that set an immutable flag cannot detach.
#define CAMEO_E_IMMUTABLE_FLAGS_SET CAMEO_HR(0x80131372)
/// CORPROF_E_PROFILER_NOT_YET_INITIALIZED: Initialize has not returned yet.
#define CAMEO_E_PROFILER_NOT_YET_INITIALIZED CAMEO_HR(0x80131373)
/// CORPROF_E_INCONSISTENT_WITH_FLAGS: the event mask lacks a flag that the call needs.
#define CAMEO_E_INCONSISTENT_WITH_FLAGS CAMEO_HR(0x80131374)
/// CORPROF_E_PROFILER_CANCEL_ACTIVATION: the profiler declined to load.
#define CAMEO_E_PROFILER_CANCEL_ACTIVATION CAMEO_HR(0x80131375)
/// CORPROF_E_CONCURRENT_GC_NOT_PROFILABLE: MONITOR_GC must be set during Initialize while
/// background GC is on.
#define CAMEO_E_CONCURRENT_GC_NOT_PROFILABLE CAMEO_HR(0x80131376)
/// CORPROF_E_DEBUGGING_DISABLED: debugging is turned off.
#define CAMEO_E_DEBUGGING_DISABLED CAMEO_HR(0x80131378)
/// CORPROF_E_TIMEOUT_WAITING_FOR_CONCURRENT_GC: a background collection did not end in time.
#define CAMEO_E_TIMEOUT_WAITING_FOR_CONCURRENT_GC CAMEO_HR(0x80131379)
/// CORPROF_E_MODULE_IS_DYNAMIC: the module was emitted at run time.
#define CAMEO_E_MODULE_IS_DYNAMIC CAMEO_HR(0x8013137A)
/// CORPROF_E_CALLBACK4_REQUIRED: the profiler lacks ICorProfilerCallback4.
#define CAMEO_E_CALLBACK4_REQUIRED CAMEO_HR(0x8013137B)
/// CORPROF_E_REJIT_NOT_ENABLED: the event mask lacks ENABLE_REJIT.
#define CAMEO_E_REJIT_NOT_ENABLED CAMEO_HR(0x8013137C)
/// CORPROF_E_FUNCTION_IS_COLLECTIBLE: the function is in a collectible assembly.
#define CAMEO_E_FUNCTION_IS_COLLECTIBLE CAMEO_HR(0x8013137E)
/// CORPROF_E_CALLBACK6_REQUIRED: the profiler lacks ICorProfilerCallback6.
#define CAMEO_E_CALLBACK6_REQUIRED CAMEO_HR(0x80131380)
/// CORPROF_E_CALLBACK7_REQUIRED: the profiler lacks ICorProfilerCallback7.
#define CAMEO_E_CALLBACK7_REQUIRED CAMEO_HR(0x80131382)
/// CORPROF_E_REJIT_INLINING_DISABLED: the runtime is not tracking inlining.
#define CAMEO_E_REJIT_INLINING_DISABLED CAMEO_HR(0x80131383)
/// CORPROF_E_SUSPENSION_IN_PROGRESS: the runtime is being suspended already.
#define CAMEO_E_SUSPENSION_IN_PROGRESS CAMEO_HR(0x80131388)
/// CORPROF_E_NOT_GC_OBJECT: the object is outside the GC heap.
#define CAMEO_E_NOT_GC_OBJECT CAMEO_HR(0x80131389)
/// CORPROF_E_MODULE_IS_ENC: the module is under edit and continue.
#define CAMEO_E_MODULE_IS_ENC CAMEO_HR(0x8013138A)
/// CORDIAGIPC_E_BAD_ENCODING: the diagnostics request is malformed.
#define CAMEO_E_BAD_ENCODING CAMEO_HR(0x80131384)
/// CORDIAGIPC_E_UNKNOWN_COMMAND: the runtime does not know this diagnostics command.
#define CAMEO_E_UNKNOWN_COMMAND CAMEO_HR(0x80131385)
/// CORDIAGIPC_E_UNKNOWN_MAGIC: the runtime does not know this diagnostics protocol.
#define CAMEO_E_UNKNOWN_MAGIC CAMEO_HR(0x80131386)
/// CORDIAGIPC_E_UNKNOWN_ERROR: the diagnostics server failed.
#define CAMEO_E_UNKNOWN_ERROR CAMEO_HR(0x80131387)
/// COR_E_TYPELOAD: the type could not be loaded.
#define CAMEO_E_TYPELOAD CAMEO_HR(0x80131522)
/// COR_E_BADIMAGEFORMAT: the image is malformed.
#define CAMEO_E_BADIMAGEFORMAT CAMEO_HR(0x8007000B)
/// COR_E_INVALIDPROGRAM: the IL is not valid.
#define CAMEO_E_INVALIDPROGRAM CAMEO_HR(0x8013153A)
/// COR_E_INVALIDOPERATION: the call is not valid in this state.
#define CAMEO_E_INVALIDOPERATION CAMEO_HR(0x80131509)
/// COR_E_NOTSUPPORTED: it is not supported.
#define CAMEO_E_NOTSUPPORTED CAMEO_HR(0x80131515)
/// COR_E_OVERFLOW: a number overflowed.
#define CAMEO_E_OVERFLOW CAMEO_HR(0x80131516)
/// COR_E_MISSINGFIELD: there is no such field.
#define CAMEO_E_MISSINGFIELD CAMEO_HR(0x80131511)
/// CORDBG_E_CODE_NOT_AVAILABLE: the code is not available.
#define CAMEO_E_CODE_NOT_AVAILABLE CAMEO_HR(0x80131309)
/// CAMEO_E_RUNTIME_TOO_OLD: the runtime is too old for this call.
#define CAMEO_E_RUNTIME_TOO_OLD CAMEO_HR(0xA0CA0001)
/// CAMEO_E_NOT_LOADED: the profiler is not loaded in a runtime.
#define CAMEO_E_NOT_LOADED CAMEO_HR(0xA0CA0002)
/// CAMEO_E_LIMIT: the input is past one of the kit's stated limits.
#define CAMEO_E_LIMIT CAMEO_HR(0xA0CA0003)
/// CAMEO_E_NOT_FOUND: nothing has that name.
#define CAMEO_E_NOT_FOUND CAMEO_HR(0xA0CA0004)
/// CAMEO_E_BAD_UTF8: the text is not valid UTF-8.
#define CAMEO_E_BAD_UTF8 CAMEO_HR(0xA0CA0005)
/// CAMEO_E_BAD_PAYLOAD: the event's payload does not match its description.
#define CAMEO_E_BAD_PAYLOAD CAMEO_HR(0xA0CA0006)
/// CAMEO_E_WRONG_TYPE: the value is of another type.
#define CAMEO_E_WRONG_TYPE CAMEO_HR(0xA0CA0007)

#endif
