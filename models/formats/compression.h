#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace benchlens {

/// "gzip" or "zlib" if the bytes begin with that header, else empty.
QString compressionOf(std::string_view bytes);

/// Throws ReadError for damaged data, and for data that expands past the size limit.
std::string decompress(std::string_view compressed);

} // namespace benchlens
