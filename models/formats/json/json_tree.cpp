#include "formats/json/json_tree.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/json/json_document.h"
#include "formats/json/json_gathering.h"
#include "formats/json/json_text.h"

#include <charconv>

namespace benchlens {
namespace {

void appendNodes(std::vector<Json::Node>& nodes, JsonDocument& json, std::string_view key, JsonValue& value, int depth)
{
    using Type = JsonDocument::Type;
    const size_t place = nodes.size();
    const Type type = JsonDocument::typeOf(value);
    const bool isScalar = type == Type::String || type == Type::Boolean || type == Type::Number;
    const std::string_view text = isScalar ? json.token(value) : value.raw_json_token().substr(0, 0);
    constexpr std::array types = {Json::Type::Object,  Json::Type::List, Json::Type::Text,
                                  Json::Type::Literal, Json::Type::Null, Json::Type::Literal};
    nodes.push_back({key.data(), text.data(), static_cast<std::uint32_t>(key.size()),
                     static_cast<std::uint32_t>(text.size()), 1, types.at(static_cast<size_t>(type))});
    valueLimit.check(std::ssize(nodes));
    if (isScalar || type == Type::Null)
        return;
    if (depth > maxNesting)
        json.fail(value, Tr::tr("the JSON is nested deeper than the limit of %1 levels").arg(maxNesting));
    if (type == Type::Object)
        json.forEachField(
            value, [&](std::string_view name, JsonValue& child) { appendNodes(nodes, json, name, child, depth + 1); });
    else
        json.forEachItem(value, [&](JsonValue item) { appendNodes(nodes, json, "", item, depth + 1); });
    nodes[place].extent = static_cast<std::uint32_t>(nodes.size() - place);
}

void collectRecords(Json value, std::vector<Json>& records)
{
    if (value.isObject()) {
        records.push_back(value);
        return;
    }
    for (const Json item : value)
        collectRecords(item, records);
}

} // namespace

const Json::Node Json::absent;

std::vector<Json> Json::items() const
{
    return {begin(), end()};
}

Json Json::operator[](std::string_view key) const
{
    for (const Json child : *this) {
        if (child.key() == key)
            return child;
    }
    return {};
}

Json Json::required(std::string_view key) const
{
    const Json member = (*this)[key];
    if (!member)
        fail(Tr::tr("'%1' is missing").arg(asText(key)));
    return member;
}

QString Json::text() const
{
    return asText(token());
}

std::optional<double> Json::optionalNumber() const
{
    return !*this || (isText() && token().empty()) ? std::nullopt : std::optional(number());
}

double Json::number() const
{
    const std::optional<double> value = numberIn(token());
    if (!value)
        fail(isScalar() ? Tr::tr("expected a number, not '%1'").arg(elidedMiddle(text(), 40))
                        : Tr::tr("expected a number"));
    return *value;
}

std::vector<double> Json::numbers() const
{
    if (*this && !isList())
        fail(Tr::tr("expected a list"));
    std::vector<double> values;
    values.reserve(m_node->extent - 1);
    for (const Json item : *this)
        values.push_back(item.number());
    return values;
}

int Json::count() const
{
    const double value = numberIn(token()).value_or(0);
    return value >= 1 && value <= 1e9 ? static_cast<int>(value) : 0;
}

Field Json::field() const
{
    fieldLimit.check(m_node->extent);
    using Kind = Field::Kind;
    Field own{asText(key()), text(),
              isText()     ? Kind::Text
              : isScalar() ? Kind::Number
              : isList()   ? Kind::List
                           : Kind::Group};
    for (const Json child : *this)
        own.children.push_back(child.field());
    return own;
}

void Json::fail(const QString& cause) const
{
    const bool isInSource = m_source && std::less_equal()(m_source->data(), m_node->text) &&
                            std::less()(m_node->text, m_source->data() + m_source->size());
    throw ReadError(cause, isInSource ? placeAt(*m_source, m_node->text - m_source->data()) : Place());
}

JsonTree::JsonTree(std::string_view text, int recordDepth, std::vector<Problem>& problems)
{
    std::exception_ptr fault;
    try {
        if (!beginsLikeJsonLines(text)) {
            parse(text);
            return;
        }
    } catch (const ReadError&) {
        fault = std::current_exception();
    }
    GatheredJson gathered = gatherJson(text, recordDepth);
    if (gathered.valueCount == 0 && fault)
        std::rethrow_exception(fault);
    m_repaired = std::move(gathered.list);
    m_repaired.reserve(m_repaired.size() + Content::padding);
    parse(m_repaired);
    if (gathered.firstCut)
        problems.push_back({.kind = Problem::Kind::Incomplete,
                            .cause = Tr::tr("the JSON is cut off or damaged after this; its whole records were read"),
                            .place = {.line = placeAt(text, *gathered.firstCut).line}});
}

JsonTree::~JsonTree() = default;

void JsonTree::parse(std::string_view json)
{
    m_source = json;
    m_document = std::make_unique<JsonDocument>(json, json);
    JsonValue root = m_document->rootObjectOrList();
    m_nodes.clear();
    m_nodes.reserve(std::min<size_t>(json.size() / 12, valueLimit.most)); // pages cost nothing until they are used
    appendNodes(m_nodes, *m_document, "", root, 0);
    m_document->finish();
}

std::vector<Json> JsonTree::records() const
{
    std::vector<Json> all;
    collectRecords({m_nodes.data(), &m_source}, all);
    return all;
}

std::optional<double> numberIn(std::string_view token)
{
    token.remove_prefix(token.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [stop, error] = std::from_chars(token.data(), token.data() + token.size(), number);
    return error == std::errc() && stop == token.data() + token.size() ? std::optional(number) : std::nullopt;
}

} // namespace benchlens
