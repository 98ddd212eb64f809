#include "formats/tensorflow/console_output.h"

#include "base/text.h"
#include "formats/json/json_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

constexpr size_t nowhere = std::string_view::npos;

/// Where `entry {` stands in a line. A progress bar may have left its own text before it.
size_t findEntryStart(std::string_view line)
{
    const size_t at = line.rfind("entry {");
    if (at != nowhere && trimmed(line).ends_with("entry {") && (at == 0 || line[at - 1] != '_'))
        return at;
    const std::string_view content = trimmed(line);
    if (!content.starts_with("entry"))
        return nowhere;
    const size_t opener = content.find_first_not_of(": \t", 5);
    return opener != nowhere && (content[opener] == '{' || content[opener] == '<') ? content.data() - line.data()
                                                                                   : nowhere;
}

/// stderr is not buffered, so its lines can land in the middle of an entry.
bool isLogLine(std::string_view line)
{
    static const QRegularExpression prefix(R"(^([IWEF]\d{4} |\d{4}-\d\d-\d\d |(DEBUG|INFO|WARNING|ERROR):))");
    return !line.empty() &&
           (std::isupper(static_cast<unsigned char>(line[0])) || std::isdigit(static_cast<unsigned char>(line[0]))) &&
           asText(line.substr(0, 16)).contains(prefix);
}

/// Follows the brackets of one line, and returns how much of it belongs to the entry.
size_t scanEntryLine(std::string_view line, int& depth)
{
    char quote = 0;
    for (size_t at = 0; at < line.size(); ++at) {
        const char character = line[at];
        if (quote) {
            at += character == '\\';
            quote = character == quote ? '\0' : quote;
        } else if (character == '"' || character == '\'') {
            quote = character;
        } else if (character == '#') {
            break;
        } else if (character == '{' || character == '<') {
            ++depth;
        } else if ((character == '}' || character == '>') && --depth == 0) {
            return at + 1;
        }
    }
    return line.size();
}

} // namespace

ConsoleEntries extractConsoleEntries(std::string_view output)
{
    ConsoleEntries entries;
    int depth = 0;
    size_t entryStart = 0;
    for (size_t start = 0; start < output.size();) {
        const size_t end = std::min(output.find('\n', start), output.size());
        std::string_view line = output.substr(start, end - start);
        start = end + 1;
        while (!line.empty() && (depth == 0 || !isLogLine(line))) {
            if (depth == 0) {
                const size_t at = findEntryStart(line);
                if (at == nowhere) {
                    entries.hasLogLines |= !trimmed(line).empty() && !trimmed(line).starts_with('#');
                    break;
                }
                entryStart = entries.text.append(at, ' ').size();
                line.remove_prefix(at);
            }
            const size_t length = scanEntryLine(line, depth);
            entries.text.append(line.substr(0, length));
            entries.count += depth == 0;
            line.remove_prefix(length);
        }
        entries.text += '\n';
    }
    if (depth > 0) {
        entries.cutOffAt = Place{.line = placeAt(entries.text, entryStart).line};
        entries.text.resize(entryStart);
    } else if (const std::string_view last = output.substr(output.rfind('\n') + 1);
               !last.empty() && std::string_view("entry {").starts_with(last)) {
        entries.cutOffAt = Place{.line = placeAt(output, output.size()).line};
    }
    return entries;
}

} // namespace benchlens
