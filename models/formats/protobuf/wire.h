#pragma once

#include "formats/protobuf/message_parsing.h"

#include <google/protobuf/any.pb.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <optional>
#include <stdexcept>

namespace benchlens {

inline google::protobuf::io::CodedInputStream streamOf(std::string_view bytes)
{
    return google::protobuf::io::CodedInputStream(reinterpret_cast<const uint8_t*>(bytes.data()),
                                                  static_cast<int>(bytes.size()));
}

/// The low three bits of a tag. The schemas here have no groups.
enum class WireType : std::uint8_t { Varint = 0, Fixed64 = 1, LengthDelimited = 2, Fixed32 = 5 };

inline WireType wireTypeOf(std::uint32_t tag)
{
    return static_cast<WireType>(tag & 7);
}

inline int fieldNumberOf(std::uint32_t tag)
{
    return static_cast<int>(tag >> 3);
}

/// Skips the value behind a tag that was just read. False if the tag is invalid or the value is cut off.
bool skipField(google::protobuf::io::CodedInputStream& input, std::uint32_t tag);

/// With maps in order, so that equal messages give equal files.
inline std::string stableBytesOf(const google::protobuf::Message& message)
{
    std::string bytes;
    google::protobuf::io::StringOutputStream sink(&bytes);
    google::protobuf::io::CodedOutputStream output(&sink);
    output.SetSerializationDeterministic(true);
    if (!message.SerializeToCodedStream(&output))
        throw std::length_error("the message is larger than the 2 GiB that protobuf can write");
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
