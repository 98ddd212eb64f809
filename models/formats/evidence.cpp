#include "formats/evidence.h"

#include "formats/json/json_text.h"

#include <algorithm>

namespace benchlens {

Evidence::Evidence(const Content& content)
    : m_content(content)
    , m_isJsonObject(beginsLikeJsonObject(content.text()))
{
    const std::string_view head = textHead();
    const size_t quote = head.find_first_not_of("[{ \t\r\n");
    if (quote != std::string_view::npos && head[quote] == '"' && trimmed(head.substr(0, quote)).ends_with('{'))
        m_firstKey = head.substr(quote + 1, head.find('"', quote + 1) - quote - 1);
    m_isJsonList = !m_firstKey.empty() && (!m_isJsonObject || beginsLikeJsonLines(content.text()));
}

bool Evidence::mentionsKeys(std::span<const std::string_view> keys) const
{
    constexpr size_t reach = 1 << 15;
    const std::string_view text = m_content.text();
    return std::ranges::all_of(keys, [&](std::string_view key) {
        return mentionsJsonKey(text.substr(0, reach), key) ||
               (text.size() > reach && mentionsJsonKey(text.substr(text.size() - reach), key));
    });
}

bool Evidence::hasKey(std::string_view path) const
{
    return hasAnyKey({path});
}

bool Evidence::hasAnyKey(std::initializer_list<std::string_view> paths) const
{
    if (!m_isJsonObject)
        return false;
    const auto isMentioned = [this](std::string_view path) {
        return mentionsJsonKey(m_content.text(), path.substr(path.rfind('.') + 1)); // npos wraps to 0
    };
    // Searching for a word is many times as fast as following the brackets to the end.
    bool wasSearched = false;
    const auto isKnown = [this](std::string_view path) { return m_keys.contains(path); };
    while (std::ranges::none_of(paths, isKnown)) {
        if (!std::exchange(wasSearched, true) && std::ranges::none_of(paths, isMentioned))
            return false;
        if (!findNextKey())
            return m_isDamaged && std::ranges::any_of(paths, isMentioned);
    }
    return true;
}

bool Evidence::findNextKey() const
{
    constexpr size_t mostKeys = 10'000;
    constexpr size_t longestKey = 100;
    const std::string_view text = m_content.text();
    std::string_view lastString;
    for (size_t& at = m_position; at < text.size(); ++at) {
        const char character = text[at];
        if (character == '"') {
            const size_t start = ++at;
            while (at < text.size() && text[at] != '"')
                at += text[at] == '\\' ? 2 : 1;
            lastString = text.substr(start, std::min(at - start, longestKey));
        } else if (character == '{') {
            ++m_depth;
        } else if (character == '}' && --m_depth == 0) {
            m_isDamaged = !trimmed(text.substr(at + 1)).empty();
            at = text.size();
            return false;
        } else if (character == ':' && m_depth == 1) {
            m_topKey = lastString;
            if (m_keys.size() < 2 * mostKeys && m_keys.emplace(lastString).second) {
                ++at;
                return true;
            }
        } else if (character == ':' && m_depth == 2 && m_keys.size() < mostKeys &&
                   m_keys.insert(std::string(m_topKey).append(".").append(lastString)).second) {
            ++at;
            return true;
        }
    }
    m_isDamaged |= m_depth > 0;
    return false;
}

} // namespace benchlens
