#include "formats/text_lines.h"

#include "base/limits.h"
#include "base/text.h"

namespace benchlens {
namespace {

std::string withoutColours(std::string_view line)
{
    std::string plain;
    for (size_t start = 0; (start = line.find("\x1b[")) != std::string_view::npos;) {
        plain.append(line.substr(0, start));
        line.remove_prefix(std::min(line.find_first_not_of("0123456789;", start + 2), line.size() - 1) + 1);
    }
    return plain.append(line);
}

/// "2026-01-31T10:00:00.1234567Z ", as GitHub puts before each line.
size_t stampLength(std::string_view line)
{
    constexpr size_t length = 29;
    return line.size() >= length && line[10] == 'T' && line[19] == '.' && line.substr(length - 2, 2) == "Z " ? length
                                                                                                             : 0;
}

} // namespace

void forEachLine(std::string_view text, const std::function<void(const TextLine&)>& visit)
{
    for (int number = 1; !text.empty(); ++number) {
        const size_t end = text.find('\n');
        std::string_view line = text.substr(0, end);
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        line.remove_prefix(stampLength(line));
        const std::string plain =
            line.find('\x1b') == std::string_view::npos ? std::string() : withoutColours(line) + ' ';
        if (!plain.empty())
            line = plain;
        visit({line.substr(0, line.find_last_not_of(" \t\r") + 1), number, end == std::string_view::npos});
    }
}

std::vector<std::string_view> wordsInLine(std::string_view line)
{
    const auto isSpace = [](char character) { return character == ' ' || character == '\t'; };
    std::vector<std::string_view> words;
    words.reserve(12);
    for (size_t at = 0; at < line.size(); ++at) {
        const size_t start = at;
        while (at < line.size() && !isSpace(line[at]))
            ++at;
        if (at > start)
            words.push_back(line.substr(start, at - start));
        fieldLimit.check(std::ssize(words));
    }
    return words;
}

bool quotesCode(std::string_view text)
{
    return text.starts_with("```") || text.find("\n```") != std::string_view::npos;
}

Problem cutOffAt(int line)
{
    return {.kind = Problem::Kind::Incomplete,
            .cause = Tr::tr("the file is cut off, as after a crash; the complete rows before this were read"),
            .place = {.line = line}};
}

Field linesAsFields(std::string_view text)
{
    Field lines{"lines", {}, Field::Kind::List};
    forEachLine(text, [&](const TextLine& line) {
        fieldLimit.check(line.number);
        lines.children.push_back({{}, asText(line.text), Field::Kind::Text});
    });
    return {.children = {std::move(lines)}};
}

} // namespace benchlens
