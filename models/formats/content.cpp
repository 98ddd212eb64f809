#include "formats/content.h"

#include "formats/compression.h"
#include "formats/tfrecord.h"
#include "results/text.h"

#include <QFile>
#include <QHash>
#include <QStringDecoder>

#include <algorithm>

namespace benchlens {
namespace {

bool looksLikeText(std::string_view bytes)
{
    // Logs hold bells, backspaces and colour codes, but none of the other control bytes that protobuf tags are.
    return std::ranges::none_of(bytes.substr(0, 4096), [](unsigned char byte) {
        return byte < ' ' && (byte < '\a' || byte > '\r') && byte != '\x1b';
    });
}

} // namespace

Content Content::fromFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw ReadError(phrase("cannot be opened: %1", file.errorString()));

    // A pipe has no size, and a file may grow, so read until nothing comes.
    std::string bytes;
    for (qint64 wanted = file.size() + 1;; wanted = 1 << 16) {
        const size_t before = bytes.size();
        if (std::max<qint64>(file.size(), std::ssize(bytes)) > maxContentSize)
            throw ReadError(phrase("is larger than the limit of 1 GiB"));
        bytes.resize(before + wanted + padding);
        const qint64 received = file.read(bytes.data() + before, wanted);
        if (received < 0)
            throw ReadError(phrase("cannot be read: %1", file.errorString()));
        bytes.resize(before + received);
        if (received < wanted)
            return Content(std::move(bytes));
    }
}

Content::Content(std::string stored)
    : m_bytes(std::make_shared<std::string>(std::move(stored)))
    , m_storedSize(m_bytes->size())
    , m_hash(qHashBits(m_bytes->data(), m_bytes->size(), 1)) // with a seed of 0, Qt avoids its fast hash
{
    std::string& bytes = *m_bytes;
    // The length that a TFRecord begins with can spell a zlib header, and so can a formula.
    if (!beginsLikeTfRecord(bytes) && !(bytes.starts_with("x^") && looksLikeText(bytes)))
        m_compression = compressionOf(bytes);
    if (!m_compression.isEmpty())
        bytes = decompress(bytes);
    bytes.reserve(bytes.size() + padding);

    if (const auto encoding = QStringConverter::encodingForData(bytes)) {
        constexpr size_t copies = 4; // on the way through UTF-16
        const MemoryBudget budget(m_storedSize);
        MemoryBudget::require(copies * bytes.size());
        m_decoded = QString(QStringDecoder(*encoding)(QByteArrayView(bytes))).toStdString();
        m_decoded->reserve(m_decoded->size() + padding);
    }
    m_isText = looksLikeText(m_decoded ? *m_decoded : bytes);
}

std::string_view Content::text() const
{
    if (!m_isText)
        return {};
    return m_decoded ? *m_decoded : *m_bytes;
}

bool isLargeForeignFile(const QString& path)
{
    QFile file(path);
    if (file.size() < 64 << 20 || !file.open(QIODevice::ReadOnly))
        return false;
    const std::string head = file.read(4096).toStdString();
    // Fields are written in order, and every large message has a number or a length among its first four.
    constexpr std::string_view firstTags = "\x08\x0a\x10\x12\x18\x1a\x20\x22";
    return !looksLikeText(head) && !QStringConverter::encodingForData(head) && compressionOf(head).isEmpty() &&
           !beginsLikeTfRecord(head) && firstTags.find(head.front()) == std::string_view::npos;
}

void requireUtf8(std::string_view text, int firstLine)
{
    if (QByteArrayView(text).isValidUtf8())
        return;
    const QString decoded = asText(text);
    const auto line = QStringView(decoded).left(decoded.indexOf(QChar::ReplacementCharacter)).count(u'\n') + firstLine;
    throw ReadError(phrase("the text is not valid UTF-8; save it as UTF-8"), {.line = static_cast<int>(line)});
}

Place placeAt(std::string_view text, size_t offset)
{
    const std::string_view before = text.substr(0, offset);
    const size_t lineStart = before.rfind('\n') + 1; // npos wraps to 0
    return {.line = static_cast<int>(std::ranges::count(before, '\n') + 1),
            .column = static_cast<int>(asText(before.substr(lineStart)).size() + 1)};
}

} // namespace benchlens
