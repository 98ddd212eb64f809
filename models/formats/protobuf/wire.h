#pragma once

#include "formats/protobuf/message_parsing.h"

#include <google/protobuf/any.pb.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <optional>

namespace benchlens {

inline google::protobuf::io::CodedInputStream streamOf(std::string_view bytes)
{
    return google::protobuf::io::CodedInputStream(reinterpret_cast<const uint8_t*>(bytes.data()),
                                                  static_cast<int>(bytes.size()));
}

/// With maps in order, so that equal messages give equal files.
inline std::string stableBytesOf(const google::protobuf::Message& message)
{
    std::string bytes;
    google::protobuf::io::StringOutputStream sink(&bytes);
    google::protobuf::io::CodedOutputStream output(&sink);
    output.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&output);
    output.Trim();
    return bytes;
}

/// Unlike Any::UnpackTo, takes the type under whatever package.
template <class Message>
std::optional<Message> payloadOf(const google::protobuf::Any& any)
{
    Message message;
    return findAnyType(any.type_url()) == Message::descriptor() && parseWire(any.value(), message)
               ? std::optional(message)
               : std::nullopt;
}

} // namespace benchlens
