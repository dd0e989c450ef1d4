// Each status's name and message.
// Generated from spec/statuses.toml by `make generate`; edit that instead.
#include "kit/base/status.h"

const uint32_t cameo__status_codes[] = {
    0x00000000, // S_OK
    0x00000001, // S_FALSE
    0x00131106, // CLDB_S_TRUNCATION
    0x00131197, // META_S_DUPLICATE
    0x80004001, // E_NOTIMPL
    0x80004002, // E_NOINTERFACE
    0x80004003, // E_POINTER
    0x80004004, // E_ABORT
    0x80004005, // E_FAIL
    0x8000000A, // E_PENDING
    0x8000FFFF, // E_UNEXPECTED
    0x80070005, // E_ACCESSDENIED
    0x80070006, // E_HANDLE
    0x8007000E, // E_OUTOFMEMORY
    0x80070057, // E_INVALIDARG
    0x80040110, // CLASS_E_NOAGGREGATION
    0x80040111, // CLASS_E_CLASSNOTAVAILABLE
    0x80070002, // ERROR_FILE_NOT_FOUND
    0x8007007E, // ERROR_MOD_NOT_FOUND
    0x8007007F, // ERROR_PROC_NOT_FOUND
    0x8007007A, // ERROR_INSUFFICIENT_BUFFER
    0x800700CB, // ERROR_ENVVAR_NOT_FOUND
    0x800705B4, // ERROR_TIMEOUT
    0x80131100, // CLDB_E_FILE_BADREAD
    0x80131101, // CLDB_E_FILE_BADWRITE
    0x80131107, // CLDB_E_FILE_OLDVER
    0x8013110A, // CLDB_E_SMDUPLICATE
    0x8013110B, // CLDB_E_NO_DATA
    0x8013110D, // CLDB_E_INCOMPATIBLE
    0x8013110E, // CLDB_E_FILE_CORRUPT
    0x80131110, // CLDB_E_BADUPDATEMODE
    0x80131124, // CLDB_E_INDEX_NOTFOUND
    0x80131130, // CLDB_E_RECORD_NOTFOUND
    0x80131135, // CLDB_E_RECORD_OUTOFORDER
    0x80131154, // CLDB_E_TOO_BIG
    0x80131FFF, // CLDB_E_INTERNALERROR
    0x8013115F, // META_E_INVALID_TOKEN_TYPE
    0x8013118A, // META_E_BADMETADATA
    0x80131192, // META_E_BAD_SIGNATURE
    0x80131193, // META_E_BAD_INPUT_PARAMETER
    0x80131196, // META_E_CANNOTRESOLVETYPEREF
    0x80131198, // META_E_STRINGSPACE_FULL
    0x8013119A, // META_E_HAS_UNMARKALL
    0x8013119B, // META_E_MUST_CALL_UNMARKALL
    0x801311C0, // META_E_CA_INVALID_TARGET
    0x801311C1, // META_E_CA_INVALID_VALUE
    0x801311C2, // META_E_CA_INVALID_BLOB
    0x801311C3, // META_E_CA_REPEATED_ARG
    0x801311C4, // META_E_CA_UNKNOWN_ARGUMENT
    0x801311C7, // META_E_CA_UNEXPECTED_TYPE
    0x801311C8, // META_E_CA_INVALID_ARGTYPE
    0x801311C9, // META_E_CA_INVALID_ARG_FOR_TYPE
    0x801311CA, // META_E_CA_INVALID_UUID
    0x801311CB, // META_E_CA_INVALID_MARSHALAS_FIELDS
    0x801311CC, // META_E_CA_NT_FIELDONLY
    0x801311CD, // META_E_CA_NEGATIVE_PARAMINDEX
    0x801311CF, // META_E_CA_NEGATIVE_CONSTSIZE
    0x801311D0, // META_E_CA_FIXEDSTR_SIZE_REQUIRED
    0x801311D1, // META_E_CA_CUSTMARSH_TYPE_REQUIRED
    0x801311D4, // META_E_NOT_IN_ENC_MODE
    0x801311E5, // META_E_CA_BAD_FRIENDS_ARGS
    0x801311E6, // META_E_CA_FRIENDS_SN_REQUIRED
    0x80131350, // CORPROF_E_FUNCTION_NOT_COMPILED
    0x80131351, // CORPROF_E_DATAINCOMPLETE
    0x80131354, // CORPROF_E_FUNCTION_NOT_IL
    0x80131355, // CORPROF_E_NOT_MANAGED_THREAD
    0x80131356, // CORPROF_E_CALL_ONLY_FROM_INIT
    0x8013135B, // CORPROF_E_NOT_YET_AVAILABLE
    0x8013135C, // CORPROF_E_TYPE_IS_PARAMETERIZED
    0x8013135D, // CORPROF_E_FUNCTION_IS_PARAMETERIZED
    0x8013135E, // CORPROF_E_STACKSNAPSHOT_INVALID_TGT_THREAD
    0x8013135F, // CORPROF_E_STACKSNAPSHOT_UNMANAGED_CTX
    0x80131360, // CORPROF_E_STACKSNAPSHOT_UNSAFE
    0x80131361, // CORPROF_E_STACKSNAPSHOT_ABORTED
    0x80131362, // CORPROF_E_LITERALS_HAVE_NO_ADDRESS
    0x80131363, // CORPROF_E_UNSUPPORTED_CALL_SEQUENCE
    0x80131364, // CORPROF_E_ASYNCHRONOUS_UNSAFE
    0x80131365, // CORPROF_E_CLASSID_IS_ARRAY
    0x80131366, // CORPROF_E_CLASSID_IS_COMPOSITE
    0x80131367, // CORPROF_E_PROFILER_DETACHING
    0x80131368, // CORPROF_E_PROFILER_NOT_ATTACHABLE
    0x80131369, // CORPROF_E_UNRECOGNIZED_PIPE_MSG_FORMAT
    0x8013136A, // CORPROF_E_PROFILER_ALREADY_ACTIVE
    0x8013136B, // CORPROF_E_PROFILEE_INCOMPATIBLE_WITH_TRIGGER
    0x8013136C, // CORPROF_E_IPC_FAILED
    0x8013136D, // CORPROF_E_PROFILEE_PROCESS_NOT_FOUND
    0x8013136E, // CORPROF_E_CALLBACK3_REQUIRED
    0x8013136F, // CORPROF_E_UNSUPPORTED_FOR_ATTACHING_PROFILER
    0x80131370, // CORPROF_E_IRREVERSIBLE_INSTRUMENTATION_PRESENT
    0x80131371, // CORPROF_E_RUNTIME_UNINITIALIZED
    0x80131372, // CORPROF_E_IMMUTABLE_FLAGS_SET
    0x80131373, // CORPROF_E_PROFILER_NOT_YET_INITIALIZED
    0x80131374, // CORPROF_E_INCONSISTENT_WITH_FLAGS
    0x80131375, // CORPROF_E_PROFILER_CANCEL_ACTIVATION
    0x80131376, // CORPROF_E_CONCURRENT_GC_NOT_PROFILABLE
    0x80131378, // CORPROF_E_DEBUGGING_DISABLED
    0x80131379, // CORPROF_E_TIMEOUT_WAITING_FOR_CONCURRENT_GC
    0x8013137A, // CORPROF_E_MODULE_IS_DYNAMIC
    0x8013137B, // CORPROF_E_CALLBACK4_REQUIRED
    0x8013137C, // CORPROF_E_REJIT_NOT_ENABLED
    0x8013137E, // CORPROF_E_FUNCTION_IS_COLLECTIBLE
    0x80131380, // CORPROF_E_CALLBACK6_REQUIRED
    0x80131382, // CORPROF_E_CALLBACK7_REQUIRED
    0x80131383, // CORPROF_E_REJIT_INLINING_DISABLED
    0x80131388, // CORPROF_E_SUSPENSION_IN_PROGRESS
    0x80131389, // CORPROF_E_NOT_GC_OBJECT
    0x8013138A, // CORPROF_E_MODULE_IS_ENC
    0x80131384, // CORDIAGIPC_E_BAD_ENCODING
    0x80131385, // CORDIAGIPC_E_UNKNOWN_COMMAND
    0x80131386, // CORDIAGIPC_E_UNKNOWN_MAGIC
    0x80131387, // CORDIAGIPC_E_UNKNOWN_ERROR
    0x80131522, // COR_E_TYPELOAD
    0x8007000B, // COR_E_BADIMAGEFORMAT
    0x8013153A, // COR_E_INVALIDPROGRAM
    0x80131509, // COR_E_INVALIDOPERATION
    0x80131515, // COR_E_NOTSUPPORTED
    0x80131516, // COR_E_OVERFLOW
    0x80131511, // COR_E_MISSINGFIELD
    0x80131309, // CORDBG_E_CODE_NOT_AVAILABLE
    0xA0CA0001, // CAMEO_E_RUNTIME_TOO_OLD
    0xA0CA0002, // CAMEO_E_NOT_LOADED
    0xA0CA0003, // CAMEO_E_LIMIT
    0xA0CA0004, // CAMEO_E_NOT_FOUND
    0xA0CA0005, // CAMEO_E_BAD_UTF8
    0xA0CA0006, // CAMEO_E_BAD_PAYLOAD
    0xA0CA0007, // CAMEO_E_WRONG_TYPE
};

