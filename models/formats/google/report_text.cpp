#include "formats/google/report_text.h"

#include "base/text.h"
#include "formats/json/json_text.h"

#include <algorithm>

namespace benchlens {
namespace {

constexpr size_t nowhere = std::string_view::npos;

/// The next report among log lines: a brace that begins a line or follows a report, with one of the two top-level keys
/// behind it.
size_t findReport(std::string_view text, size_t from)
{
    for (size_t at = text.find('{', from); at != nowhere; at = text.find('{', at + 1)) {
        const std::string_view rest = trimmed(text.substr(at + 1, 200));
        const bool beginsLine = at == from || text[at - 1] == '\n' || text[at - 1] == '}';
        if (beginsLine && (rest.starts_with("\"context\"") || rest.starts_with("\"benchmarks\"")))
            return at;
    }
    return nowhere;
}

/// The library writes labels and messages as they are, with colour codes and in any encoding. Control bytes become
/// escapes, and what is not UTF-8 becomes U+FFFD. Zeros stay an error, since they are what a damaged disk leaves.
std::string withValidStrings(std::string_view object)
{
    std::string valid;
    bool inString = false;
    bool isEscaped = false;
    for (const char byte : object) {
        if (inString && byte > 0 && byte < ' ' && byte != '\n' && byte != '\r')
            valid += QString::asprintf("\\u%04x", byte).toStdString();
        else
            valid += byte;
        inString ^= byte == '"' && !isEscaped;
        isEscaped = byte == '\\' && !isEscaped;
    }
    return QByteArrayView(valid).isValidUtf8() ? valid : asText(valid).toStdString();
}

/// Visits a copy of the report with `ending` behind it. `at` is where it begins in the file.
void visitRepaired(std::string_view object, std::string_view ending, Place at, std::vector<Problem>& problems,
                   const VisitReport& visit)
{
    std::string repaired = withValidStrings(object);
    const std::string_view unchanged(object.begin(), std::ranges::mismatch(object, repaired).in1);
    if (unchanged.size() < object.size())
        problems.push_back({.kind = Problem::Kind::Note,
                            .cause = Tr::tr("replaced control bytes, or bytes that are not UTF-8, in its texts"),
                            .place = {.line = at.line + static_cast<int>(std::ranges::count(unchanged, '\n'))}});
    repaired.append(ending).reserve(repaired.size() + Content::padding);
    try {
        visit(repaired, repaired);
    } catch (ReadError& error) {
        error.place = error.place.countedFrom(at);
        throw;
    }
}

} // namespace

std::string_view reportTextOf(const Content& content)
{
    return content.text().empty() && content.bytes().starts_with('{') ? content.bytes() : content.text();
}

bool looksLikeReport(std::string_view text)
{
    // A Markdown page may quote a report.
    if (!beginsLikeJsonObject(text) && (findReport(text, 0) == nowhere || text.find("\n```") != nowhere))
        return false;
    const std::string_view head = text.substr(0, 4096);
    if (mentionsJsonKey(head, "context", "{") && (mentionsJsonKey(head, "num_cpus") || mentionsJsonKey(head, "date")))
        return mentionsJsonKey(text, "benchmarks", "[") || mentionsJsonKey(head, "num_cpus");
    // Other tools have a list of benchmarks with a `cpu_time` too, in units of their own.
    return mentionsJsonKey(text, "benchmarks", "[") &&
           mentionsAnyJsonKey(text, {"real_time", "cpu_time", "error_occurred"}) &&
           (mentionsAnyJsonKey(text, {"time_unit", "error_occurred"}) || mentionsJsonKey(text, "num_cpus"));
}

void forEachReport(std::string_view text, std::vector<Problem>& problems, const VisitReport& visit)
{
    size_t start = findReport(text, 0);
    if (start == nowhere)
        start = text.find('{');
    PlaceCounter places(text);
    while (start != nowhere) {
        const size_t next = findReport(text, start + 1);
        const std::string_view candidate = text.substr(start, next - start);
        const JsonExtent extent = measureJsonObject(candidate);
        const bool rowsFollow =
            mentionsAnyJsonKey(candidate.substr(extent.end), {"real_time", "cpu_time", "time_unit"});
        if (extent.isClosed || extent.lastRowEnd == 0 || rowsFollow) {
            // Rows behind the end mean a stray bracket or quote: the parser will say where.
            visitRepaired(extent.isClosed && !rowsFollow ? candidate.substr(0, extent.end) : candidate, {},
                          places.advanceTo(start), problems, visit);
        } else {
            visitRepaired(candidate.substr(0, extent.lastRowEnd), "]}", places.advanceTo(start), problems, visit);
            problems.push_back(
                {.kind = Problem::Kind::Incomplete,
                 .cause = Tr::tr("the file is cut off, as after a crash; the complete rows before this were read"),
                 .place = {.line = places.advanceTo(start + extent.lastRowEnd).line}});
        }
        start = next;
    }
}

} // namespace benchlens
