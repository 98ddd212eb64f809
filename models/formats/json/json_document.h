#pragma once

#include "base/field_tree.h"
#include "base/limits.h"
#include "formats/content.h"

#include <simdjson.h>

namespace benchlens {

using JsonValue = simdjson::ondemand::value;

/// One pass over a JSON object, which also takes the bare NaN and Infinity that benchmarks write.
/// Every failure is a ReadError with its line and column.
class JsonDocument
{
public:
    enum class Type : std::uint8_t { Object, Array, String, Boolean, Null, Number };

    /// `json` lies within `wholeText`, by which places are counted, and has Content::padding behind it.
    JsonDocument(std::string_view json, std::string_view wholeText);

    JsonValue root();
    JsonValue rootObjectOrList();
    /// Throws if anything follows the root object.
    void finish();

    template <class Visit>
    void forEachField(JsonValue value, const Visit& visit)
    {
        require(value, Type::Object);
        simdjson::ondemand::object object = take(value.get_object());
        for (auto&& next : object) {
            if (next.error() != simdjson::SUCCESS)
                failHere(next.error());
            simdjson::ondemand::field& field = next.value_unsafe(); // a copy would cost a sixth of the reading
            const char* valueStart = field.value().raw_json_token().data();
            std::string_view key = insideQuotes({field.key().raw(), valueStart});
            if (hasEscape(key))
                key = take(field.unescaped_key());
            visit(key, field.value());
        }
    }

    template <class Visit>
    void forEachItem(JsonValue value, const Visit& visit)
    {
        require(value, Type::Array);
        simdjson::ondemand::array array = take(value.get_array());
        for (auto next : array) {
            JsonValue item = take(next);
            // Damage can use up the root's closing bracket, and simdjson then reads on if a comma follows the text.
            if (item.raw_json_token().data() >= m_json.data() + m_json.size())
                failHere(simdjson::TAPE_ERROR);
            visit(item);
        }
    }

    static Type typeOf(JsonValue& value);
    /// A number as written, or the inside of a string.
    std::string_view token(JsonValue value);
    std::string_view string(JsonValue value);
    bool boolean(JsonValue value);
    /// Also takes a number in quotes, as protobuf writes 64-bit and non-finite ones.
    double number(JsonValue value);
    std::int64_t integer(JsonValue value);
    std::uint64_t unsignedInteger(JsonValue value);
    /// Counts something that the caller keeps against the limit on fields.
    void countKept() { fieldLimit.check(++m_keptCount); }
    Field tree(JsonValue value, int depth = 0);

    [[noreturn]] void fail(JsonValue at, const QString& cause) const;

private:
    template <class Value>
    Value take(simdjson::simdjson_result<Value> result)
    {
        if (result.error() != simdjson::SUCCESS)
            failHere(result.error());
        return std::move(result).value_unsafe();
    }

    /// `rest` runs from behind a string's opening quote to the next token, so its last quote closes the string.
    static std::string_view insideQuotes(std::string_view rest) { return rest.substr(0, rest.rfind('"')); }
    /// Almost no string has an escape, and one without needs no copy.
    bool hasEscape(std::string_view text) const { return m_hasBackslash && text.find('\\') != std::string_view::npos; }

    void require(JsonValue value, Type type) const
    {
        if (typeOf(value) != type)
            failForType(value, type);
    }

    [[noreturn]] void failForType(JsonValue value, Type type) const;
    [[noreturn]] void failHere(simdjson::error_code error);
    Place placeOf(const char* position) const;

    std::string_view m_json;
    std::string_view m_wholeText;
    simdjson::ondemand::parser m_parser;
    simdjson::ondemand::document m_document;
    qint64 m_keptCount = 0;
    bool m_hasBackslash;
    bool m_isIndexed = false;
};

// Inline, since it is asked for every value of a large file.
inline JsonDocument::Type JsonDocument::typeOf(JsonValue& value)
{
    const std::string_view raw = value.raw_json_token();
    switch (raw.empty() ? '0' : raw.front()) {
    case '{':
        return Type::Object;
    case '[':
        return Type::Array;
    case '"':
        return Type::String;
    case 't':
    case 'f':
        return Type::Boolean;
    default:
        return raw.starts_with("null") ? Type::Null : Type::Number;
    }
}

/// The whole of a text that is one JSON object.
Field readJsonTree(std::string_view text);

} // namespace benchlens
