#pragma once

#include "formats/content.h"

#include <QIODevice>

#include <span>

namespace benchlens {

/// "gzip", "zlib", "zstd", "xz", "bzip2" or "lz4" if the bytes begin with that header, else empty.
QString compressionOf(std::string_view head);

/// Unlike other damage, it casts no doubt on what came before.
class CutOffError : public ReadError
{
public:
    using ReadError::ReadError;
};

/// Expands a device's bytes piece by piece.
class Decompressor
{
public:
    /// `compression` is as compressionOf gives it. The device must outlive the result.
    static std::unique_ptr<Decompressor> of(QIODevice& compressed, const QString& compression);
    virtual ~Decompressor() = default;

    /// Fills the buffer, short of the end. Throws ReadError. The checksum is verified only at the end.
    virtual size_t read(std::span<char> buffer) = 0;
};

/// Throws ReadError for damaged data, and for data that expands past the size limit.
std::string decompress(std::string_view compressed);

/// Throws ReadError.
size_t readFrom(QIODevice& device, std::span<char> buffer);

} // namespace benchlens
