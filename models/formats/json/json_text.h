#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

/// Looks at JSON without parsing it, for what a parser cannot say: whose file it is, and how much of it is whole.
namespace benchlens {

inline constexpr std::string_view whiteSpace = " \t\r\n";

std::string_view trimmed(std::string_view text);

bool beginsLikeJsonObject(std::string_view text);
bool beginsLikeJsonLines(std::string_view text);

/// True if `"key":` stands somewhere, followed by one of the `openers`, if any are given.
bool mentionsJsonKey(std::string_view text, std::string_view key, std::string_view openers = {});

bool mentionsAnyJsonKey(std::string_view text, std::initializer_list<std::string_view> keys);

struct JsonExtent {
    size_t end = 0; ///< just past the object, or where the scan had to stop
    bool isClosed = false;
    size_t lastRowEnd = 0; ///< just past the last whole object in a list one level down; 0 for none
};

/// Follows the brackets of the object that `text` begins with. Stops at a line break inside a string, and at what
/// follows a row without being one, such as the last words of a crashing program.
JsonExtent measureJsonObject(std::string_view text);

struct JsonElements {
    std::vector<std::string_view> objects;      ///< one that is not closed runs to the end of the text
    std::optional<std::string_view> unreadRest; ///< what stands in place of the closing bracket
};

/// The objects of an array, or of JSON Lines. None unless the text is one of those and begins with an object.
JsonElements jsonElementsOf(std::string_view text);

} // namespace benchlens
