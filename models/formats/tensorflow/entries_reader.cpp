#include "base/text.h"
#include "formats/json/json_text.h"
#include "formats/tensorflow/console_output.h"
#include "formats/tensorflow/messages.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

/// Other text protos and source code have `entry {` too, but not with a name and then a field of a benchmark, nor
/// with a name so long that no field comes within sight.
bool mentionsEntry(std::string_view text)
{
    static const QRegularExpression entry(
        R"(entry\s*:?\s*[{<](\s*name\s*:\s*("[^"\n]{1000}|'[^'\n]{1000})|)"
        R"((?s:.){0,2000}?\b((iters|wall_time|cpu_time|throughput)\s*:|(extras|metrics)\s*:?\s*[{<])))");
    for (size_t at = text.find("entry"); at != std::string_view::npos; at = text.find("entry", at + 2000)) {
        if (asText(text.substr(at, 4096)).contains(entry))
            return text.find("\n```") == std::string_view::npos; // a Markdown page may quote entries
    }
    return false;
}

/// Other JSON has a list called `entry` too, and TestResults has it inside `entries`.
bool looksLikeJsonEntries(std::string_view text, bool isForced)
{
    const std::string_view head = text.substr(0, text.find('[') + 1);
    if (!beginsLikeJsonObject(text) || mentionsJsonKey(head, "entries"))
        return false;
    // A log may begin with a line of JSON.
    return (isForced && !mentionsEntry(text)) ||
           (mentionsJsonKey(head, "entry", "[") &&
            mentionsAnyJsonKey(
                text, {"iters", "wallTime", "wall_time", "cpuTime", "cpu_time", "throughput", "extras", "metrics"}));
}

bool parseConsole(const Content& content, Messages& messages)
{
    const ConsoleEntries entries = extractConsoleEntries(content.text());
    if (entries.cutOffAt) {
        if (entries.count == 0)
            throw ReadError(Tr::tr("the entry that begins here is cut off"), *entries.cutOffAt);
        messages.problems.push_back(
            {.kind = Problem::Kind::Incomplete,
             .cause = Tr::tr("the entry that begins here is cut off; those before it were read"),
             .place = *entries.cutOffAt});
    }
    messages.unknown = parseTextMessage(entries.text, *messages.results.front()->mutable_entries());
    messages.format = entries.hasLogLines ? "BenchmarkEntries (console output)" : "BenchmarkEntries (text)";
    return entries.count > 0;
}

class EntriesReader : public MessageReader
{
public:
    QString kind() const override { return "entries"; }

    bool recognises(const Evidence& evidence) const override
    {
        const std::string_view bytes = evidence.content().bytes();
        const std::string_view text = evidence.content().text();
        if (beginsLikeBinaryEntries(bytes))
            return true;
        if (evidence.hasAnyKey({"entry", "entries"}))
            return looksLikeJsonEntries(text, false);
        return mentionsEntry(text);
    }

    std::optional<Messages> parse(const Content& content, bool isForced) const override
    {
        Messages messages;
        tensorflow::BenchmarkEntries& entries = *messages.add().mutable_entries();
        const std::string_view text = content.text();
        // Binary comes first: a short entry file can consist of printable bytes alone.
        if (parseBinaryEntries(content.bytes(), entries) ||
            (isForced && text.empty() && parseBinaryMessage(content.bytes(), entries))) {
            messages.format = "BenchmarkEntries (binary)";
            messages.role = entries.entry_size() == 1 ? Reading::Role::Part : Reading::Role::Whole;
            return messages;
        }
        if (text.empty()) {
            const bool isDamaged = beginsLikeBinaryEntries(content.bytes()) && !parseWire(content.bytes(), entries);
            if (isForced || isDamaged)
                throw binaryDamage(content.bytes(), entries);
            return std::nullopt;
        }
        entries.Clear();
        if (endsInsideFirstEntry(content.bytes()))
            throw binaryDamage(content.bytes(), entries);
        if (looksLikeJsonEntries(text, isForced)) {
            messages.unknown = parseJsonMessage(text, entries);
            messages.format = "BenchmarkEntries (JSON)";
            return entries.entry_size() > 0 ? std::optional(std::move(messages)) : std::nullopt;
        }
        if (beginsLikeJsonObject(text) && mentionsJsonKey(text.substr(0, 4096), "entries"))
            return std::nullopt;
        if ((isForced || (mentionsEntry(text) && !looksLikeTextResults(text))) && parseConsole(content, messages))
            return messages;
        return std::nullopt;
    }
};

} // namespace

const Reader& entriesReader()
{
    static const EntriesReader reader;
    return reader;
}

} // namespace benchlens
