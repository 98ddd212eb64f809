#include "formats/json/json_text.h"

#include "base/limits.h"

#include <algorithm>

namespace benchlens {
namespace {

std::string_view withoutLeadingSpace(std::string_view text)
{
    return text.substr(std::min(text.size(), text.find_first_not_of(whiteSpace)));
}

bool mayFollowRow(char character)
{
    return character == ',' || character == '{' || character == ']' ||
           whiteSpace.find(character) != std::string_view::npos;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    text = withoutLeadingSpace(text);
    return text.substr(0, text.find_last_not_of(whiteSpace) + 1);
}

bool beginsLikeJsonObject(std::string_view text)
{
    return withoutLeadingSpace(text).starts_with('{');
}

bool beginsLikeJsonLines(std::string_view text)
{
    const size_t end = text.starts_with('{') ? text.find('\n') : std::string_view::npos;
    return end != std::string_view::npos && trimmed(text.substr(0, end)).ends_with('}') &&
           beginsLikeJsonObject(text.substr(end));
}

bool mentionsJsonKey(std::string_view text, std::string_view key, std::string_view openers)
{
    // Searching for the key's first letter rather than for its quote skips far more text.
    for (size_t at = text.find(key, 1); at != std::string_view::npos; at = text.find(key, at + 1)) {
        std::string_view rest = text.substr(at + key.size());
        if (text[at - 1] != '"' || !rest.starts_with('"'))
            continue;
        rest = withoutLeadingSpace(rest.substr(1));
        if (!rest.starts_with(':'))
            continue;
        rest = withoutLeadingSpace(rest.substr(1));
        if (openers.empty() || rest.empty() || openers.find(rest.front()) != std::string_view::npos)
            return true;
    }
    return false;
}

bool mentionsAnyJsonKey(std::string_view text, std::initializer_list<std::string_view> keys)
{
    return std::ranges::any_of(keys, [&](std::string_view key) { return mentionsJsonKey(text, key); });
}

JsonExtent measureJsonObject(std::string_view text)
{
    JsonExtent extent;
    size_t depth = 0;
    bool inString = false;
    bool inTopList = false;
    for (size_t& at = extent.end; at < text.size(); ++at) {
        const char character = text[at];
        if (inString) {
            if (character == '\n' || character == '\0')
                return extent;
            if (character == '\\' && at + 1 < text.size())
                ++at;
            inString = character != '"';
        } else if (depth == 2 && inTopList && extent.lastRowEnd > 0 && !mayFollowRow(character)) {
            return extent;
        } else if (character == '"') {
            inString = true;
        } else if (character == '{' || character == '[') {
            if (++depth == 2)
                inTopList = character == '[';
        } else if (character == '}' || character == ']') {
            if (--depth == 0)
                return {at + 1, true, extent.lastRowEnd};
            if (depth == 2 && inTopList)
                extent.lastRowEnd = at + 1;
        }
    }
    return extent;
}

namespace {

JsonElements objectsInARow(std::string_view text)
{
    JsonElements elements;
    while (text.starts_with('{')) {
        const JsonExtent extent = measureJsonObject(text);
        runLimit.check(std::ssize(elements.objects) + 1);
        elements.objects.push_back(extent.isClosed ? text.substr(0, extent.end) : text);
        text = withoutLeadingSpace(text.substr(elements.objects.back().size()));
    }
    if (!text.empty())
        elements.unreadRest = text;
    return elements.objects.size() > 1 ? elements : JsonElements();
}

} // namespace

JsonElements jsonElementsOf(std::string_view text)
{
    JsonElements elements;
    text = withoutLeadingSpace(text);
    if (text.starts_with('{'))
        return objectsInARow(text);
    for (char separator = '['; text.starts_with(separator); separator = ',') {
        text = withoutLeadingSpace(text.substr(1));
        if (!text.starts_with('{'))
            break;
        const JsonExtent extent = measureJsonObject(text);
        runLimit.check(std::ssize(elements.objects) + 1);
        elements.objects.push_back(extent.isClosed ? text.substr(0, extent.end) : text);
        if (!extent.isClosed)
            return elements;
        text = withoutLeadingSpace(text.substr(extent.end));
    }
    if (trimmed(text) != "]")
        elements.unreadRest = text;
    return elements;
}

} // namespace benchlens
