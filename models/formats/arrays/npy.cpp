#include "base/text.h"
#include "formats/arrays/array_types.h"
#include "formats/arrays/arrays.h"
#include "formats/reader.h"

#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>

namespace benchlens {
namespace {

/// The header, which is a Python dictionary, and the data.
std::pair<QString, std::string_view> partsOfNpy(std::string_view bytes)
{
    constexpr size_t lengthAt = 8;
    if (bytes.size() < lengthAt + 4 || !beginsLikeNpy(bytes))
        throw ReadError(Tr::tr("is no whole .npy file"));
    const bool isFirstVersion = bytes[6] == 1;
    const size_t start = lengthAt + (isFirstVersion ? 2 : 4);
    const size_t length =
        isFirstVersion ? qFromLittleEndian<quint16>(&bytes[lengthAt]) : qFromLittleEndian<quint32>(&bytes[lengthAt]);
    if (length > bytes.size() - start)
        throw ReadError(Tr::tr("the file is cut off in its header"));
    return {asText(bytes.substr(start, std::min<size_t>(length, 1 << 16))), bytes.substr(start + length)};
}

QString npyValue(const QString& header, const QString& key, const QString& pattern)
{
    const QRegularExpressionMatch match = QRegularExpression(u'\'' + key + "':\\s*" + pattern).match(header);
    if (!match.hasMatch())
        throw ReadError(Tr::tr("its header lacks '%1'").arg(key));
    return match.captured(1);
}

/// Into little-endian elements, row by row.
std::string rearranged(const Tensor& stored, bool isBigEndian, bool isByColumn)
{
    const qint64 size = stored.type.size();
    const qint64 part = stored.type.bits / 8;
    std::string bytes(stored.bytes.size(), 0);
    for (qint64 index = 0; index < stored.count; ++index) {
        qint64 source = isByColumn ? 0 : index;
        for (qint64 axis = std::ssize(stored.shape) - 1, rest = index; isByColumn && axis >= 0;
             rest /= stored.shape[axis--])
            source = source * stored.shape[axis] + rest % stored.shape[axis];
        char* target = &bytes[index * size];
        std::copy_n(&stored.bytes[source * size], size, target);
        for (qint64 start = 0; isBigEndian && start < size; start += part)
            std::reverse(target + start, target + start + part);
    }
    return bytes;
}

QString whyNotRead(const QString& type)
{
    if (type.mid(1).startsWith(u'O'))
        return Tr::tr("holds pickled Python objects, which are never read");
    if (type.mid(1) == "V2" || type.mid(1) == "V1" || type.mid(1) == "f1")
        return Tr::tr(
            "does not say its type, as happens with bfloat16 and float8; save it as float32, or with safetensors");
    return Tr::tr("holds no plain numbers, but the type %1").arg(elidedMiddle(type, 40));
}

class NpyReader : public Reader
{
public:
    QString kind() const override { return "npy"; }
    bool recognises(const Evidence& evidence) const override { return beginsLikeNpy(evidence.content().bytes()); }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        const auto [header, data] = partsOfNpy(content.bytes());
        const QString description = npyValue(header, "descr", "'?([^']*)");
        const ArrayType* type = arrayTypeCalled(&ArrayType::numpy, description.mid(1));
        if (!type)
            return Reading{.runs = {{.origin = {.format = "NumPy array", .declaresTimeUnit = true},
                                     .tensor = std::make_shared<const Tensor>(unreadArray(description))}},
                           .problems = {{.kind = Problem::Kind::Note, .cause = whyNotRead(description)}}};
        Shape shape;
        for (QString size : npyValue(header, "shape", "\\(([^)]*)").remove(u' ').split(u',', Qt::SkipEmptyParts)) {
            bool isNumber = false;
            shape.push_back(size.remove(u'L').toLongLong(&isNumber));
            shape.back() = isNumber ? shape.back() : -1;
        }
        Tensor tensor = arrayOf(*type, shape, data);
        tensor.owner = content.sharedBytes();
        const bool isByColumn = npyValue(header, "fortran_order", "(True|False)") == "True";
        if (const bool isBigEndian = description.startsWith(u'>'); isByColumn || isBigEndian) {
            const auto bytes = std::make_shared<const std::string>(rearranged(tensor, isBigEndian, isByColumn));
            tensor.bytes = *bytes;
            tensor.owner = bytes;
        }
        return Reading{{{.origin = {.format = "NumPy array", .declaresTimeUnit = true},
                         .tensor = std::make_shared<const Tensor>(std::move(tensor))}}};
    }

    Field fields(const Content& content, int /*record*/) const override
    {
        return {.children = {{"header", partsOfNpy(content.bytes()).first.trimmed(), Field::Kind::Text}}};
    }
};

} // namespace

bool beginsLikeNpy(std::string_view head)
{
    return head.starts_with("\x93NUMPY");
}

const Reader& npyReader()
{
    static const NpyReader reader;
    return reader;
}

} // namespace benchlens
