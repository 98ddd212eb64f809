#include "base/limits.h"
#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"
#include "formats/unread_kinds.h"

namespace benchlens {
namespace {

/// What benchmarks.json says of a benchmark, as it is in the newest suite.
struct AsvDescription {
    QString type;
    QString unit;
    QString version;
    QStringList parameterNames;
};

using AsvSuite = QHash<QString, AsvDescription>;

const AsvSuite& asvSuiteBeside(JsonFile& file)
{
    // Thousands of result files share one.
    thread_local SharedBytes parsedBytes;
    thread_local AsvSuite suite;
    const SharedBytes bytes = file.content.companion("../benchmarks.json");
    if (bytes == parsedBytes)
        return suite;
    suite.clear();
    parsedBytes = nullptr;
    std::vector<Problem> cuts;
    const std::optional<Problem> problem = !bytes ? std::nullopt : problemIn([&] {
        const Content content(*bytes);
        const JsonTree tree(content.text(), 0, cuts);
        for (const Json root : tree.records()) {
            for (const Json entry : root) {
                AsvDescription& description =
                    suite[asText(entry.key())] = {entry["type"].text(), entry["unit"].text(), entry["version"].text()};
                for (const Json name : entry["param_names"])
                    description.parameterNames.append(name.text());
            }
        }
    });
    if (problem)
        throw ReadError(Tr::tr("the benchmarks.json that describes it cannot be read: %1").arg(problem->cause));
    parsedBytes = bytes;
    return suite;
}

Measure asvMeasureOf(const QString& name, const AsvDescription& description)
{
    QString type = description.type;
    if (type.isEmpty()) {
        const QString method = name.section(u'.', -1).toLower();
        type = method.startsWith("time")      ? "time"
               : method.startsWith("peakmem") ? "peakmemory"
               : method.startsWith("mem")     ? "memory"
                                              : "track";
    }
    if (type == "time")
        return Measure::seconds();
    if (type == "memory" || type == "peakmemory")
        return {Name(type), MetricMeaning::memory()};
    const QString unit = description.unit == "unit" ? QString() : description.unit; // asv's default
    return isKnownUnit(unit) ? measureOfUnit(unit) : measureOfUnit(unit).withDirection(Direction::Unknown);
}

/// A result in either version of the format. The lists have an item for each combination of parameters.
struct AsvRow {
    Json result;
    Json axes;
    Json version;
    Json startTime;
    std::vector<Json> samples;
    std::vector<Summary> summaries; ///< without their medians
};

Json itemAt(const std::vector<Json>& items, size_t place)
{
    return place < items.size() ? items[place] : Json();
}

AsvRow asvRowOfVersion1(Json entry, Json version, Json startTime)
{
    AsvRow row{entry.isObject() ? entry["result"] : entry, entry["params"], version, startTime,
               entry["samples"].items()};
    for (const Json stats : entry["stats"])
        row.summaries.push_back({stats["repeat"].count(),
                                 stats["mean"].optionalNumber(),
                                 {},
                                 stats["std"].optionalNumber(),
                                 stats["q_25"].optionalNumber(),
                                 stats["q_75"].optionalNumber()});
    return row;
}

AsvRow asvRowOfVersion2(Json entry, const std::vector<Json>& columns)
{
    const std::vector<Json> cells = entry.items();
    const auto cell = [&](std::string_view name) {
        return itemAt(cells, std::ranges::find(columns, name, &Json::token) - columns.begin());
    };
    AsvRow row{cell("result"), cell("params"), cell("version"), cell("started_at"), cell("samples").items()};
    const std::vector<Json> lower = cell("stats_q_25").items();
    const std::vector<Json> upper = cell("stats_q_75").items();
    for (const Json count : cell("stats_repeat"))
        row.summaries.push_back({.count = count.count(),
                                 .lowerQuartile = itemAt(lower, row.summaries.size()).optionalNumber(),
                                 .upperQuartile = itemAt(upper, row.summaries.size()).optionalNumber()});
    return row;
}

void addAsvValue(const AsvRow& row, size_t place, Json result, const Measure& measure, RunDraft::Id id, RunDraft& draft)
{
    if (!result) {
        draft.values.setError(id, "asv recorded a failure");
    } else if (std::isnan(result.number())) {
        draft.values.setSkipped(id, "no reason given");
    } else if (const Json samples = itemAt(row.samples, place); samples.first()) {
        draft.addAll(id, measure, samples.numbers());
    } else if (place < row.summaries.size() && row.summaries[place].count > 1) {
        Summary summary = row.summaries[place];
        summary.median = result.number();
        draft.addSummary(id, measure, summary);
    } else {
        draft.add(id, measure, result.number());
    }
}

void addAsvRow(const QString& name, const AsvRow& row, const AsvDescription& description, RunDraft& draft)
{
    std::vector<std::vector<Json>> axes;
    size_t combinations = 1;
    for (const Json axis : row.axes) {
        combinations *= axes.emplace_back(axis.items()).size();
        measurementLimit.check(static_cast<qint64>(combinations));
    }
    const std::vector<Json> results = row.result.items();
    if (row.result.isList() && results.size() != combinations)
        row.result.fail(Tr::tr("%1 has %2 results for %3 combinations of parameters")
                            .arg(name, asText(results.size()), asText(combinations)));
    // Results of another version of a benchmark's code cannot be compared with today's.
    const bool isOutdated = row.version && !description.version.isEmpty() && row.version.text() != description.version;
    const QString ending = isOutdated ? " [version " + row.version.text().left(8) + u']' : QString();
    const bool hasNames = description.parameterNames.size() == std::ssize(axes);
    const Measure measure = asvMeasureOf(name, description);
    for (size_t place = 0; place < combinations; ++place) {
        FamilyMember member{name + ending};
        QStringList values;
        size_t stride = combinations;
        for (const std::vector<Json>& axis : axes) {
            stride /= axis.size();
            const QString value = axis[place / stride % axis.size()].text();
            const bool isQuoted = value.size() > 1 && value.startsWith(u'\'') && value.endsWith(u'\'');
            member.parameters.push_back(
                {hasNames ? description.parameterNames[values.size()] : "param" + asText(values.size() + 1),
                 isQuoted ? value.sliced(1).chopped(1) : value});
            values.append(value);
        }
        const RunDraft::Id id =
            draft.newBenchmark(axes.empty() ? member.family : name + u'(' + values.join(", ") + u')' + ending);
        if (!axes.empty())
            draft.values.setMember(id, std::move(member));
        addAsvValue(row, place, row.result.isList() ? results[place] : row.result, measure, id, draft);
    }
}

void addAsvContext(Json root, Run& run)
{
    static const QHash<QString, QString> keys = {{"machine", "machine.name"}, {"cpu", "cpu.model"},
                                                 {"num_cpu", "cpu.cores"},    {"arch", "platform.architecture"},
                                                 {"os", "platform.release"},  {"ram", "memory.ram"}};
    run.commit.id = root["commit_hash"].text();
    if (const std::optional<double> date = root["date"].optionalNumber())
        run.commit.date = *date / 1000;
    for (const Parameter& fact : parametersIn(root["params"]))
        run.configuration.setIfGiven(keys.value(fact.name, "version." + fact.name), fact.value);
    for (const Parameter& variable : parametersIn(root["env_vars"]))
        run.configuration.set("env." + variable.name, variable.value);
    QString environment = root["env_name"].text();
    if (environment.isEmpty() && root["python"]) { // as the oldest files are named
        environment = "py" + root["python"].text();
        for (const Json requirement : root["requirements"])
            environment += u'-' + asText(requirement.key()) + requirement.text();
    }
    run.configuration.setIfGiven(variantKey, environment);
}

/// A map beside the results of version 1.
QHash<QString, Json> byBenchmark(Json object)
{
    QHash<QString, Json> members;
    for (const Json member : object)
        members.insert(asText(member.key()), member);
    return members;
}

void readAsv(Json root, JsonFile& file)
{
    if (!root["results"].isObject() || !root["commit_hash"])
        return;
    if (root["version"].count() > 2) {
        file.reading =
            unreadResults(Tr::tr("is an asv result of version %1, and only 1 and 2 are read; write it with asv 0.6")
                              .arg(root["version"].text()));
        return;
    }
    const AsvSuite& suite = asvSuiteBeside(file);
    RunDraft& draft = file.newRun(root, "asv");
    addAsvContext(root, draft.run);
    const std::vector<Json> columns = root["result_columns"].items();
    const QHash<QString, Json> versions = byBenchmark(root["benchmark_version"]);
    const QHash<QString, Json> startTimes = byBenchmark(root["started_at"]);
    for (const Json entry : root["results"]) {
        const QString name = asText(entry.key());
        const AsvRow row = columns.empty() ? asvRowOfVersion1(entry, versions.value(name), startTimes.value(name))
                                           : asvRowOfVersion2(entry, columns);
        addAsvRow(name, row, suite.value(name), draft);
        if (const std::optional<double> start = row.startTime.optionalNumber(); start && std::isfinite(*start))
            draft.run.startTime = std::min(draft.run.startTime.value_or(HUGE_VAL), *start / 1000);
    }
}

class AsvReader : public JsonReader
{
public:
    using JsonReader::JsonReader;

    /// Version 1 has `commit_hash` between two maps that may each be long.
    bool recognises(const Evidence& evidence) const override
    {
        return JsonReader::recognises(evidence) ||
               (evidence.firstKey() == "results" && mentionsJsonKey(evidence.textHead(), "results", "{") &&
                mentionsJsonKey(evidence.content().text(), "commit_hash")) ||
               (evidence.firstKey() == "benchmark_version" && evidence.hasKey("commit_hash"));
    }
};

} // namespace

const Reader& asvReader()
{
    static const AsvReader reader({"asv",
                                   "asv",
                                   {{"commit_hash", "results", "params"}},
                                   {"commit_hash", "results", "benchmark_version"},
                                   2,
                                   readAsv});
    return reader;
}

} // namespace benchlens
