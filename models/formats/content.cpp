#include "formats/content.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/arrays/arrays.h"
#include "formats/containers/archive.h"
#include "formats/containers/compression.h"
#include "formats/containers/tfrecord.h"
#include "results/units.h"

#include <QDir>
#include <QFile>
#include <QHash>
#include <QLocale>
#include <QStringDecoder>

#include <algorithm>

namespace benchlens {

bool looksLikeText(std::string_view bytes)
{
    // Logs hold bells, backspaces and colour codes, but none of the other control bytes that protobuf tags are.
    static constexpr auto isBinary = [] {
        std::array<bool, 256> table{};
        for (int byte = 0; byte < ' '; ++byte)
            table.at(byte) = (byte < '\a' || byte > '\r') && byte != '\x1b';
        return table;
    }();
    return std::ranges::none_of(bytes.substr(0, 4096), [](unsigned char byte) { return isBinary[byte]; });
}

void openForReading(QFile& file)
{
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw ReadError(Tr::tr("cannot be opened: %1").arg(file.errorString()));
}

std::string storedBytesOf(QIODevice& device)
{
    // A pipe has no size, and a file may grow, so read until nothing comes.
    std::string bytes;
    for (qint64 wanted = device.size() + 1;; wanted = 1 << 16) {
        const size_t before = bytes.size();
        if (std::max<qint64>(device.size(), std::ssize(bytes)) > maxContentSize)
            throw ReadError(Tr::tr("is larger than the limit of 1 GiB"));
        bytes.resize(before + wanted + Content::padding);
        const size_t received = readFrom(device, std::span(bytes).subspan(before, wanted));
        bytes.resize(before + received);
        if (std::cmp_less(received, wanted))
            return bytes;
    }
}

Content::Content(std::string stored, size_t archiveSize)
    : m_bytes(std::make_shared<std::string>(std::move(stored)))
    , m_storedSize(std::min(archiveSize, m_bytes->size()))
    , m_hash(qHashBits(m_bytes->data(), m_bytes->size(), 1)) // with a seed of 0, Qt avoids its fast hash
    , m_compression(compressionOf(*m_bytes))
{
    std::string& bytes = *m_bytes;
    if (!m_compression.isEmpty())
        bytes = decompress(bytes);
    bytes.reserve(bytes.size() + padding);

    if (const auto encoding = QStringConverter::encodingForData(bytes)) {
        requireModestExpansion();
        m_decoded = QString(QStringDecoder(*encoding)(QByteArrayView(bytes))).toStdString();
        m_decoded->reserve(m_decoded->size() + padding);
    }
    m_isText = looksLikeText(m_decoded ? *m_decoded : bytes);
}

SharedBytes Content::companion(const QString& relativePath) const
{
    return m_open ? m_open(QDir::cleanPath(QFileInfo(m_path).path() + u'/' + relativePath)) : nullptr;
}

void Content::requireModestExpansion() const
{
    const size_t most = (size_t{128} << 20) + 20 * m_storedSize;
    if (m_bytes->size() > most)
        throw ReadError(
            Tr::tr("holds too much for its size: it expands to more than %1 of text; decompress it to raise that limit")
                .arg(formatValue(static_cast<double>(most), Unit::bytes())));
}

std::string_view Content::text() const
{
    if (!m_isText)
        return {};
    return m_decoded ? *m_decoded : *m_bytes;
}

bool beginsLikeNoResult(std::string_view head, qint64 size)
{
    if (head.empty() || head.starts_with('{') ||
        (size <= maxContentSize && (beginsLikeNpy(head) || beginsLikeSafetensors(head))))
        return false;
    // Fields are written in order, and every large message has a number or a length among its first four.
    constexpr std::string_view firstTags = "\x08\x0a\x10\x12\x18\x1a\x20\x22";
    return !looksLikeText(head) && !QStringConverter::encodingForData(head) && compressionOf(head).isEmpty() &&
           !beginsLikeTfRecord(head) && !beginsLikeArchive(head) &&
           firstTags.find(head.front()) == std::string_view::npos;
}

void requireUtf8(std::string_view text, int firstLine)
{
    if (QByteArrayView(text).isValidUtf8())
        return;
    const QString decoded = asText(text);
    const auto line = QStringView(decoded).left(decoded.indexOf(QChar::ReplacementCharacter)).count(u'\n') + firstLine;
    throw ReadError(Tr::tr("the text is not valid UTF-8; save it as UTF-8"), {.line = static_cast<int>(line)});
}

Place placeAt(std::string_view text, size_t offset)
{
    const std::string_view before = text.substr(0, offset);
    const size_t lineStart = before.rfind('\n') + 1; // npos wraps to 0
    return {.line = static_cast<int>(std::ranges::count(before, '\n') + 1),
            .column = static_cast<int>(asText(before.substr(lineStart)).size() + 1)};
}

namespace {

QString causeOf(const Limit& limit)
{
    const QString most = QLocale(QLocale::English).toString(limit.most);
    switch (limit.what) {
    case Limit::Of::Fields:
        return Tr::tr("holds more than the limit of %1 fields; split it").arg(most);
    case Limit::Of::Measurements:
        return Tr::tr("holds a run with more than the limit of %1 benchmarks or metrics; split it").arg(most);
    case Limit::Of::Settings:
        return Tr::tr("holds a run with more than the limit of %1 settings").arg(most);
    case Limit::Of::Runs:
        return Tr::tr("holds more than the limit of %1 runs; split it").arg(most);
    case Limit::Of::Values:
        return Tr::tr("holds more than the limit of %1 values; split it").arg(most);
    case Limit::Of::KeyCharacters:
        break;
    }
    return Tr::tr("holds a setting whose key is longer than the limit of %1 characters").arg(most);
}

} // namespace

std::optional<Problem> problemIn(const std::function<void()>& read)
{
    try {
        read();
        return std::nullopt;
    } catch (const ReadError& error) {
        return Problem{.cause = error.cause, .place = error.place};
    } catch (const LimitExceeded& exceeded) {
        return Problem{.cause = causeOf(exceeded.limit)};
    } catch (const std::bad_alloc&) {
        return Problem{.cause = Tr::tr("there is not enough memory to read it")};
    } catch (const std::exception& error) {
        return Problem{.cause = Tr::tr("a fault in Benchlens stopped its reading: %1").arg(QString(error.what()))};
    }
}

std::optional<Problem> tryContent(const std::function<Content()>& load, const std::function<void(const Content&)>& use)
{
    return problemIn([&] { use(load()); });
}

} // namespace benchlens
