#include "formats/json/json_gathering.h"

#include "formats/json/json_text.h"

#include <algorithm>

namespace benchlens {
namespace {

bool opensJson(std::string_view text)
{
    if (!text.starts_with('{') && !text.starts_with('['))
        return false;
    const size_t next = text.find_first_not_of(whiteSpace, 1);
    return next == std::string_view::npos || text[next] == (text.front() == '{' ? '"' : '{');
}

struct ScannedValue {
    size_t end = 0;      ///< where the scan stopped
    size_t keptEnd = 0;  ///< the same for a whole value, and 0 if nothing of it is whole
    std::string closers; ///< what must follow the kept part
};

/// The offset of the closing quote, or of the line break or end that comes first.
size_t endOfString(std::string_view text, size_t at)
{
    while (at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at, text.size());
}

ScannedValue scanValue(std::string_view text, size_t recordDepth)
{
    ScannedValue value;
    std::string open;
    for (size_t& at = value.end; at < text.size(); ++at) {
        const char character = text[at];
        if (character == '"') {
            at = endOfString(text, at + 1);
            if (at == text.size() || text[at] != '"')
                break;
        } else if (character == '{' || character == '[') {
            open += character == '{' ? '}' : ']';
        } else if (character == '}' || character == ']') {
            open.pop_back();
            if (open.empty())
                return {at + 1, at + 1};
            // Brackets in the last words of a crashing program close no record.
            if (open.size() <= recordDepth && (character == '}' || open.back() == '}')) {
                value.keptEnd = at + 1;
                value.closers.assign(open.rbegin(), open.rend());
            }
        }
    }
    return value;
}

} // namespace

size_t findJsonLine(std::string_view text, size_t from)
{
    while (from < text.size() && !opensJson(text.substr(from))) {
        from = text.find('\n', from);
        from += from == std::string_view::npos ? 0 : 1;
    }
    return from < text.size() ? from : std::string_view::npos;
}

GatheredJson gatherJson(std::string_view text, int recordDepth)
{
    GatheredJson gathered{"["};
    gathered.list.reserve(text.size() + text.size() / 32);
    size_t copied = 0;
    for (size_t start = findJsonLine(text, text.find_first_not_of(whiteSpace)); start != std::string_view::npos;) {
        const ScannedValue value = scanValue(text.substr(start), text[start] == '[' ? 1 : recordDepth);
        if (value.keptEnd > 0) {
            gathered.list.append(gathered.valueCount++ > 0 ? 1 : 0, ',');
            gathered.list.append(std::ranges::count(text.substr(copied, start - copied), '\n'), '\n');
            gathered.list.append(text.substr(start, value.keptEnd)).append(value.closers);
            copied = start + value.keptEnd;
        }
        if ((value.keptEnd == 0 || !value.closers.empty()) && !gathered.firstCut)
            gathered.firstCut = start + value.keptEnd;
        start = findJsonLine(text, start + value.end);
    }
    gathered.list += ']';
    return gathered;
}

} // namespace benchlens
