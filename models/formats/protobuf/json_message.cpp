#include "formats/protobuf/message_parsing.h"

#include "base/text.h"
#include "formats/json/json_document.h"

#include <google/protobuf/any.pb.h>
#include <google/protobuf/wrappers.pb.h>

#include <utility>

namespace benchlens {

using namespace google::protobuf;

namespace {

/// Protobuf's own JSON parser is five times slower, names no line, and refuses bare NaN and unknown `Any` types.
class MessageFiller
{
public:
    explicit MessageFiller(JsonDocument& json)
        : m_json(json)
    {
    }

    void fill(JsonValue object, Message& message, const Descriptor* type)
    {
        const Target target{message, *message.GetReflection()};
        if (type == m_doubleValueType && JsonDocument::typeOf(object) != JsonDocument::Type::Object) {
            set(object, target, type->field(0));
            return;
        }
        if (type == m_anyType) {
            fillAny(object, message);
            return;
        }
        if (++m_depth > maxNesting)
            m_json.fail(object, Tr::tr("the JSON is nested deeper than the limit of %1 levels").arg(maxNesting));
        m_json.forEachField(object, [&](std::string_view key, JsonValue& value) {
            fillField(key, value, target, findField(type, key));
        });
        --m_depth;
    }

    const UnknownNames& unknown() const { return m_unknown; }

private:
    /// Asking a message for its reflection is slow, so that is done once for all its fields.
    struct Target {
        Message& message;
        const Reflection& reflection;
    };

    static const FieldDescriptor* findField(const Descriptor* type, std::string_view key)
    {
        for (int i = 0; i < type->field_count(); ++i) {
            if (type->field(i)->json_name() == key || type->field(i)->name() == key)
                return type->field(i);
        }
        return nullptr;
    }

    void fillField(std::string_view key, JsonValue& value, const Target& target, const FieldDescriptor* field)
    {
        if (!field) {
            m_json.tree(value, m_depth); // skipping would not notice damage inside it
            if (key != "@type")
                addUnknownName(m_unknown, key);
        } else if (JsonDocument::typeOf(value) == JsonDocument::Type::Null) {
            return;
        } else if (field->is_map()) {
            m_json.forEachField(value, [&](std::string_view entryKey, JsonValue entryValue) {
                m_json.countKept();
                Message* entry = target.reflection.AddMessage(&target.message, field);
                entry->GetReflection()->SetString(entry, field->message_type()->map_key(), std::string(entryKey));
                fillField("value", entryValue, {*entry, *entry->GetReflection()}, field->message_type()->map_value());
            });
        } else if (field->is_repeated()) {
            m_json.forEachItem(value, [&](JsonValue item) { set(item, target, field); });
        } else {
            set(value, target, field);
        }
    }

    /// `@type` may stand anywhere in the object, which can be read only once, so the fields go through a tree.
    void fillAny(JsonValue object, Message& message)
    {
        const Field fields = m_json.tree(object, m_depth);
        const std::string url = fields["@type"].value.toStdString();
        auto& any = dynamic_cast<Any&>(message);
        any.set_type_url(url);
        const Descriptor* type = findAnyType(url);
        if (!type) {
            addUnknownName(m_unknown, url);
            return;
        }
        const auto payload = newMessage(type);
        for (const Field& child : fields.children) {
            const FieldDescriptor* field = findField(type, child.name.toStdString());
            if (field && field->type() == FieldDescriptor::TYPE_STRING && !field->is_repeated())
                payload->GetReflection()->SetString(payload.get(), field, child.value.toStdString());
            else if (child.name != "@type")
                addUnknownName(m_unknown, child.name.toStdString());
        }
        any.set_value(payload->SerializeAsString());
    }

    int enumNumber(JsonValue value, const EnumDescriptor* type)
    {
        if (JsonDocument::typeOf(value) != JsonDocument::Type::String)
            return static_cast<int>(m_json.integer(value));
        const std::string_view name = m_json.string(value);
        const EnumValueDescriptor* known = type->FindValueByName(std::string(name));
        if (!known)
            addUnknownName(m_unknown, name);
        return known ? known->number() : 0;
    }

