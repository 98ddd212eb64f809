#include "formats/tensorflow/messages.h"

#include "base/text.h"
#include "formats/json/json_document.h"
#include "formats/json/json_text.h"
#include "formats/protobuf/message_fields.h"
#include "formats/protobuf/wire.h"
#include "formats/tensorflow/run_values.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

constexpr char firstField = '\x0a'; // the tags of fields 1 and 2 where they have a length
constexpr char secondField = '\x12';

/// Takes this tag and the length behind it off the front of `bytes`, and gives the length.
std::optional<size_t> takeFieldHeader(std::string_view& bytes, char tag)
{
    if (!bytes.starts_with(tag))
        return std::nullopt;
    auto input = streamOf(bytes.substr(1));
    uint32_t length = 0;
    if (!input.ReadVarint32(&length))
        return std::nullopt;
    bytes.remove_prefix(1 + input.CurrentPosition());
    return length;
}

/// Takes the field with this tag off the front of `bytes`, or as much of it as there is.
std::optional<std::string_view> takeField(std::string_view& bytes, char tag)
{
    const std::optional<size_t> length = takeFieldHeader(bytes, tag);
    if (!length)
        return std::nullopt;
    const std::string_view field = bytes.substr(0, *length);
    bytes.remove_prefix(field.size());
    return field;
}

/// Other messages have a message where an entry has its name, and that begins with a tag.
bool looksLikeName(std::string_view name)
{
    return !name.empty() && (static_cast<unsigned char>(name.front()) >= ' ' || name.front() == '\x1b');
}

bool allNamed(const tensorflow::BenchmarkEntries& entries)
{
    return std::all_of(entries.entry().begin(), entries.entry().end(),
                       [](const auto& entry) { return looksLikeName(entry.name()); });
}

} // namespace

tensorflow::TestResults& Messages::add()
{

    return *results.emplace_back(tensorflow::TestResults::default_instance().New(arena.get()));
}

std::optional<Reading> MessageReader::read(const Content& content, const ReadOptions& options) const
{
    const std::optional<Messages> messages = parse(content, !options.kind.isEmpty());
    if (!messages)
        return std::nullopt;
    Reading reading{.problems = messages->problems, .role = messages->role};
    for (const tensorflow::TestResults* results : messages->results) {
        Run& run = reading.runs.emplace_back(runOf(*results, options.timeBasis));
        run.origin.record = static_cast<int>(reading.runs.size() - 1);
        run.origin.format = messages->format;
    }
    if (!messages->unknown.isEmpty())
        reading.problems.push_back(passedOverNote(messages->unknown));
    return reading;
}

Field MessageReader::fields(const Content& content, int record) const
{
    const std::optional<Messages> messages = parse(content, true);
    if (!messages || record >= std::ssize(messages->results))
        throw ReadError(Tr::tr("no longer holds this run"));
    if (messages->format.endsWith("(JSON)")) // the message lacks the unknown fields
        return readJsonTree(content.text());
    const tensorflow::TestResults& results = *messages->results[record];
    return kind() == entriesReader().kind() ? fieldsOf(results.entries()) : fieldsOf(results);
}

bool parseBinaryEntries(std::string_view bytes, tensorflow::BenchmarkEntries& entries)
{
    if (!beginsLikeBinaryEntries(bytes) || !parseBinaryMessage(bytes, entries) || !allNamed(entries))
        return false;
    // A lone name is what many other messages look like; an entry has some value, or nothing else at all.
    const auto hasUnknown = [](const google::protobuf::Message& message) {
        return !message.GetReflection()->GetUnknownFields(message).empty();
    };
    const tensorflow::BenchmarkEntry& first = entries.entry(0);
    const bool hasValue = first.iters() != 0 || first.wall_time() != 0 || first.cpu_time() != 0 ||
                          first.throughput() != 0 || first.extras_size() > 0 || first.metrics_size() > 0;
    return hasValue || (!hasUnknown(entries) && !hasUnknown(first));
}

bool parseBinaryResults(std::string_view bytes, tensorflow::TestResults& results)
{
    if (!parseBinaryMessage(bytes, results) || !allNamed(results.entries()))
        return false;
    return results.entries().entry_size() > 0 || (results.start_time() > 0 && results.has_machine_configuration());
}

bool beginsLikeBinaryEntries(std::string_view bytes)
{
    std::optional<std::string_view> entry = takeField(bytes, firstField);
    const auto name = entry ? takeField(*entry, firstField) : std::nullopt;
    // Graphs and `Any` begin with a name too, and go on with a text where an entry has numbers.
    return name && looksLikeName(*name) && !entry->starts_with(secondField);
}

bool endsInsideFirstEntry(std::string_view bytes)
{
    std::string_view rest = bytes;
    const size_t entryLength = takeFieldHeader(rest, firstField).value_or(0);
    const bool isCutOff = entryLength > rest.size();
    const size_t nameLength = takeFieldHeader(rest, firstField).value_or(0);
    const std::string_view name = rest.substr(0, nameLength);
    return isCutOff && nameLength + 2 <= entryLength && name.find('\n') == std::string_view::npos &&
           beginsLikeBinaryEntries(bytes);
}

bool beginsLikeBinaryResults(std::string_view bytes)
{
    takeField(bytes, firstField); // the target, if there is one
    const auto entries = takeField(bytes, secondField);
    return entries && beginsLikeBinaryEntries(*entries);
}

bool looksLikeTextResults(std::string_view text)
{
    static const QRegularExpression beginning(
        R"(\A(?:\s*+#.*+)*+\s*+(?:(?:target|name|start_time|run_time|benchmark_type|run_mode|tf_version)\s*:)"
        R"(|(?:entries|commit_id|(?:build|machine|run)_configuration)\s*:?\s*[{<]))");
    static const QRegularExpression afterUnknownField(
        R"(\A(?:\s*+#.*+)*+\s*+[a-z]\w*+\s*[:{<](?s:.)*?\nentries\s*:?\s*[{<])");
    static const QRegularExpression ownField(
        R"(\bentries\s*:?\s*[{<]\s*(#.*\s*)*entry\b|\bmachine_configuration\s*:?\s*[{<])");
    const QString head = asText(text.substr(0, 1 << 16));
    return (head.contains(beginning) || head.contains(afterUnknownField)) &&
           (head.contains(ownField) || asText(text).contains(ownField));
}

} // namespace benchlens
