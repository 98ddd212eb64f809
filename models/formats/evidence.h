#pragma once

#include "formats/content.h"

#include <set>
#include <span>

namespace benchlens {

/// What readers tell their files by, without parsing them: the first bytes, and the outer keys of JSON.
class Evidence
{
public:
    explicit Evidence(const Content& content);

    const Content& content() const { return m_content; }
    /// Empty for binary content.
    std::string_view textHead() const { return m_content.text().substr(0, 4096); }
    bool isBinary() const { return m_content.text().empty(); }
    bool isJsonObject() const { return m_isJsonObject; }

    /// A list of objects, or a line for each.
    bool isJsonList() const { return m_isJsonList; }
    /// The first key of the JSON that the text begins with, inside a list too; otherwise empty.
    std::string_view firstKey() const { return m_firstKey; }
    /// Whether each stands as a key, at any level, near the start or the end. It takes no longer for a large file.
    bool mentionsKeys(std::span<const std::string_view> keys) const;

    /// For a top-level key, or one below it: "benchmarks", "benchmarks.real_time". Lists add no level.
    /// All questions together follow the brackets in one pass, which goes only as far as they need. In damaged JSON the
    /// levels cannot be trusted, so there the last key counts wherever it stands.
    bool hasKey(std::string_view path) const;
    bool hasAnyKey(std::initializer_list<std::string_view> paths) const;

private:
    /// False at the end of the object.
    bool findNextKey() const;

    const Content& m_content;
    bool m_isJsonObject;
    bool m_isJsonList = false;
    std::string_view m_firstKey;
    mutable std::set<std::string, std::less<>> m_keys;
    mutable std::string_view m_topKey;
    mutable size_t m_position = 0;
    mutable int m_depth = 0;
    mutable bool m_isDamaged = false;
};

} // namespace benchlens
