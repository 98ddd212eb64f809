#pragma once

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/stubs/common.h>

#include <string_view>

/// What protobuf 22 changed, behind one interface for the versions before and after it.
namespace benchlens {

/// Trying a reader on foreign bytes is routine, and protobuf would log each attempt.
void silenceProtobufLog();

/// Lines and columns count from 0.
class ParseErrorCollector : public google::protobuf::io::ErrorCollector
{
protected:
    virtual void onError(int line, int column, std::string_view message) = 0;
    virtual void onWarning(std::string_view message) = 0;

private:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
    void RecordError(int line, int column, absl::string_view message) override { onError(line, column, message); }
    void RecordWarning(int /*line*/, int /*column*/, absl::string_view message) override { onWarning(message); }
#else
    void AddError(int line, int column, const std::string& message) override { onError(line, column, message); }
    void AddWarning(int /*line*/, int /*column*/, const std::string& message) override { onWarning(message); }
#endif
};

} // namespace benchlens
