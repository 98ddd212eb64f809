#include "formats/protobuf/message_fields.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/protobuf/message_parsing.h"
#include "results/units.h"

#include <google/protobuf/any.pb.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>

namespace benchlens {

using namespace google::protobuf;

namespace {

Field numberField(const QString& value)
{
    return {.value = value, .kind = Field::Kind::Number};
}

Field bytesField(size_t size)
{
    return numberField(counted(static_cast<qint64>(size), Tr::tr("byte"), Tr::tr("bytes")));
}

/// `index` is -1 for a field that is not repeated.
Field valueOf(const Message& message, const FieldDescriptor* field, int index, int mostItems = INT_MAX)
{
    const Reflection* reflection = message.GetReflection();
    if (field->message_type())
        return fieldsOf(index < 0 ? reflection->GetMessage(message, field)
                                  : reflection->GetRepeatedMessage(message, field, index),
                        mostItems);
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
        const std::string text =
            index < 0 ? reflection->GetString(message, field) : reflection->GetRepeatedString(message, field, index);
        return field->type() == FieldDescriptor::TYPE_BYTES ? bytesField(text.size())
                                                            : Field{.value = asText(text), .kind = Field::Kind::Text};
    }
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE && index < 0)
        return numberField(exactNumber(reflection->GetDouble(message, field)));
    std::string text;
    TextFormat::PrintFieldValueToString(message, field, index, &text);
    return numberField(asText(text));
}

Field repeatedValues(const Message& message, const FieldDescriptor* field, int mostItems)
{
    Field result{.kind = field->is_map() ? Field::Kind::Group : Field::Kind::List};
    const int size = message.GetReflection()->FieldSize(message, field);
    fieldLimit.check(std::min(size, mostItems));
    for (int i = 0; i < std::min(size, mostItems); ++i) {
        if (field->is_map()) {
            const Message& entry = message.GetReflection()->GetRepeatedMessage(message, field, i);
            result.children.emplace_back(valueOf(entry, field->message_type()->map_value(), -1)).name =
                valueOf(entry, field->message_type()->map_key(), -1).value;
        } else {
            result.children.push_back(valueOf(message, field, i, mostItems));
        }
    }
    if (size > mostItems) {
        result.value = counted(size, Tr::tr("item"), Tr::tr("items"));
        result.children.push_back(numberField(Tr::tr("and %1 more").arg(size - mostItems)));
    }
    if (field->is_map())
        std::ranges::sort(result.children, std::less(), &Field::name);
    return result;
}

Field unknownValue(const UnknownField& field)
{
    switch (field.type()) {
    case UnknownField::TYPE_VARINT:
        return numberField(asText(field.varint()));
    case UnknownField::TYPE_LENGTH_DELIMITED:
        return bytesField(field.length_delimited().size());
    case UnknownField::TYPE_FIXED32:
        return numberField("0x" + QString::number(field.fixed32(), 16));
    case UnknownField::TYPE_FIXED64:
        return numberField("0x" + QString::number(field.fixed64(), 16));
    default:
        return {};
    }
}

std::optional<Field> openedPayload(const Any& any)
{
    const Descriptor* type = findAnyType(any.type_url());
    const auto payload = type ? newMessage(type) : nullptr;
    if (!payload || !parseWire(any.value(), *payload))
        return std::nullopt;
    Field result = fieldsOf(*payload);
    result.children.insert(result.children.begin(), {"@type", asText(any.type_url()), Field::Kind::Text});
    return result;
}

} // namespace

Field fieldsOf(const Message& message, int mostItems)
{

    if (const auto* wrapper = dynamic_cast<const DoubleValue*>(&message))
        return numberField(exactNumber(wrapper->value()));
    if (const auto* any = dynamic_cast<const Any*>(&message)) {
        if (std::optional<Field> payload = openedPayload(*any))
            return std::move(*payload);
    }
    Field result;
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    for (const FieldDescriptor* field : fields) {
        result.children.push_back(field->is_repeated() ? repeatedValues(message, field, mostItems)
                                                       : valueOf(message, field, -1, mostItems));
        result.children.back().name = asText(field->name());
    }
    const UnknownFieldSet& unknown = message.GetReflection()->GetUnknownFields(message);

    for (int i = 0; i < unknown.field_count(); ++i)
        result.children.emplace_back(unknownValue(unknown.field(i))).name =
            Tr::tr("unknown field %1").arg(unknown.field(i).number());
    return result;
}

} // namespace benchlens
