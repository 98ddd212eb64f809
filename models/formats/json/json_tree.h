#pragma once

#include "base/field_tree.h"
#include "formats/content.h"

#include <memory>
#include <vector>

namespace benchlens {

class JsonDocument;

/// A value in a JsonTree. One that is absent acts like null, so that look-ups can be chained.
/// Every failure is a ReadError with its line and column.
class Json
{
public:
    enum class Type : std::uint8_t { Null, Object, List, Text, Literal };

    /// A value's children follow it in one array.
    struct Node {
        const char* key = "";
        const char* text = ""; ///< for an object or a list, its opening bracket
        std::uint32_t keyLength = 0;
        std::uint32_t textLength = 0;
        std::uint32_t extent = 1; ///< with all below it
        Type type = Type::Null;
    };

    class Iterator;

    Json() = default;
    Json(const Node* node, const std::string_view* source)
        : m_node(node)
        , m_source(source)
    {
    }

    explicit operator bool() const { return m_node->type != Type::Null; }
    bool isObject() const { return m_node->type == Type::Object; }
    bool isList() const { return m_node->type == Type::List; }
    bool isText() const { return m_node->type == Type::Text; }
    bool isScalar() const { return m_node->type >= Type::Text; }

    Iterator begin() const;
    Iterator end() const;
    /// Null without children.
    Json first() const { return m_node->extent > 1 ? Json(m_node + 1, m_source) : Json(); }
    std::vector<Json> items() const;
    Json operator[](std::string_view key) const;
    /// Fails for a member that is absent or null.
    Json required(std::string_view key) const;

    std::string_view key() const { return {m_node->key, m_node->keyLength}; }
    /// The inside of a string, or a number as written. Empty for anything else.
    std::string_view token() const { return {m_node->text, m_node->textLength}; }
    QString text() const;
    /// Also takes a number in quotes. Nothing for null and the empty string; fails for anything else.
    std::optional<double> optionalNumber() const;
    double number() const;
    /// Of a list; none for null.
    std::vector<double> numbers() const;
    /// 0 unless it is a plausible count.
    int count() const;
    Field field() const;

    [[noreturn]] void fail(const QString& cause) const;

private:
    static const Node absent;

    const Node* m_node = &absent;
    const std::string_view* m_source = nullptr;
};

class Json::Iterator
{
public:
    using value_type = Json;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(Json value)
        : m_value(value)
    {
    }

    Json operator*() const { return m_value; }
    Iterator& operator++()
    {
        m_value.m_node += m_value.m_node->extent;
        return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    bool operator==(const Iterator& other) const { return m_value.m_node == other.m_value.m_node; }

private:
    Json m_value;
};

inline Json::Iterator Json::begin() const
{
    return Iterator({m_node + 1, m_source});
}

inline Json::Iterator Json::end() const
{
    return Iterator({m_node + m_node->extent, m_source});
}

/// The JSON in a text, parsed whole: an object, a list of objects, or several of those among log lines.
class JsonTree
{
public:
    /// `text` must outlive the tree, and have Content::padding behind it. If it is cut off, the objects and lists that
    /// are whole at `recordDepth` brackets within an outer object are kept, and `problems` says so.
    JsonTree(std::string_view text, int recordDepth, std::vector<Problem>& problems);
    ~JsonTree();
    JsonTree(const JsonTree&) = delete;
    JsonTree& operator=(const JsonTree&) = delete;

    /// The outermost objects.
    std::vector<Json> records() const;

private:
    void parse(std::string_view json);

    std::string m_repaired;
    std::string_view m_source;
    std::unique_ptr<JsonDocument> m_document; ///< holds the strings that had escapes
    std::vector<Json::Node> m_nodes;
};

/// For a token as JSON and most programs write numbers, with "inf", "NaN" and "+INF".
std::optional<double> numberIn(std::string_view token);

} // namespace benchlens
