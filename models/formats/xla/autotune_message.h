#pragma once

#include "formats/protobuf/message_parsing.h"

namespace benchlens {

/// One of the top-level messages of autotune.proto.
struct AutotuneMessage {
    std::unique_ptr<google::protobuf::Message> message;
    bool isText = false;
    UnknownNames unknown;
    std::optional<Place> cutAt; ///< the message has the complete entries before this
};

/// Nothing without positive evidence, unless `isForced`. Throws ReadError for an autotune file that is damaged.
std::optional<AutotuneMessage> parseAutotune(const Content& content, bool isForced);

/// What a file is that resembles autotune results and holds none; empty for any other.
QString lookAlikeOf(const Content& content);

/// By its first bytes. Among binary messages, only parsing can tell.
bool mayBeAutotune(const Content& content);

} // namespace benchlens
