#include "formats/containers/tfrecord.h"

#include "base/limits.h"
#include "base/text.h"

#include <QtEndian>

#include <boost/crc.hpp>

#include <bit>

namespace benchlens {
namespace {

// A record is: length, checksum of the length, data, checksum of the data.
constexpr size_t lengthSize = 8;
constexpr size_t checksumSize = 4;
constexpr size_t headerSize = lengthSize + checksumSize;

/// The checksum, a rotated and offset CRC-32C, lies right behind the first `size` bytes.
bool checksumMatches(std::string_view bytes, size_t size)
{
    boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc;
    crc.process_bytes(bytes.data(), size);
    const quint32 expected = std::rotr(static_cast<quint32>(crc.checksum()), 15) + 0xa282ead8U;
    return qFromLittleEndian<quint32>(bytes.data() + size) == expected;
}

} // namespace

bool beginsLikeTfRecord(std::string_view bytes)
{
    return bytes.size() >= headerSize && checksumMatches(bytes, lengthSize);
}

TfRecords splitTfRecords(std::string_view bytes)
{
    TfRecords result;
    for (std::string_view rest = bytes; !rest.empty();) {
        const auto stop = [&](const char* cause) {
            result.damage.emplace(Tr::tr(cause).arg(result.records.size() + 1),
                                  Place{.byte = rest.data() - bytes.data()});
            return result;
        };
        if (rest.size() < headerSize + checksumSize)
            return stop(QT_TRANSLATE_NOOP("Tr", "record %1 is cut off"));
        if (!checksumMatches(rest, lengthSize))
            return stop(QT_TRANSLATE_NOOP("Tr", "the length of record %1 fails its checksum"));
        const auto length = qFromLittleEndian<quint64>(rest.data());
        if (length > rest.size() - headerSize - checksumSize)
            return stop(QT_TRANSLATE_NOOP("Tr", "record %1 is cut off"));
        if (!checksumMatches(rest.substr(headerSize), length))
            return stop(QT_TRANSLATE_NOOP("Tr", "record %1 fails its checksum"));
        runLimit.check(std::ssize(result.records) + 1);
        result.records.push_back(rest.substr(headerSize, length));
        rest.remove_prefix(headerSize + length + checksumSize);
    }
    return result;
}

} // namespace benchlens
