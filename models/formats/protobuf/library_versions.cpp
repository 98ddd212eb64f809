#include "formats/protobuf/library_versions.h"

#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif

namespace benchlens {

void silenceProtobufLog()
{
#if GOOGLE_PROTOBUF_VERSION >= 4022000
    absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#else
    google::protobuf::SetLogHandler(nullptr);
#endif
}

} // namespace benchlens
