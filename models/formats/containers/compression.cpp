#include "formats/containers/compression.h"

#include "base/text.h"
#include "formats/containers/libarchive_input.h"
#include "formats/containers/tfrecord.h"

#include <QBuffer>

#include <zlib.h>

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

using namespace std::string_view_literals;

constexpr size_t decompressionChunkSize = 1 << 16;

struct Filter {
    const char* name;
    std::string_view header;
    int (*enable)(archive*);
};

constexpr std::array filters = {Filter{"zstd", "\x28\xb5\x2f\xfd"sv, archive_read_support_filter_zstd},
                                Filter{"zstd", "\x50\x2a\x4d\x18"sv, archive_read_support_filter_zstd}, // of pzstd
                                Filter{"xz", "\xfd\x37zXZ\0"sv, archive_read_support_filter_xz},
                                Filter{"bzip2", "BZh"sv, archive_read_support_filter_bzip2},
                                Filter{"lz4", "\x04\x22\x4d\x18"sv, archive_read_support_filter_lz4}};

/// Not libarchive's, which knows no zlib header and does not verify gzip's checksum.
class Inflater : public Decompressor
{
public:
    explicit Inflater(QIODevice& compressed)
        : m_compressed(compressed)
        , m_input(decompressionChunkSize)
    {
        constexpr int gzipOrZlib = MAX_WBITS + 32;
        if (inflateInit2(&m_stream, gzipOrZlib) != Z_OK)
            throw std::bad_alloc();
    }

    ~Inflater() override { inflateEnd(&m_stream); }

    size_t read(std::span<char> buffer) override
    {
        m_stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        m_stream.avail_out = static_cast<uInt>(buffer.size());
        while (m_stream.avail_out > 0 && (!m_isBetweenMembers || startNextMember())) {
            refill();
            const int status = inflate(&m_stream, Z_NO_FLUSH);
            const Place place{.byte = m_compressed.pos() - m_stream.avail_in};
            if (status == Z_BUF_ERROR && m_stream.avail_out < buffer.size())
                break; // what has come is good, and the next call fails
            if (status == Z_BUF_ERROR)
                throw CutOffError(Tr::tr("the compressed data is cut off"), place);
            if (status != Z_OK && status != Z_STREAM_END)
                throw ReadError(Tr::tr("the compressed data is damaged (%1)").arg(QString(m_stream.msg)), place);
            m_isBetweenMembers = status == Z_STREAM_END;
        }
        return buffer.size() - m_stream.avail_out;
    }

private:
    bool refill()
    {
        if (m_stream.avail_in == 0) {
            m_stream.avail_in = static_cast<uInt>(readFrom(m_compressed, m_input));
            m_stream.next_in = reinterpret_cast<Bytef*>(m_input.data());
        }
        return m_stream.avail_in > 0;
    }

    /// gzip members may follow each other, and archivers pad with zeros.
    bool startNextMember()
    {
        for (; refill(); ++m_stream.next_in, --m_stream.avail_in) {
            if (*m_stream.next_in != 0)
                return inflateReset(&m_stream) == Z_OK;
        }
        return false;
    }

    QIODevice& m_compressed;
    std::vector<char> m_input;
    z_stream m_stream{};
    bool m_isBetweenMembers = false;
};

class LibarchiveFilter : public Decompressor
{
public:
    LibarchiveFilter(QIODevice& compressed, const Filter& filter)
        : m_input([&compressed](std::span<char> buffer) { return readFrom(compressed, buffer); })
    {
        // Otherwise libarchive would start a program to do it, and opening a file never runs a command.
        if (filter.enable(m_input.handle()) != ARCHIVE_OK)
            throw ReadError(Tr::tr("this system's libarchive was built without %1").arg(QString(filter.name)));
        archive_read_support_format_raw(m_input.handle());
        archive_read_support_format_empty(m_input.handle());
        archive_entry* entry = nullptr;
        const int status = m_input.open() ? archive_read_next_header(m_input.handle(), &entry) : ARCHIVE_FATAL;
        m_isEmpty = status == ARCHIVE_EOF;
        if (status < 0 || archive_filter_code(m_input.handle(), 0) == ARCHIVE_FILTER_NONE)
            fail();
    }

    size_t read(std::span<char> buffer) override
    {
        const la_ssize_t count = m_isEmpty ? 0 : archive_read_data(m_input.handle(), buffer.data(), buffer.size());
        if (count < 0)
            fail();
        return count;
    }

private:
    [[noreturn]] void fail() const
    {
        m_input.rethrow();
        if (m_input.hasEnded())
            throw CutOffError(Tr::tr("the compressed data is cut off"));
        throw ReadError(Tr::tr("the compressed data is damaged (%1)").arg(m_input.errorText()));
    }

    LibarchiveInput m_input;
    bool m_isEmpty = false;
};

/// Returns the full size, but stores no more than `keep` bytes.
size_t expand(std::string_view compressed, std::string& output, size_t keep)
{
    QBuffer device;
    device.setData(QByteArray::fromRawData(compressed.data(), static_cast<qsizetype>(compressed.size())));
    device.open(QIODevice::ReadOnly);
    const std::unique_ptr<Decompressor> input = Decompressor::of(device, compressionOf(compressed));
    std::vector<char> chunk(decompressionChunkSize);
    size_t total = 0;
    while (const size_t count = input->read(chunk)) {
        total += count;
        if (total > maxContentSize)
            throw ReadError(Tr::tr("expands past the limit of 1 GiB"));
        if (total <= keep)
            output.append(chunk.data(), count);
    }
    return total;
}

} // namespace

QString compressionOf(std::string_view head)
{
    // The length that a TFRecord begins with can spell a header, and so can a formula or a word.
    if (beginsLikeTfRecord(head) || (head.starts_with("x^") && looksLikeText(head)) ||
        (head.starts_with("BZh") && looksLikeText(head) && head.find("1AY&SY") != 4))
        return {};
    if (head.starts_with("\x1f\x8b"))
        return "gzip";
    if (head.size() > 2 && head[0] == 'x' && "\x01\x5e\x9c\xda"sv.find(head[1]) != std::string_view::npos)
        return "zlib";
    const auto filter =
        std::ranges::find_if(filters, [&](const Filter& each) { return head.starts_with(each.header); });
    return filter == filters.end() ? QString() : filter->name;
}

std::unique_ptr<Decompressor> Decompressor::of(QIODevice& compressed, const QString& compression)
{
    const auto filter = std::ranges::find_if(filters, [&](const Filter& each) { return compression == each.name; });
    if (filter == filters.end())
        return std::make_unique<Inflater>(compressed);
    return std::make_unique<LibarchiveFilter>(compressed, *filter);
}

std::string decompress(std::string_view compressed)
{
    // Large data is measured first, so that a file that expands without end takes no memory.
    constexpr size_t small = size_t(64) << 20;
    std::string output;
    const size_t size = expand(compressed, output, small);
    if (size > small) {
        output = std::string();
        output.reserve(size + Content::padding);
        expand(compressed, output, size);
    }
    return output;
}

size_t readFrom(QIODevice& device, std::span<char> buffer)
{
    const qint64 count = device.read(buffer.data(), std::ssize(buffer));
    if (count < 0)
        throw ReadError(Tr::tr("cannot be read: %1").arg(device.errorString()));
    return count;
}

} // namespace benchlens