const char cameo__status_texts[] =
    "S_OK\0"
    "success\0"
    "S_FALSE\0"
    "success, with nothing more to give\0"
    "CLDB_S_TRUNCATION\0"
    "success, but the text was cut to fit the buffer\0"
    "META_S_DUPLICATE\0"
    "success, but the same definition was there already\0"
    "E_NOTIMPL\0"
    "the runtime does not implement this call\0"
    "E_NOINTERFACE\0"
    "the object has no such interface\0"
    "E_POINTER\0"
    "a pointer is null\0"
    "E_ABORT\0"
    "stopped on purpose\0"
    "E_FAIL\0"
    "it failed, and no reason was given\0"
    "E_PENDING\0"
    "the data is not ready yet\0"
    "E_UNEXPECTED\0"
    "an unexpected failure\0"
    "E_ACCESSDENIED\0"
    "access is denied\0"
    "E_HANDLE\0"
    "the handle is not valid\0"
    "E_OUTOFMEMORY\0"
    "out of memory\0"
    "E_INVALIDARG\0"
    "an argument is not valid\0"
    "CLASS_E_NOAGGREGATION\0"
    "the class cannot be aggregated\0"
    "CLASS_E_CLASSNOTAVAILABLE\0"
    "the library has no class with this GUID\0"
    "ERROR_FILE_NOT_FOUND\0"
    "the file was not found\0"
    "ERROR_MOD_NOT_FOUND\0"
    "the library, or one that it needs, could not be loaded\0"
    "ERROR_PROC_NOT_FOUND\0"
    "the library lacks the entry point\0"
    "ERROR_INSUFFICIENT_BUFFER\0"
    "the buffer is too small\0"
    "ERROR_ENVVAR_NOT_FOUND\0"
    "the environment variable is not set\0"
    "ERROR_TIMEOUT\0"
    "the time ran out\0"
    "CLDB_E_FILE_BADREAD\0"
    "the metadata could not be read\0"
    "CLDB_E_FILE_BADWRITE\0"
    "the metadata could not be written\0"
    "CLDB_E_FILE_OLDVER\0"
    "the metadata's format is too old\0"
    "CLDB_E_SMDUPLICATE\0"
    "the shared memory exists already\0"
    "CLDB_E_NO_DATA\0"
    "the image holds no metadata\0"
    "CLDB_E_INCOMPATIBLE\0"
    "the metadata's format is not supported\0"
    "CLDB_E_FILE_CORRUPT\0"
    "the metadata is corrupt\0"
    "CLDB_E_BADUPDATEMODE\0"
    "the metadata cannot be changed in this mode\0"
    "CLDB_E_INDEX_NOTFOUND\0"
    "the token points past the end of its table\0"
    "CLDB_E_RECORD_NOTFOUND\0"
    "the metadata has no such record\0"
    "CLDB_E_RECORD_OUTOFORDER\0"
    "the records are out of order\0"
    "CLDB_E_TOO_BIG\0"
    "the blob or string is too large\0"
    "CLDB_E_INTERNALERROR\0"
    "the metadata engine failed\0"
    "META_E_INVALID_TOKEN_TYPE\0"
    "the token is from the wrong table\0"
    "META_E_BADMETADATA\0"
    "the metadata is inconsistent\0"
    "META_E_BAD_SIGNATURE\0"
    "the signature is malformed\0"
    "META_E_BAD_INPUT_PARAMETER\0"
    "an argument of the metadata call is not valid\0"
    "META_E_CANNOTRESOLVETYPEREF\0"
    "the referenced type is in no open module\0"
    "META_E_STRINGSPACE_FULL\0"
    "the module has no room for more strings\0"
    "META_E_HAS_UNMARKALL\0"
    "the tokens were unmarked already\0"
    "META_E_MUST_CALL_UNMARKALL\0"
    "the tokens must be unmarked first\0"
    "META_E_CA_INVALID_TARGET\0"
    "the attribute does not apply to this target\0"
    "META_E_CA_INVALID_VALUE\0"
    "a value of the attribute is not valid\0"
    "META_E_CA_INVALID_BLOB\0"
    "the attribute's blob is malformed\0"
    "META_E_CA_REPEATED_ARG\0"
    "the attribute names an argument twice\0"
    "META_E_CA_UNKNOWN_ARGUMENT\0"
    "the attribute names an unknown argument\0"
    "META_E_CA_UNEXPECTED_TYPE\0"
    "the attribute's blob holds an unexpected type\0"
    "META_E_CA_INVALID_ARGTYPE\0"
    "an argument of the attribute has a type that is not allowed\0"
    "META_E_CA_INVALID_ARG_FOR_TYPE\0"
    "an argument of the attribute does not suit its target\0"
    "META_E_CA_INVALID_UUID\0"
    "the attribute's GUID is malformed\0"
    "META_E_CA_INVALID_MARSHALAS_FIELDS\0"
    "the fields of MarshalAs do not go together\0"
    "META_E_CA_NT_FIELDONLY\0"
    "this native type is for fields only\0"
    "META_E_CA_NEGATIVE_PARAMINDEX\0"
    "the parameter index is negative\0"
    "META_E_CA_NEGATIVE_CONSTSIZE\0"
    "the constant size is negative\0"
    "META_E_CA_FIXEDSTR_SIZE_REQUIRED\0"
    "a fixed string needs a size\0"
    "META_E_CA_CUSTMARSH_TYPE_REQUIRED\0"
    "a custom marshaler needs a type\0"
    "META_E_NOT_IN_ENC_MODE\0"
    "the module is not open for edit and continue\0"
    "META_E_CA_BAD_FRIENDS_ARGS\0"
    "InternalsVisibleTo may not give a version, culture or processor\0"
    "META_E_CA_FRIENDS_SN_REQUIRED\0"
    "InternalsVisibleTo needs a public key here\0"
    "CORPROF_E_FUNCTION_NOT_COMPILED\0"
    "the function has no native code yet\0"
    "CORPROF_E_DATAINCOMPLETE\0"
    "it is not fully loaded yet; ask in a later callback\0"
    "CORPROF_E_FUNCTION_NOT_IL\0"
    "the function has no IL body\0"
    "CORPROF_E_NOT_MANAGED_THREAD\0"
    "this thread has never run managed code\0"
    "CORPROF_E_CALL_ONLY_FROM_INIT\0"
    "the call is allowed only during Initialize\0"
    "CORPROF_E_NOT_YET_AVAILABLE\0"
    "the runtime has not started far enough\0"
    "CORPROF_E_TYPE_IS_PARAMETERIZED\0"
    "the type is generic; give its type arguments\0"
    "CORPROF_E_FUNCTION_IS_PARAMETERIZED\0"
    "the function is generic; give its type arguments\0"
    "CORPROF_E_STACKSNAPSHOT_INVALID_TGT_THREAD\0"
    "the thread has ended\0"
    "CORPROF_E_STACKSNAPSHOT_UNMANAGED_CTX\0"
    "the starting context is not in managed code\0"
    "CORPROF_E_STACKSNAPSHOT_UNSAFE\0"
    "the thread cannot be walked safely now\0"
    "CORPROF_E_STACKSNAPSHOT_ABORTED\0"
    "the frame callback ended the walk\0"
    "CORPROF_E_LITERALS_HAVE_NO_ADDRESS\0"
    "a constant field has no address\0"
    "CORPROF_E_UNSUPPORTED_CALL_SEQUENCE\0"
    "the call is not allowed here; make it in another callback or on a thread of your own\0"
    "CORPROF_E_ASYNCHRONOUS_UNSAFE\0"
    "the call would take a lock, which is unsafe here\0"
    "CORPROF_E_CLASSID_IS_ARRAY\0"
    "the class is an array\0"
    "CORPROF_E_CLASSID_IS_COMPOSITE\0"
    "the class is a pointer or a reference\0"
    "CORPROF_E_PROFILER_DETACHING\0"
    "the profiler is detaching\0"
    "CORPROF_E_PROFILER_NOT_ATTACHABLE\0"
    "the profiler cannot be attached\0"
    "CORPROF_E_UNRECOGNIZED_PIPE_MSG_FORMAT\0"
    "the attach request is malformed\0"
    "CORPROF_E_PROFILER_ALREADY_ACTIVE\0"
    "a profiler is loaded already\0"
    "CORPROF_E_PROFILEE_INCOMPATIBLE_WITH_TRIGGER\0"
    "the process cannot take this attach request\0"
    "CORPROF_E_IPC_FAILED\0"
    "the process could not be reached\0"
    "CORPROF_E_PROFILEE_PROCESS_NOT_FOUND\0"
    "the process was not found\0"
    "CORPROF_E_CALLBACK3_REQUIRED\0"
    "the profiler lacks ICorProfilerCallback3\0"
    "CORPROF_E_UNSUPPORTED_FOR_ATTACHING_PROFILER\0"
    "this needs a profiler that is loaded at start-up\0"
    "CORPROF_E_IRREVERSIBLE_INSTRUMENTATION_PRESENT\0"
    "a profiler that has changed code cannot detach\0"
    "CORPROF_E_RUNTIME_UNINITIALIZED\0"
    "the runtime has not finished starting\0"
    "CORPROF_E_IMMUTABLE_FLAGS_SET\0"
    "a profiler that set an immutable flag cannot detach\0"
    "CORPROF_E_PROFILER_NOT_YET_INITIALIZED\0"
    "Initialize has not returned yet\0"
    "CORPROF_E_INCONSISTENT_WITH_FLAGS\0"
    "the event mask lacks a flag that the call needs\0"
    "CORPROF_E_PROFILER_CANCEL_ACTIVATION\0"
    "the profiler declined to load\0"
    "CORPROF_E_CONCURRENT_GC_NOT_PROFILABLE\0"
    "MONITOR_GC must be set during Initialize while background GC is on\0"
    "CORPROF_E_DEBUGGING_DISABLED\0"
    "debugging is turned off\0"
    "CORPROF_E_TIMEOUT_WAITING_FOR_CONCURRENT_GC\0"
    "a background collection did not end in time\0"
    "CORPROF_E_MODULE_IS_DYNAMIC\0"
    "the module was emitted at run time\0"
    "CORPROF_E_CALLBACK4_REQUIRED\0"
    "the profiler lacks ICorProfilerCallback4\0"
    "CORPROF_E_REJIT_NOT_ENABLED\0"
    "the event mask lacks ENABLE_REJIT\0"
    "CORPROF_E_FUNCTION_IS_COLLECTIBLE\0"
    "the function is in a collectible assembly\0"
    "CORPROF_E_CALLBACK6_REQUIRED\0"
    "the profiler lacks ICorProfilerCallback6\0"
    "CORPROF_E_CALLBACK7_REQUIRED\0"
    "the profiler lacks ICorProfilerCallback7\0"
    "CORPROF_E_REJIT_INLINING_DISABLED\0"
    "the runtime is not tracking inlining\0"
    "CORPROF_E_SUSPENSION_IN_PROGRESS\0"
    "the runtime is being suspended already\0"
    "CORPROF_E_NOT_GC_OBJECT\0"
    "the object is outside the GC heap\0"
    "CORPROF_E_MODULE_IS_ENC\0"
    "the module is under edit and continue\0"
    "CORDIAGIPC_E_BAD_ENCODING\0"
    "the diagnostics request is malformed\0"
    "CORDIAGIPC_E_UNKNOWN_COMMAND\0"
    "the runtime does not know this diagnostics command\0"
    "CORDIAGIPC_E_UNKNOWN_MAGIC\0"
    "the runtime does not know this diagnostics protocol\0"
    "CORDIAGIPC_E_UNKNOWN_ERROR\0"
    "the diagnostics server failed\0"
    "COR_E_TYPELOAD\0"
    "the type could not be loaded\0"
    "COR_E_BADIMAGEFORMAT\0"
    "the image is malformed\0"
    "COR_E_INVALIDPROGRAM\0"
    "the IL is not valid\0"
    "COR_E_INVALIDOPERATION\0"
    "the call is not valid in this state\0"
    "COR_E_NOTSUPPORTED\0"
    "it is not supported\0"
    "COR_E_OVERFLOW\0"
    "a number overflowed\0"
    "COR_E_MISSINGFIELD\0"
    "there is no such field\0"
    "CORDBG_E_CODE_NOT_AVAILABLE\0"
    "the code is not available\0"
    "CAMEO_E_RUNTIME_TOO_OLD\0"
    "the runtime is too old for this call\0"
    "CAMEO_E_NOT_LOADED\0"
    "the profiler is not loaded in a runtime\0"
    "CAMEO_E_LIMIT\0"
    "the input is past one of the kit's stated limits\0"
    "CAMEO_E_NOT_FOUND\0"
    "nothing has that name\0"
    "CAMEO_E_BAD_UTF8\0"
    "the text is not valid UTF-8\0"
    "CAMEO_E_BAD_PAYLOAD\0"
    "the event's payload does not match its description\0"
    "CAMEO_E_WRONG_TYPE\0"
    "the value is of another type\0";
