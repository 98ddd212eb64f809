#include "formats/json/json_document.h"

#include "base/text.h"
#include "formats/json/json_text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace benchlens {

static_assert(Content::padding >= simdjson::SIMDJSON_PADDING);

namespace {

/// Not `trimmed`, whose search among the spaces is too slow for every number of a large file.
std::string_view withoutTrailingSpace(std::string_view token)
{
    while (!token.empty() &&
           (token.back() == ' ' || token.back() == '\n' || token.back() == '\r' || token.back() == '\t'))
        token.remove_suffix(1);
    return token;
}

template <class Number>
bool parseWhole(std::string_view text, Number& number)
{
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

} // namespace

JsonDocument::JsonDocument(std::string_view json, std::string_view wholeText)
    : m_json(trimmed(json))
    , m_wholeText(wholeText)
    , m_hasBackslash(json.find('\\') != std::string_view::npos)
{
    const auto error = m_parser.iterate(m_json, m_json.size() + Content::padding).get(m_document);
    if (error != simdjson::SUCCESS)
        failHere(error);
    m_isIndexed = true;
}

JsonValue JsonDocument::root()
{
    // simdjson stays inside the text only if the root is closed.
    if (!m_json.starts_with('{') || !m_json.ends_with('}'))
        failHere(simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
    return take(m_document.get_value());
}

JsonValue JsonDocument::rootObjectOrList()
{
    return m_json.starts_with('[') && m_json.ends_with(']') ? take(m_document.get_value()) : root();
}

void JsonDocument::finish()
{
    if (const char* next = nullptr; m_document.current_location().get(next) == simdjson::SUCCESS)
        throw ReadError(Tr::tr("more text follows the end of the JSON"), placeOf(next));
}

std::string_view JsonDocument::token(JsonValue value)
{
    return typeOf(value) == Type::String ? string(value) : withoutTrailingSpace(value.raw_json_token());
}

std::string_view JsonDocument::string(JsonValue value)
{
    require(value, Type::String);
    std::string_view text = insideQuotes(value.raw_json_token().substr(1));
    if (!hasEscape(text)) {
        take(value.get_raw_json_string()); // skipping it instead would overlook a stray colon behind it
        return text;
    }
    if (value.get_string().get(text) != simdjson::SUCCESS)
        fail(value, Tr::tr("this string has a backslash that starts no valid escape; write \\\\ for a backslash"));
    return text;
}

bool JsonDocument::boolean(JsonValue value)
{
    const std::string_view text = token(value);
    if (text != "true" && text != "false")
        fail(value, Tr::tr("expected true or false"));
    return text == "true";
}

double JsonDocument::number(JsonValue value)
{
    const std::string_view text = token(value);
    double result = 0;
    if (!parseWhole(text, result))
        fail(value, Tr::tr("expected a number, not '%1'").arg(elidedMiddle(asText(text), 40)));
    return result;
}

std::int64_t JsonDocument::integer(JsonValue value)
{
    const std::string_view text = token(value);
    if (std::int64_t exact = 0; parseWhole(text, exact))
        return exact;
    double result = 0; // tools that know only doubles write 1e3 and 50.0
    if (!parseWhole(text, result) || result != std::round(result) || std::abs(result) >= 0x1p63)
        fail(value, Tr::tr("expected a whole number, not '%1'").arg(elidedMiddle(asText(text), 40)));
    return static_cast<std::int64_t>(result);
}

std::uint64_t JsonDocument::unsignedInteger(JsonValue value)
{
    const std::string_view text = token(value);
    std::uint64_t result = 0;
    if (!parseWhole(text, result))
        fail(value, Tr::tr("expected a whole number of 0 or more, not '%1'").arg(elidedMiddle(asText(text), 40)));
    return result;
}

Field JsonDocument::tree(JsonValue value, int depth)
{
    if (depth > maxNesting)
        fail(value, Tr::tr("the JSON is nested deeper than the limit of %1 levels").arg(maxNesting));
    Field field;
    const auto keep = [&](Field child, QString name) {
        countKept();
        field.children.emplace_back(std::move(child)).name = std::move(name);
    };
    switch (typeOf(value)) {
    case Type::Object:
        forEachField(value, [&](std::string_view key, JsonValue child) { keep(tree(child, depth + 1), asText(key)); });
        return field;
    case Type::Array:
        field.kind = Field::Kind::List;
        forEachItem(value, [&](JsonValue item) { keep(tree(item, depth + 1), {}); });
        return field;
    case Type::String:
        return {.value = asText(string(value)), .kind = Field::Kind::Text};
    case Type::Boolean:
        return {.value = boolean(value) ? "true" : "false", .kind = Field::Kind::Number};
    case Type::Null:
        return field;
    case Type::Number:
        break;
    }
    number(value);
    return {.value = asText(token(value)), .kind = Field::Kind::Number};
}

void JsonDocument::failForType(JsonValue value, Type type) const
{
    constexpr std::array expected = {QT_TRANSLATE_NOOP("Tr", "expected an object"),
                                     QT_TRANSLATE_NOOP("Tr", "expected a list"),
                                     QT_TRANSLATE_NOOP("Tr", "expected a string")};
    fail(value, Tr::tr(expected.at(static_cast<size_t>(type))));
}

void JsonDocument::fail(JsonValue at, const QString& cause) const
{
    const char* position = at.raw_json_token().data();
    throw ReadError(cause, placeOf(position));
}

void JsonDocument::failHere(simdjson::error_code error)
{
    if (error == simdjson::MEMALLOC)
        throw std::bad_alloc();
    if (error == simdjson::UTF8_ERROR)
        requireUtf8(m_json, placeAt(m_wholeText, m_json.data() - m_wholeText.data()).line);
    const char* position = nullptr;
    const bool hasPosition = m_isIndexed && error != simdjson::INCOMPLETE_ARRAY_OR_OBJECT &&
                             m_document.current_location().get(position) == simdjson::SUCCESS &&
                             position > m_json.data() && position < m_json.data() + m_json.size();
    if (hasPosition) {
        const bool splitsNumber = position - m_json.data() >= 2 &&
                                  std::isdigit(static_cast<unsigned char>(*position)) &&
                                  std::string_view(position - 2, 4).find(',') != std::string_view::npos;
        throw ReadError(splitsNumber
                            ? Tr::tr("the JSON is invalid: a number has a comma in it, as some locales write")
                            : Tr::tr("the JSON is invalid: a comma, colon, quote or bracket is missing or misplaced"),
                        placeOf(position));
    }
    const JsonExtent extent = measureJsonObject(m_json);
    const Place place = placeOf(m_json.data() + extent.end);
    if (extent.end == m_json.size())
        throw ReadError(extent.isClosed ? Tr::tr("the JSON is invalid") : Tr::tr("the JSON is cut off"), place);
    throw ReadError(extent.isClosed
                        ? Tr::tr("more text follows the end of the JSON")
                        : Tr::tr("the JSON is invalid: a string is not closed, or holds a control character"),
                    place);
}

Place JsonDocument::placeOf(const char* position) const
{
    return placeAt(m_wholeText, position - m_wholeText.data());
}

Field readJsonTree(std::string_view text)
{
    JsonDocument document(text, text);
    Field tree = document.tree(document.root());
    document.finish();
    return tree;
}

} // namespace benchlens
