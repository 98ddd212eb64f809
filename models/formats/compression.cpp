#include "formats/compression.h"

#include "formats/content.h"
#include "results/text.h"

#include <QScopeGuard>

#define ZLIB_CONST
#include <zlib.h>

#include <vector>

namespace benchlens {
namespace {

/// Returns the full size, but stores no more than `keep` bytes.
size_t inflateAll(std::string_view compressed, std::string& output, size_t keep)
{
    constexpr int gzipOrZlib = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, gzipOrZlib) != Z_OK)
        throw std::bad_alloc();
    const auto cleanUp = qScopeGuard([&] { inflateEnd(&stream); });
    stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
    stream.avail_in = static_cast<uInt>(compressed.size());

    std::vector<char> chunk(1 << 16);
    size_t total = 0;
    while (true) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = static_cast<uInt>(chunk.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        const Place place{.byte = std::ssize(compressed) - stream.avail_in};
        if (status == Z_BUF_ERROR)
            throw ReadError(phrase("the compressed data is cut off"), place);
        if (status != Z_OK && status != Z_STREAM_END)
            throw ReadError(phrase("the compressed data is damaged (%1)", QString(stream.msg)), place);

        const size_t produced = chunk.size() - stream.avail_out;
        total += produced;
        if (total > maxContentSize)
            throw ReadError(phrase("expands past the limit of 1 GiB"));
        if (total <= keep)
            output.append(chunk.data(), produced);
        if (status == Z_STREAM_END) {
            // Archivers pad with zeros.
            if (compressed.find_first_not_of('\0', compressed.size() - stream.avail_in) == std::string_view::npos)
                return total;
            inflateReset(&stream); // gzip members may follow each other
        }
    }
}

} // namespace

QString compressionOf(std::string_view bytes)
{
    if (bytes.starts_with("\x1f\x8b"))
        return "gzip";
    const bool isZlib = bytes.size() > 2 && bytes[0] == 'x' &&
                        std::string_view("\x01\x5e\x9c\xda").find(bytes[1]) != std::string_view::npos;
    return isZlib ? "zlib" : "";
}

std::string decompress(std::string_view compressed)
{
    // Large data is measured first, so that a file that expands without end takes no memory.
    constexpr size_t small = size_t(64) << 20;
    std::string output;
    const size_t size = inflateAll(compressed, output, small);
    if (size > small) {
        output = std::string();
        output.reserve(size + Content::padding);
        inflateAll(compressed, output, size);
    }
    return output;
}

} // namespace benchlens
