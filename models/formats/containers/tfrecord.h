#pragma once

#include "formats/content.h"

#include <vector>

namespace benchlens {

/// True if the first eight bytes are followed by their own checksum.
bool beginsLikeTfRecord(std::string_view bytes);

struct TfRecords {
    std::vector<std::string_view> records; ///< those before any damage; they point into the bytes
    std::optional<ReadError> damage;
};

TfRecords splitTfRecords(std::string_view bytes);

} // namespace benchlens
