#include "base/text.h"
#include "formats/google/context.h"
#include "formats/google/report_text.h"
#include "formats/google/rows.h"
#include "formats/json/json_document.h"
#include "formats/json/json_text.h"
#include "formats/json/json_tree.h"
#include "formats/reader.h"

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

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
        json.fail(value, Tr::tr("the time unit '%1' is none of ns, us, ms and s").arg(asText(unit)));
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
    case Key::AggregateUnit:
        return text(row.aggregateUnit);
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
    case Key::InstanceIndex:
        row.instance = json.integer(value);
        break;
    case Key::RepetitionIndex:
        row.repetition = json.integer(value);
        break;
    case Key::Threads:
        row.threads = isNumber ? json.number(value) : numberIn(json.token(value)).value_or(1);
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

/// Overwrites `row`, whose list of counters keeps its memory.
void readRow(JsonDocument& json, JsonValue object, KeyOrder& keys, GoogleRow& row)
{
    row = {.counters = std::move(row.counters)};
    row.counters.clear();
    unsigned seen = 0; // where a key stands twice, the second is a user's counter
    size_t place = 0;
    json.forEachField(object, [&](std::string_view name, JsonValue& value) {
        const JsonDocument::Type type = JsonDocument::typeOf(value);
        if (type == JsonDocument::Type::Null)
            return;
        measurementLimit.check(std::ssize(row.counters));
        const size_t index = keys.indexOf(name, place++);
        const bool isFirst = !(seen & (1U << index));
        if (isFirst && readStandardKey(json, static_cast<Key>(index), value, row))
            seen |= 1U << index;
        else if (type == JsonDocument::Type::Number)
            row.counters.emplace_back(name, json.number(value));
        else if (type == JsonDocument::Type::Object || type == JsonDocument::Type::Array)
            json.tree(value, 3); // skipping would notice neither damage nor depth
        else if (const std::optional<double> quoted = numberIn(json.token(value))) // as some tools pass it on
            row.counters.emplace_back(name, *quoted);
    });
    if (row.name.empty() && row.runName.empty())
        json.fail(object, Tr::tr("this benchmark has no name"));
}

void readContext(JsonDocument& json, JsonValue context, Run& run)
{
    if (JsonDocument::typeOf(context) != JsonDocument::Type::Object)
        return applyGoogleContext(json.tree(context), run);
    Field others;
    json.forEachField(context, [&](std::string_view key, JsonValue& value) {
        json.countKept();
        const Name setting = JsonDocument::typeOf(value) == JsonDocument::Type::String ? plainSettingKey(key) : Name();
        if (!setting.isEmpty())
            run.configuration.set(setting, json.string(value));
        else
            others.children.emplace_back(json.tree(value, 1)).name = asText(key);
    });
    applyGoogleContext(others, run);
}

Run readRun(std::string_view object, std::string_view wholeText, std::vector<Problem>& problems)
{
    JsonDocument json(object, wholeText);
    Run run;
    GoogleRows rows;
    GoogleRow row;
    KeyOrder keys;
    json.forEachField(json.root(), [&](std::string_view key, JsonValue value) {
        if (key == "context")
            readContext(json, value, run);
        else if (key == "benchmarks")
            json.forEachItem(value, [&](JsonValue item) {
                readRow(json, item, keys, row);
                rows.add(row);
            });
    });
    json.finish();
    const ThreadConvention convention = threadConventionOf(run.configuration);
    run.convention = nameOf(convention);
    std::move(rows).finish(run, convention, problems);
    run.origin.format = "Google Benchmark";
    run.origin.declaresTimeUnit = true;
    return run;
}

class GoogleBenchmarkReader : public Reader
{
public:
    QString kind() const override { return "google-benchmark"; }

    bool recognises(const Evidence& evidence) const override
    {
        // A report may lie among log lines, where its keys are not at the top.
        return looksLikeReport(reportTextOf(evidence.content()));
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        const std::string_view text = reportTextOf(content);
        if (text.find('{') == std::string_view::npos)
            return std::nullopt;
        Reading reading;
        try {
            reading.runs.push_back(readRun(text, text, reading.problems));
        } catch (const ReadError&) {
            // Not one clean report, which is rare enough to pay for a second, careful pass.
            forEachReport(text, reading.problems, [&](std::string_view object, std::string_view wholeText) {
                runLimit.check(std::ssize(reading.runs) + 1);
                reading.runs.push_back(readRun(object, wholeText, reading.problems));
                reading.runs.back().origin.record = static_cast<int>(reading.runs.size() - 1);
            });
        }
        return reading;
    }

    Field fields(const Content& content, int record) const override
    {
        Field result;
        std::vector<Problem> reportedOnReading;
        forEachReport(reportTextOf(content), reportedOnReading,
                      [&](std::string_view object, std::string_view wholeText) {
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
