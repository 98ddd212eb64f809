#pragma once

#include "results/field_tree.h"

#include <google/protobuf/message.h>

namespace benchlens {

/// Every field that is set, with maps by key, known `Any` payloads opened, and unknown fields by number.
Field fieldsOf(const google::protobuf::Message& message);

} // namespace benchlens
