#include "formats/protobuf/text_outline.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {

bool isWordCharacter(char character)
{
    return character == '_' || (character >= '0' && character <= '9') ||
           ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

std::string_view takeToken(std::string_view text, size_t& position)
{
    while ((position = std::min(text.size(), text.find_first_not_of(" \t\r\n", position))) < text.size() &&
           text[position] == '#')
        position = text.find('\n', position);
    const size_t start = position;
    if (start == text.size())
        return {};
    const char first = text[position++];
    if (first == '"' || first == '\'') {
        while (position < text.size() && text[position] != first)
            position += text[position] == '\\' ? 2 : 1;
        position = std::min(text.size(), position + 1);
    }
    while (isWordCharacter(first) && position < text.size() && isWordCharacter(text[position]))
        ++position;
    return text.substr(start, position - start);
}

TextOutline outlineOf(std::string_view text)
{
    constexpr qsizetype mostFields = 100;
    TextOutline outline;
    QString top;
    std::string_view previous;
    int depth = 0;
    size_t position = 0;
    for (std::string_view token; !(token = takeToken(text, position)).empty(); previous = token) {
        const bool opens = token == "{" || token == "<";
        const bool followsName = (opens || token == ":") && !previous.empty() && isWordCharacter(previous.front());
        if (outline.fields.isEmpty() && !previous.empty() && !followsName)
            return {};
        if (followsName && depth == 0)
            top = asText(previous);
        if (followsName && depth < 2 && outline.fields.size() < mostFields)
            outline.fields.insert(depth == 0 ? top : top + u'.' + asText(previous));
        depth += opens;
        if ((token == "}" || token == ">") && --depth == 0)
            outline.completeEnd = position;
    }
    return outline;
}

} // namespace benchlens