    template <class Integer>
    Integer narrowInteger(JsonValue value)
    {
        const std::int64_t wide = m_json.integer(value);
        if (!std::in_range<Integer>(wide))
            m_json.fail(value, Tr::tr("%1 does not fit this 32-bit field").arg(wide));
        return static_cast<Integer>(wide);
    }

    /// Protobuf allows both alphabets.
    std::string base64Bytes(JsonValue value)
    {
        const auto decoded = QByteArray::fromBase64Encoding(
            QByteArrayView(m_json.string(value)).toByteArray().replace('-', '+').replace('_', '/'),
            QByteArray::AbortOnBase64DecodingErrors);
        if (!decoded)
            m_json.fail(value, Tr::tr("expected bytes in Base64"));
        return decoded.decoded.toStdString();
    }

    void set(JsonValue& value, const Target& target, const FieldDescriptor* field)
    {
        if (field->message_type() || (field->is_repeated() && field->cpp_type() == FieldDescriptor::CPPTYPE_STRING))
            m_json.countKept();
        Message& message = target.message;
        const Reflection* reflection = &target.reflection;
        const auto store = [&](auto setter, auto adder, auto content) {
            (reflection->*(field->is_repeated() ? adder : setter))(&message, field, std::move(content));
        };
        switch (field->cpp_type()) {
        case FieldDescriptor::CPPTYPE_MESSAGE:
            fill(value,
                 field->is_repeated() ? *reflection->AddMessage(&message, field)
                                      : *reflection->MutableMessage(&message, field),
                 field->message_type());
            break;
        case FieldDescriptor::CPPTYPE_STRING:
            store(qOverload<Message*, const FieldDescriptor*, std::string>(&Reflection::SetString),
                  &Reflection::AddString,
                  field->type() == FieldDescriptor::TYPE_BYTES ? base64Bytes(value)
                                                               : std::string(m_json.string(value)));
            break;
        case FieldDescriptor::CPPTYPE_DOUBLE:
            store(&Reflection::SetDouble, &Reflection::AddDouble, m_json.number(value));
            break;
        case FieldDescriptor::CPPTYPE_INT64:
            store(&Reflection::SetInt64, &Reflection::AddInt64, m_json.integer(value));
            break;
        case FieldDescriptor::CPPTYPE_ENUM:
            store(&Reflection::SetEnumValue, &Reflection::AddEnumValue, enumNumber(value, field->enum_type()));
            break;
        case FieldDescriptor::CPPTYPE_FLOAT:
            store(&Reflection::SetFloat, &Reflection::AddFloat, static_cast<float>(m_json.number(value)));
            break;
        case FieldDescriptor::CPPTYPE_INT32:
            store(&Reflection::SetInt32, &Reflection::AddInt32, narrowInteger<std::int32_t>(value));
            break;
        case FieldDescriptor::CPPTYPE_UINT32:
            store(&Reflection::SetUInt32, &Reflection::AddUInt32, narrowInteger<std::uint32_t>(value));
            break;
        case FieldDescriptor::CPPTYPE_UINT64:
            store(&Reflection::SetUInt64, &Reflection::AddUInt64, m_json.unsignedInteger(value));
            break;
        case FieldDescriptor::CPPTYPE_BOOL:
            store(&Reflection::SetBool, &Reflection::AddBool, m_json.boolean(value));
            break;
        }
    }

    JsonDocument& m_json;
    const Descriptor* m_doubleValueType = DoubleValue::descriptor();
    const Descriptor* m_anyType = Any::descriptor();
    UnknownNames m_unknown;
    int m_depth = 0;
};

} // namespace

UnknownNames parseJsonMessage(std::string_view text, Message& message)
{
    JsonDocument json(text, text);
    MessageFiller filler(json);
    filler.fill(json.root(), message, message.GetDescriptor());
    json.finish();
    return filler.unknown();
}

} // namespace benchlens
