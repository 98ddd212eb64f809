#include "formats/google/context.h"
#include "formats/google/rows.h"
#include "formats/json_document.h"
#include "formats/json_text.h"
#include "formats/reader.h"
#include "results/text.h"

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

constexpr size_t nowhere = std::string_view::npos;

enum class Key : std::uint8_t {
    Name,
    FamilyIndex,
    InstanceIndex,
    RunName,
    RunType,
    Repetitions,
    RepetitionIndex,
    Threads,
    Iterations,
    RealTime,
    CpuTime,
    TimeUnit,
    AggregateName,
    AggregateUnit,
    Label,
    ErrorOccurred,
    ErrorMessage,
    Skipped,
    SkipMessage,
    BigO,
    RealCoefficient,
    CpuCoefficient,
    Rms,
    Counter
};

constexpr auto keyNames = std::to_array<std::string_view>({"name",
                                                           "family_index",
                                                           "per_family_instance_index",
                                                           "run_name",
                                                           "run_type",
                                                           "repetitions",
                                                           "repetition_index",
                                                           "threads",
                                                           "iterations",
                                                           "real_time",
                                                           "cpu_time",
                                                           "time_unit",
                                                           "aggregate_name",
                                                           "aggregate_unit",
                                                           "label",
                                                           "error_occurred",
                                                           "error_message",
                                                           "skipped",
                                                           "skip_message",
                                                           "big_o",
                                                           "real_coefficient",
                                                           "cpu_coefficient",
                                                           "rms"});
static_assert(keyNames.size() == static_cast<size_t>(Key::Counter));

double unitsPerSecond(JsonDocument& json, JsonValue value)
{
    const std::string_view unit = json.string(value);
    if (unit != "ns" && unit != "us" && unit != "ms" && unit != "s")
        json.fail(value, phrase("the time unit '%1' is none of ns, us, ms and s", unit));
    return unit == "ns" ? 1e9 : unit == "us" ? 1e6 : unit == "ms" ? 1e3 : 1;
}

/// False for a counter that only borrows the name of a key which this row does not have.
bool readStandardKey(JsonDocument& json, Key key, JsonValue& value, GoogleRow& row)
{
    const bool isNumber = JsonDocument::typeOf(value) == JsonDocument::Type::Number;
    const auto text = [&](std::string_view& target) {
        if (!isNumber)
            target = json.string(value);
        return !isNumber;
    };
    const auto flag = [&](bool& target) {
        target = !isNumber && json.boolean(value);
        return !isNumber;
    };
    const auto fitted = [&](std::optional<double>& target) {
        if (!row.realTime)
            target = json.number(value);
        return row.isFit = !row.realTime;
    };
    switch (key) {
    case Key::Name:
        return text(row.name);
    case Key::RunName:
        return text(row.runName);
    case Key::RunType:
        return text(row.runType);
    case Key::AggregateName:
        return text(row.aggregateName);
    case Key::Label:
        return text(row.label);
    case Key::BigO:
        return text(row.bigO);
    case Key::ErrorMessage:
    case Key::SkipMessage:
        return text(row.message);
    case Key::ErrorOccurred:
        return flag(row.hasError);
    case Key::Skipped:
        return flag(row.isSkipped);
    case Key::RealCoefficient:
        return fitted(row.realCoefficient);
    case Key::Rms:
        return fitted(row.rms);
    case Key::FamilyIndex:
        row.family = json.integer(value);
        break;
    case Key::Iterations:
        row.iterations = json.integer(value);
        break;
    case Key::Repetitions:
        row.repetitions = json.integer(value);
        break;
    case Key::RealTime:
        row.realTime = json.number(value);
        break;
    case Key::CpuTime:
        row.cpuTime = json.number(value);
        break;
    case Key::TimeUnit:
        row.unitsPerSecond = unitsPerSecond(json, value);
        break;
    case Key::CpuCoefficient:
        return !row.realTime;
    case Key::Counter:
        return false;
    default:
        break;
    }
    return true;
}

/// Rows repeat their keys in one order, so the key that stood at a place in the last row is nearly always right.
class KeyOrder
{
public:
    size_t indexOf(std::string_view name, size_t place)
    {
        auto& [lastName, index] = m_last.at(std::min(place, m_last.size() - 1));
        if (name.empty() || name != lastName) {
            lastName = name;
            index = std::ranges::find(keyNames, name) - keyNames.begin();
        }
        return index;
    }

private:
    std::array<std::pair<std::string_view, size_t>, 32> m_last;
};

GoogleRow readRow(JsonDocument& json, JsonValue object, KeyOrder& keys)
{
    GoogleRow row;
    unsigned seen = 0; // where a key stands twice, the second is a user's counter
    size_t place = 0;
    json.forEachField(object, [&](std::string_view name, JsonValue& value) {
        const JsonDocument::Type type = JsonDocument::typeOf(value);
        if (type == JsonDocument::Type::Null)
            return;
        const size_t index = keys.indexOf(name, place++);
        const bool isFirst = !(seen & (1U << index));
        if (isFirst && readStandardKey(json, static_cast<Key>(index), value, row))
            seen |= 1U << index;
        else if (type == JsonDocument::Type::Number)
            row.counters.emplace_back(name, json.number(value));
        else if (type == JsonDocument::Type::Object || type == JsonDocument::Type::Array)
            json.tree(value, 3); // skipping would notice neither damage nor depth
    });
    if (row.name.empty() && row.runName.empty())
        json.fail(object, phrase("this benchmark has no name"));
    return row;
}

