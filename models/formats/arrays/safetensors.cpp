#include "base/limits.h"
#include "base/text.h"
#include "formats/arrays/array_types.h"
#include "formats/arrays/arrays.h"
#include "formats/json/json_tree.h"
#include "formats/reader.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

namespace benchlens {
namespace {

constexpr size_t lengthSize = 8;
constexpr quint64 longestHeader = 100'000'000; // the format's own limit

/// Calls `visit` with the header's JSON and the data behind it.
auto withSafetensorsParts(std::string_view bytes, const auto& visit)
{
    if (!beginsLikeSafetensors(bytes) || qFromLittleEndian<quint64>(bytes.data()) > bytes.size() - lengthSize)
        throw ReadError(Tr::tr("is no whole safetensors file"));
    const auto length = qFromLittleEndian<quint64>(bytes.data());
    std::vector<Problem> problems;
    const JsonTree tree(bytes.substr(lengthSize, length), 1, problems);
    if (!problems.empty() || tree.records().size() != 1)
        throw ReadError(Tr::tr("its header is damaged"));
    return visit(tree.records().front(), bytes.substr(lengthSize + length));
}

Tensor namedTensor(Json entry, const ArrayType& type, std::string_view data)
{
    const auto whole = [](double number) { return number >= 0 && number < 0x1p53 ? static_cast<qint64>(number) : -1; };
    Shape shape;
    std::ranges::transform(entry.required("shape").numbers(), std::back_inserter(shape), whole);
    Shape offsets;
    std::ranges::transform(entry.required("data_offsets").numbers(), std::back_inserter(offsets), whole);
    if (offsets.size() != 2 || offsets[0] < 0 || offsets[1] < offsets[0] || offsets[1] > std::ssize(data))
        throw ReadError(Tr::tr("the data of %1 lie outside the file, which may be cut off").arg(asText(entry.key())));
    return arrayOf(type, shape, data.substr(offsets[0], offsets[1] - offsets[0]));
}

class SafetensorsReader : public Reader
{
public:
    QString kind() const override { return "safetensors"; }
    bool recognises(const Evidence& evidence) const override
    {
        return beginsLikeSafetensors(evidence.content().bytes());
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        return withSafetensorsParts(content.bytes(), [&](Json header, std::string_view data) {
            Reading reading;
            for (const Json entry : header) {
                if (entry.key() == "__metadata__")
                    continue;
                const QString name = asText(entry.key());
                const ArrayType* type = arrayTypeCalled(&ArrayType::safetensors, entry.required("dtype").text());
                Tensor tensor = type ? namedTensor(entry, *type, data) : unreadArray(entry["dtype"].text());
                tensor.owner = content.sharedBytes();
                runLimit.check(std::ssize(reading.runs));
                reading.runs.push_back({.origin = {.record = static_cast<int>(reading.runs.size()),
                                                   .format = "safetensors",
                                                   .part = name,
                                                   .declaresTimeUnit = true},
                                        .tensor = std::make_shared<const Tensor>(std::move(tensor))});
            }
            if (reading.runs.empty())
                throw ReadError(Tr::tr("holds no tensor"));
            return reading;
        });
    }

    Field fields(const Content& content, int /*record*/) const override
    {
        return withSafetensorsParts(content.bytes(), [](Json header, std::string_view) { return header.field(); });
    }
};

} // namespace

bool beginsLikeSafetensors(std::string_view head)
{
    return head.size() > lengthSize && head[lengthSize] == '{' &&
           qFromLittleEndian<quint64>(head.data()) <= longestHeader;
}

const Reader& safetensorsReader()
{
    static const SafetensorsReader reader;
    return reader;
}

QByteArray safetensorsFileOf(const QString& name, const Tensor& tensor)
{
    QJsonArray shape;
    for (const qint64 size : tensor.shape)
        shape.append(size);
    // An array that could not be read has the file's own name for its type.
    const QString dtype = tensor.type.kind == ElementType::Kind::Unknown
                              ? tensor.dtype
                              : QString(arrayTypeCalled(&ArrayType::dtype, tensor.dtype)->safetensors);
    const QJsonObject entry{
        {"dtype", dtype}, {"shape", shape}, {"data_offsets", QJsonArray{0, static_cast<qint64>(tensor.bytes.size())}}};
    const QByteArray header = QJsonDocument(QJsonObject{{name, entry}}).toJson(QJsonDocument::Compact);
    QByteArray file(lengthSize, 0);
    qToLittleEndian<quint64>(header.size(), file.data());
    return file.append(header).append(QByteArrayView(tensor.bytes));
}

} // namespace benchlens
