#pragma once

#include "base/text.h"
#include "formats/content.h"

#include <QStringList>

#include <google/protobuf/message.h>

/// Reads any message in its three encodings, tolerating what a newer schema may add.
namespace benchlens {

/// The names of the fields, enum values and `Any` types that were passed over.
using UnknownNames = QStringList;

/// Keeps each name once, and at most 100.
inline void addUnknownName(UnknownNames& names, std::string_view name)
{
    if (names.size() < 100 && !names.contains(asText(name)))
        names.append(asText(name));
}

inline Problem passedOverNote(const UnknownNames& names)
{
    return {.kind = Problem::Kind::Note,
            .cause = Tr::tr("passed over what Benchlens does not know: %1").arg(listed(names, 5))};
}

/// These throw ReadError. A JSON text needs Content::padding behind it.
UnknownNames parseJsonMessage(std::string_view text, google::protobuf::Message& message);
UnknownNames parseTextMessage(std::string_view text, google::protobuf::Message& message);

/// Protobuf's own parse, within the limit on fields.
bool parseWire(std::string_view bytes, google::protobuf::Message& message);

/// False also where a known field has the wrong wire type, which marks a message of another kind.
bool parseBinaryMessage(std::string_view bytes, google::protobuf::Message& message);

/// Says where and why bytes that parseBinaryMessage refused stop making sense.
ReadError binaryDamage(std::string_view bytes, const google::protobuf::Message& prototype);

/// The message type that an `Any` names, under whatever package; null if it is unknown.
const google::protobuf::Descriptor* findAnyType(std::string_view typeUrl);

/// A new message of the type that findAnyType gave.
std::unique_ptr<google::protobuf::Message> newMessage(const google::protobuf::Descriptor* type);

} // namespace benchlens