Run readRun(std::string_view object, std::string_view wholeText)
{
    JsonDocument json(object, wholeText);
    Run run;
    GoogleRows rows;
    KeyOrder keys;
    json.forEachField(json.root(), [&](std::string_view key, JsonValue value) {
        if (key == "context")
            applyGoogleContext(json.tree(value), run);
        else if (key == "benchmarks")
            json.forEachItem(value, [&](JsonValue item) { rows.add(readRow(json, item, keys)); });
    });
    json.finish();
    run.measurements = std::move(rows).finish();
    run.source.format = "Google Benchmark";
    run.source.declaresTimeUnit = true;
    return run;
}

/// The next report among log lines: a brace that begins a line, with one of the two top-level keys behind it.
size_t findReport(std::string_view text, size_t from)
{
    for (size_t at = text.find('{', from); at != nowhere; at = text.find('{', at + 1)) {
        const std::string_view rest = trimmed(text.substr(at + 1, 200));
        const bool beginsLine = at == from || text[at - 1] == '\n';
        if (beginsLine && (rest.starts_with("\"context\"") || rest.starts_with("\"benchmarks\"")))
            return at;
    }
    return nowhere;
}

/// Calls `visit` with a report that was cut off after a row, closed. Its lines are counted as in the file.
template <class Visit>
void visitClosed(std::string_view lines, size_t start, int linesBefore, const Visit& visit)
{
    std::string closed(lines);
    closed.append("]}").reserve(closed.size() + Content::padding);
    try {
        visit(std::string_view(closed).substr(start), closed);
    } catch (ReadError& error) {
        error.place.line += linesBefore;
        throw;
    }
}

/// Calls `visit(object, wholeText)` for each report, closing one that was cut off after its last whole row.
template <class Visit>
void forEachReport(std::string_view text, std::vector<Problem>& problems, const Visit& visit)
{
    size_t start = findReport(text, 0);
    if (start == nowhere)
        start = text.find('{');
    size_t lineStart = 0;
    int linesBefore = 0;
    while (start != nowhere) {
        const size_t next = findReport(text, start + 1);
        const std::string_view candidate = text.substr(start, next - start);
        const JsonExtent extent = measureJsonObject(candidate);
        const bool rowsFollow =
            mentionsAnyJsonKey(candidate.substr(extent.end), {"real_time", "cpu_time", "time_unit"});
        if (extent.isClosed || extent.lastRowEnd == 0 || rowsFollow) {
            // Rows behind the end mean a stray bracket or quote: the parser will say where.
            visit(extent.isClosed && !rowsFollow ? candidate.substr(0, extent.end) : candidate, text);
        } else {
            const size_t counted = std::exchange(lineStart, text.rfind('\n', start) + 1); // npos wraps to 0
            linesBefore += static_cast<int>(std::ranges::count(text.substr(counted, lineStart - counted), '\n'));
            const std::string_view lines = text.substr(lineStart, start + extent.lastRowEnd - lineStart);
            visitClosed(lines, start - lineStart, linesBefore, visit);
            problems.push_back(
                {.kind = Problem::Kind::Incomplete,
                 .cause = phrase("the file is cut off, as after a crash; the complete rows before this were read"),
                 .place = {.line = linesBefore + placeAt(lines, lines.size()).line}});
        }
        start = next;
    }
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

class GoogleBenchmarkReader : public Reader
{
public:
    QString kind() const override { return "google-benchmark"; }

    std::optional<Reading> read(const Content& content, const ReadOptions& options) const override
    {
        const std::string_view text = content.text();
        if (options.kind.isEmpty() ? !looksLikeReport(text) : text.find('{') == nowhere)
            return std::nullopt;
        Reading reading;
        try {
            reading.runs.push_back(readRun(text, text));
        } catch (const ReadError&) {
            // Not one clean report, which is rare enough to pay for a second, careful pass.
            forEachReport(text, reading.problems, [&](std::string_view object, std::string_view wholeText) {
                reading.runs.push_back(readRun(object, wholeText));
                reading.runs.back().source.record = static_cast<int>(reading.runs.size() - 1);
            });
        }
        return reading;
    }

    Field fields(const Content& content, int record) const override
    {
        Field result;
        std::vector<Problem> reportedOnReading;
        forEachReport(content.text(), reportedOnReading, [&](std::string_view object, std::string_view wholeText) {
            if (record-- == 0) {
                JsonDocument json(object, wholeText);
                result = json.tree(json.root());
            }
        });
        return result;
    }
};

} // namespace

const Reader& googleBenchmarkReader()
{
    static const GoogleBenchmarkReader reader;
    return reader;
}

} // namespace benchlens
