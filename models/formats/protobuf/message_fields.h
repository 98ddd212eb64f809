#pragma once

#include "base/field_tree.h"

#include <google/protobuf/message.h>

namespace benchlens {

/// Every field that is set, with maps by key, known `Any` payloads opened, and unknown fields by number.
/// A list with more than `mostItems` ends in a line that counts the others.
Field fieldsOf(const google::protobuf::Message& message, int mostItems = INT_MAX);

} // namespace benchlens
