#include "base/text.h"
#include "formats/json/json_text.h"
#include "formats/protobuf/message_fields.h"
#include "formats/protobuf/message_parsing.h"
#include "formats/protobuf/text_outline.h"
#include "formats/protobuf/wire.h"
#include "formats/reader.h"
#include "formats/tensorflow/tensor_values.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

using google::protobuf::io::CodedInputStream;
using tensorflow::TensorProto;

/// A dtype and then a shape. Old autotune results begin with the same tags, but have no shape there.
bool beginsLikeBinaryTensor(std::string_view bytes)
{
    CodedInputStream input = streamOf(bytes);
    uint32_t dtype = 0;
    uint32_t length = 0;
    if (input.ReadTag() != 0x08 || !input.ReadVarint32(&dtype) || dtype == 0 || dtype > 255 ||
        input.ReadTag() != 0x12 || !input.ReadVarint32(&length))
        return false;
    const std::string_view shapeBytes = bytes.substr(input.CurrentPosition(), length);
    if (shapeBytes.size() < length) // cut off, with at most the tag of a dimension to go by
        return shapeBytes.starts_with('\x12') || (shapeBytes.empty() && length < 64);
    tensorflow::TensorShapeProto shape;
    return parseBinaryMessage(shapeBytes, shape) &&
           tensorflow::TensorShapeProto::GetReflection()->GetUnknownFields(shape).empty();
}

bool looksLikeJsonTensor(const Evidence& evidence)
{
    static const QRegularExpression firstKey(
        R"re(^\s*\{\s*"(dtype|tensor_?(shape|content)|version_?number|[a-z0-9_]+_?val)")re",
        QRegularExpression::CaseInsensitiveOption);
    return asText(evidence.textHead().substr(0, 200)).contains(firstKey) && evidence.hasKey("dtype") &&
           (evidence.hasAnyKey({"tensorShape", "tensor_shape"}) ||
            evidence.content().text().find("\"DT_") != std::string_view::npos);
}

bool looksLikeTextTensor(std::string_view head)
{
    if (head.find("dtype") == std::string_view::npos)
        return false;
    const QSet<QString> fields = outlineOf(head).fields;
    return fields.contains("dtype") && (fields.contains("tensor_shape") || head.find("DT_") != std::string_view::npos);
}

/// Avoids copying the values if they are the last field, as writers put them, and stored as they would be in memory.
bool parseWithValuesInPlace(const Content& content, TensorMessage& message)
{
    const std::string_view bytes = content.bytes();
    CodedInputStream input = streamOf(bytes);
    constexpr std::array rawValueFields = {TensorProto::kTensorContentFieldNumber, TensorProto::kFloatValFieldNumber,
                                           TensorProto::kDoubleValFieldNumber, TensorProto::kScomplexValFieldNumber,
                                           TensorProto::kDcomplexValFieldNumber};
    for (int start = 0;; start = input.CurrentPosition()) {
        const uint32_t tag = input.ReadTag();
        const int field = fieldNumberOf(tag);
        if (std::ranges::count(rawValueFields, field) == 0) {
            if (!skipField(input, tag))
                return false;
            continue;
        }
        uint32_t length = 0;
        if (wireTypeOf(tag) != WireType::LengthDelimited || !input.ReadVarint32(&length) ||
            bytes.size() - input.CurrentPosition() != length ||
            !parseBinaryMessage(bytes.substr(0, start), message.proto))
            return false;
        message.inPlaceField = field;
        message.inPlaceBytes = bytes.substr(input.CurrentPosition());
        message.file = content.sharedBytes();
        return true;
    }
}

/// Unlike binary and JSON, a text is still valid when it is cut off among its values.
void noteSignsOfACut(std::string_view text, const Tensor& tensor, std::vector<Problem>& notes)
{
    if (tensor.storedCount > 0 && tensor.storedCount < tensor.count)
        notes.push_back(
            {.kind = Problem::Kind::Note,
             .cause = Tr::tr("stores %1 of %2, and the last fills the rest; or it is cut off")
                          .arg(asText(tensor.storedCount), counted(tensor.count, Tr::tr("value"), Tr::tr("values")))});
    else if (text.back() >= '0' && text.back() <= '9')
        notes.push_back({.kind = Problem::Kind::Note, .cause = Tr::tr("ends in a number that may be cut off")});
}

class TensorReader : public Reader
{
public:
    QString kind() const override { return "tensor"; }

    bool recognises(const Evidence& evidence) const override
    {
        return evidence.isBinary()       ? beginsLikeBinaryTensor(evidence.content().bytes())
               : evidence.isJsonObject() ? looksLikeJsonTensor(evidence)
                                         : looksLikeTextTensor(evidence.textHead());
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        const std::string_view text = content.text();

        const auto message = std::make_shared<TensorMessage>();
        UnknownNames unknown;
        if (!text.empty() || !parseWithValuesInPlace(content, *message))
            unknown = parse(content, message->proto);
        message->newDtype = unknown.filter(QRegularExpression("^DT_")).value(0);
        unknown.removeAll(message->newDtype);

        Reading reading;
        if (!unknown.isEmpty())
            reading.problems.push_back(passedOverNote(unknown));
        Run& run = reading.runs.emplace_back();
        run.tensor = std::make_shared<const Tensor>(tensorOf(message, reading.problems));
        if (!text.empty() && !beginsLikeJsonObject(text))
            noteSignsOfACut(text, *run.tensor, reading.problems);
        run.origin.declaresTimeUnit = true;
        run.origin.format = text.empty()                 ? "TensorProto (binary)"
                            : beginsLikeJsonObject(text) ? "TensorProto (JSON)"
                                                         : "TensorProto (text)";
        return reading;
    }

    Field fields(const Content& content, int /*record*/) const override
    {
        TensorProto proto;
        parse(content, proto);
        return fieldsOf(proto, mostListedValues);
    }

private:
    static UnknownNames parse(const Content& content, TensorProto& proto)
    {
        if (const std::string_view text = content.text(); !text.empty())
            return beginsLikeJsonObject(text) ? parseJsonMessage(text, proto) : parseTextMessage(text, proto);
        if (!parseBinaryMessage(content.bytes(), proto))
            throw binaryDamage(content.bytes(), proto);
        return {};
    }
};

} // namespace

const Reader& tensorReader()
{
    static const TensorReader reader;
    return reader;
}

} // namespace benchlens
