#include "formats/stored/run_encoding.h"

#include "base/secrets.h"
#include "base/text.h"
#include "formats/google/parameters.h"
#include "formats/harnesses/go_text.h"
#include "formats/json/json_document.h"
#include "formats/reader.h"
#include "results/measurements_builder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace benchlens {
namespace {

constexpr int runFileVersion = 1;

// Users store these words, so they stay as they are, and each list stays in the order of its enum.
const QStringList dimensionKeys = {"unknown", "time", "size", "rate", "data_rate", "other"};
const QStringList settingKindKeys = {"text", "bytes", "list"};
const QStringList noteKeys = {"time_in_microseconds",  "total_without_iterations", "no_iterations",
                              "only_other_aggregates", "name_registered_twice",    "processes_pooled",
                              "processes_apart"};
const QStringList namingKeys = {"", "google", "go"};
constexpr std::array<NameParser, 3> namings = {nullptr, parseGoogleName, parseGoName};

QCborValue at(const QCborValue& map, const char* key)
{
    return map[QLatin1StringView(key)];
}

/// What is empty, false or absent is left out.
void put(QCborMap& map, const char* key, const QCborValue& value)
{
    const bool isEmpty = value.isUndefined() || value.isFalse() || (value.isString() && value.toString().isEmpty()) ||
                         (value.isArray() && value.toArray().isEmpty());
    if (!isEmpty)
        map.insert(QLatin1StringView(key), value);
}

/// JSON has no NaN and no infinity.
QCborValue encodeNumber(const std::optional<double>& number)
{
    return !number ? QCborValue() : std::isfinite(*number) ? QCborValue(*number) : QCborValue(exactNumber(*number));
}

std::optional<double> decodeNumber(const QCborValue& value)
{
    if (value.isString())
        return Field{.value = value.toString()}.number();
    return value.isDouble() || value.isInteger() ? std::optional(value.toDouble()) : std::nullopt;
}

QCborArray encodeNumbers(std::span<const double> numbers)
{
    QCborArray list;
    for (const double number : numbers)
        list.append(encodeNumber(number));
    return list;
}

std::vector<double> decodeNumbers(const QCborValue& list)
{
    std::vector<double> numbers;
    for (const QCborValue item : list.toArray()) {
        const std::optional<double> number = decodeNumber(item);
        if (!number)
            throw ReadError(Tr::tr("a sample is no number"));
        numbers.push_back(*number);
    }
    return numbers;
}

template <class Enum>
Enum decodeKey(const QStringList& keys, const QCborValue& value)
{
    const qsizetype place = value.isUndefined() ? 0 : keys.indexOf(value.toString());
    if (place < 0)
        throw ReadError(Tr::tr("holds the unknown word '%1'").arg(elidedMiddle(value.toString(), 40)));
    return static_cast<Enum>(place);
}

Name decodeName(const QCborValue& map)
{
    const Name name(at(map, "name").toString());
    if (name.isEmpty())
        throw ReadError(Tr::tr("holds a benchmark or a metric without a name"));
    return name;
}

constexpr auto statistics =
    std::to_array<std::pair<const char*, std::optional<double> Summary::*>>({{"mean", &Summary::mean},
                                                                             {"median", &Summary::median},
                                                                             {"stddev", &Summary::deviation},
                                                                             {"q1", &Summary::lowerQuartile},
                                                                             {"q3", &Summary::upperQuartile}});

QCborMap encodeMetric(const Measurements& measurements, const Metric& metric)
{
    const MetricMeaning& meaning = measurements.meaning(metric);
    const MetricDetail& detail = measurements.detail(metric);
    QCborMap map;
    put(map, "name", metric.name.text());
    put(map, "unit", meaning.unit.label.text());
    put(map, "dimension", dimensionKeys[static_cast<int>(meaning.unit.dimension)]);
    put(map, "direction", directionKey(meaning.better));
    put(map, "direction_declared", meaning.isDirectionDeclared);
    put(map, "exact", meaning.isExact);
    put(map, "samples", encodeNumbers(measurements.samples(metric)));
    put(map, "process_means", encodeNumbers(detail.processMeans));
    put(map, "min_value", encodeNumber(detail.bounds.min));
    put(map, "max_value", encodeNumber(detail.bounds.max));
    put(map, "out_of_bounds", detail.outOfBounds);
    put(map, "to_newest_convention", detail.toNewestConvention == 1 ? QCborValue() : detail.toNewestConvention);
    if (detail.summary) {
        QCborMap summary;
        put(summary, "count", detail.summary->count);
        put(summary, "one_sample", detail.summary->isOneSample);
        for (const auto& [key, member] : statistics)
            put(summary, key, encodeNumber(*detail.summary.*member));
        put(map, "aggregates", summary);
    }
    return map;
}

void decodeMetric(const QCborValue& map, MeasurementsBuilder::BenchmarkId id, MeasurementsBuilder& builder)
{
    const MetricMeaning meaning{
        {decodeKey<Dimension>(dimensionKeys, at(map, "dimension")), Name(at(map, "unit").toString())},
        decodeKey<Direction>(directionKeys(), at(map, "direction")),
        at(map, "exact").toBool(),
        at(map, "direction_declared").toBool()};
    MetricDetail detail{.bounds = {decodeNumber(at(map, "min_value")), decodeNumber(at(map, "max_value"))},
                        .outOfBounds = at(map, "out_of_bounds").toBool(),
                        .processMeans = decodeNumbers(at(map, "process_means")),
                        .toNewestConvention = at(map, "to_newest_convention").toDouble(1)};
    if (const QCborValue summary = at(map, "aggregates"); summary.isMap()) {
        detail.summary = {.count =
                              static_cast<int>(std::clamp<qint64>(at(summary, "count").toInteger(), 0, 1'000'000'000)),
                          .isOneSample = at(summary, "one_sample").toBool()};
        for (const auto& [key, member] : statistics)
            *detail.summary.*member = decodeNumber(at(summary, key));
    }
    builder.addSamples(id, decodeName(map), meaning, decodeNumbers(at(map, "samples")));
    if (detail != MetricDetail())
        builder.setDetail(id, decodeName(map), meaning, std::move(detail));
}

QCborMap encodeBenchmark(const Measurements& measurements, const Benchmark& benchmark)
{
    const BenchmarkDetail& detail = measurements.detail(benchmark);
    QCborArray metrics;
    QCborArray texts;
    QCborArray notes;
    QCborArray parameters;
    for (const Metric& metric : measurements.metrics(benchmark))
        metrics.append(encodeMetric(measurements, metric));
    for (const Attribute& attribute : detail.attributes)
        texts.append(QCborArray{attribute.key.text(), attribute.value});
    for (const ReadingNote note : detail.notes)
        notes.append(noteKeys[static_cast<int>(note)]);
    for (const Parameter& parameter :
         detail.member ? std::span(detail.member->parameters) : std::span<const Parameter>())
        parameters.append(QCborArray{parameter.name, parameter.value});
    QCborMap map;
    put(map, "name", benchmark.name.text());
    put(map, "iterations",
        benchmark.iterations > 0 ? QCborValue(static_cast<qint64>(benchmark.iterations)) : QCborValue());
    put(map, "error", detail.error);
    put(map, "skipped", detail.skipReason);
    put(map, "family", detail.member ? detail.member->family : QString());
    put(map, "parameters", parameters);
    put(map, "texts", texts);
    put(map, "notes", notes);
    put(map, "metrics", metrics);
    return map;
}

void decodeBenchmark(const QCborValue& map, MeasurementsBuilder& builder)
{
    const MeasurementsBuilder::BenchmarkId id = builder.benchmark(decodeName(map));
    builder.setIterations(id, at(map, "iterations").toInteger());
    if (at(map, "error").isString())
        builder.setError(id, at(map, "error").toString());
    if (at(map, "skipped").isString())
        builder.setSkipped(id, at(map, "skipped").toString());
    FamilyMember member{at(map, "family").toString()};
    for (const QCborValue pair : at(map, "parameters").toArray())
        member.parameters.push_back({pair[0].toString(), pair[1].toString()});
    if (member != FamilyMember())
        builder.setMember(id, std::move(member));
    for (const QCborValue pair : at(map, "texts").toArray())
        builder.addAttribute(id, {Name(pair[0].toString()), pair[1].toString()});
    for (const QCborValue note : at(map, "notes").toArray())
        builder.addNote(id, decodeKey<ReadingNote>(noteKeys, note));
    for (const QCborValue metric : at(map, "metrics").toArray())
        decodeMetric(metric, id, builder);
}

class RunFileReader : public Reader
{
public:
    QString kind() const override { return "benchlens-run"; }
    bool recognises(const Evidence& evidence) const override { return evidence.firstKey() == "benchlens_run"; }
    bool expects(const Evidence& evidence) const override { return !evidence.isJsonList() && recognises(evidence); }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        const QCborMap file =
            QCborMap::fromJsonObject(QJsonDocument::fromJson(QByteArrayView(content.text()).toByteArray()).object());
        if (file.isEmpty() && content.text().starts_with('{'))
            readJsonTree(content.text()); // which says where it is damaged
        const qint64 version = at(file, "benchlens_run").toInteger();
        if (version == 0)
            return std::nullopt;
        if (version > runFileVersion)
            throw ReadError(Tr::tr("was written by a newer Benchlens, in format %1").arg(version));
        Run run{.measurements = decodeMeasurements(at(file, "measurements").toMap())};
        decodeRunFacts(at(file, "facts").toMap(), run);
        decodeSettings(at(file, "settings").toArray(), run.configuration);
        run.origin.record = 0;
        return Reading{{std::move(run)}};
    }
};

} // namespace

QCborMap encodeMeasurements(const Measurements& measurements)
{
    QCborArray benchmarks;
    for (const Benchmark& benchmark : measurements.benchmarks())
        benchmarks.append(encodeBenchmark(measurements, benchmark));
    QCborMap map;
    put(map, "naming", namingKeys.value(std::ranges::find(namings, measurements.nameParser()) - namings.begin()));
    put(map, "benchmarks", benchmarks);
    return map;
}

Measurements decodeMeasurements(const QCborMap& map)
{
    MeasurementsBuilder builder(namings.at(decodeKey<size_t>(namingKeys, at(map, "naming"))));
    for (const QCborValue benchmark : at(map, "benchmarks").toArray())
        decodeBenchmark(benchmark, builder);
    return std::move(builder).finish();
}

QCborArray encodeSetting(const Setting& setting)
{
    QCborArray items{setting.key.text(), setting.value};
    if (setting.kind != Setting::Kind::Text)
        items.append(settingKindKeys[static_cast<int>(setting.kind)]);
    return items;
}

void decodeSettings(const QCborArray& settings, Configuration& configuration)
{
    for (const QCborValue items : settings)
        configuration.store(
            {Name(items[0].toString()), items[1].toString(), decodeKey<Setting::Kind>(settingKindKeys, items[2])});
}

QCborMap encodeRunFacts(const Run& run)
{
    QCborMap map;
    put(map, "suite", run.suite.text());
    put(map, "commit", run.commit.id);
    put(map, "changelist", run.commit.changelist ? QCborValue(*run.commit.changelist) : QCborValue());
    put(map, "commit_number", run.commit.number ? QCborValue(*run.commit.number) : QCborValue());
    put(map, "commit_date", encodeNumber(run.commit.date));
    put(map, "subject", run.commit.subject);
    put(map, "branch", run.commit.branch);
    put(map, "start_time", encodeNumber(run.startTime));
    put(map, "duration", run.duration == 0 ? QCborValue() : encodeNumber(run.duration));
    put(map, "presubmit", run.isPresubmit);
    put(map, "convention", run.convention.text());
    put(map, "format", run.origin.format);
    put(map, "part", run.origin.part);
    put(map, "folder", run.commit.id.isEmpty() ? run.origin.topName : QString());
    if (run.joined) {
        QCborArray repeated;
        for (const Name name : run.joined->repeated)
            repeated.append(name.text());
        put(map, "repeated", repeated);
        put(map, "apart", run.joined->apart ? encodeMeasurements(*run.joined->apart) : QCborValue());
    }
    return map;
}

void decodeRunFacts(const QCborMap& facts, Run& run)
{
    const QCborValue map = facts;
    const auto whole = [&](const char* key) {
        return at(map, key).isInteger() ? std::optional(at(map, key).toInteger()) : std::nullopt;
    };
    run.suite = Name(at(map, "suite").toString());
    run.commit = {at(map, "commit").toString(),  whole("changelist"),          decodeNumber(at(map, "commit_date")),
                  at(map, "subject").toString(), at(map, "branch").toString(), whole("commit_number")};
    run.startTime = decodeNumber(at(map, "start_time"));
    run.duration = decodeNumber(at(map, "duration")).value_or(0);
    run.isPresubmit = at(map, "presubmit").toBool();
    run.convention = Name(at(map, "convention").toString());
    run.origin.format = at(map, "format").toString();
    run.origin.part = at(map, "part").toString();
    run.origin.topName = at(map, "folder").toString();
    run.origin.declaresTimeUnit = true;
    JoinedProcesses joined;
    for (const QCborValue name : at(map, "repeated").toArray())
        joined.repeated.emplace_back(name.toString());
    if (at(map, "apart").isMap())
        joined.apart = decodeMeasurements(at(map, "apart").toMap());
    if (joined.apart || !joined.repeated.empty())
        run.joined = std::make_shared<const JoinedProcesses>(std::move(joined));
}

QByteArray runFileOf(const Run& run)
{
    QCborArray settings;
    for (const Setting& setting : run.configuration.settings())
        settings.append(encodeSetting(setting));
    // Keys are written in alphabetical order, so the file begins with its mark.
    return QJsonDocument(QJsonObject{{"benchlens_run", runFileVersion},
                                     {"facts", encodeRunFacts(run).toJsonObject()},
                                     {"measurements", encodeMeasurements(run.measurements).toJsonObject()},
                                     {"settings", settings.toJsonArray()}})
               .toJson(QJsonDocument::Compact) +
           '\n';
}

Field fieldsOfRun(const Run& run)
{
    return readJsonTree(Content(runFileOf(run).toStdString()).text());
}

Run withoutSecrets(Run run)
{
    // Run after run has the same settings, and searching them would take a fifth of an import.
    thread_local QHash<Name, QString> lastHarmless;
    std::vector<Setting> secrets;
    for (const Setting& setting : run.configuration.settings()) {
        if (const auto known = lastHarmless.constFind(setting.key);
            known != lastHarmless.cend() && *known == setting.value)
            continue;
        if (Setting shown = setting.withoutSecrets(); shown.value != setting.value)
            secrets.push_back(std::move(shown));
        else
            lastHarmless.insert(setting.key, setting.value);
    }
    for (Setting& setting : secrets)
        run.configuration.store(std::move(setting));
    run.measurements.maskAttributes();
    if (run.joined && run.joined->apart) {
        JoinedProcesses joined = *run.joined;
        joined.apart->maskAttributes();
        run.joined = std::make_shared<const JoinedProcesses>(std::move(joined));
    }
    return run;
}

const Reader& runFileReader()
{
    static const RunFileReader reader;
    return reader;
}

} // namespace benchlens
