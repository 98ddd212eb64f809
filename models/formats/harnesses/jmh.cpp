#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

namespace benchlens {
namespace {

/// The mode `sample` keeps pairs of a value and a count for each iteration.
double weightedMeanOf(Json histogram)
{
    double sum = 0;
    double count = 0;
    for (const Json pair : histogram) {
        if (std::ranges::distance(pair) != 2)
            pair.fail(Tr::tr("expected a value and a count"));
        const double weight = (*std::next(pair.begin())).number();
        sum += pair.first().number() * weight;
        count += weight;
    }
    return sum / count;
}

void addJmhMetric(Json metric, const Measure& measure, RunDraft::Id id, RunDraft& draft)
{
    bool hasSamples = false;
    for (const Json fork : metric["rawData"]) {
        hasSamples |= static_cast<bool>(fork.first());
        draft.addProcess(id, measure, fork.numbers());
    }
    for (const Json fork : hasSamples ? Json() : metric["rawDataHistogram"]) {
        std::vector<double> means;
        for (const Json iteration : fork) {
            if (iteration.first())
                means.push_back(weightedMeanOf(iteration));
        }
        hasSamples |= !means.empty();
        draft.addProcess(id, measure, std::move(means));
    }
    if (!hasSamples)
        draft.addSummary(id, measure, {0, metric["score"].optionalNumber()});
}

Measure secondaryMeasureOf(Json metric)
{
    const QString unit = metric["scoreUnit"].text();
    const QString name = asText(metric.key()).section(u'·', -1);
    const Measure measure = measureOfUnit(unit == "MB/sec" ? "MiB/s" : unit).named(name.isEmpty() ? "(unnamed)" : name);
    // What is not counted for each operation rises when the code gets faster.
    return unit.endsWith("/op") || unit.startsWith("ops/") ? measure : measure.withDirection(Direction::Unknown);
}

void readJmh(Json record, JsonFile& file)
{
    if (file.isEmpty() && !record["primaryMetric"])
        return;
    bool isNew = false;
    const QString vm = joinedCaption({record["vmName"].text(), record["jdkVersion"].text()});
    RunDraft& draft = file.runWithKey(vm, record, isNew);
    QStringList arguments;
    for (const Json argument : record["jvmArgs"])
        arguments.append(argument.text());
    if (isNew) {
        draft.run.suite = Name("jmh");
        draft.run.origin.part = vm;
        draft.run.configuration.setList("run.arguments", arguments);
        copySettings(record,
                     {{"jdkVersion", "version.jdk"},
                      {"vmName", "version.vm_name"},
                      {"vmVersion", "version.vm"},
                      {"jmhVersion", "version.jmh"},
                      {"jvm", "run.executable"}},
                     draft.run);
    }

    FamilyMember member{record.required("benchmark").text(), parametersIn(record["params"])};
    member.parameters.push_back({"mode", record.required("mode").text()});
    for (const char* key : {"threads", "measurementBatchSize"}) {
        if (record[key].count() > 1)
            member.parameters.push_back({key, record[key].text()});
    }
    const RunDraft::Id id = draft.describedBenchmark(std::move(member), {});
    if (arguments != draft.run.configuration.find(Name("run.arguments"))->items(Secrets::Shown))
        draft.addAttribute(id, "jvmArgs", arguments.join(u' '));
    const Json primary = record.required("primaryMetric");
    addJmhMetric(primary, measureOfUnit(primary.required("scoreUnit").text()), id, draft);
    for (const Json metric : record["secondaryMetrics"])
        addJmhMetric(metric, secondaryMeasureOf(metric), id, draft);
}

class JmhReader : public JsonReader
{
public:
    using JsonReader::JsonReader;

    std::optional<Reading> read(const Content& content, const ReadOptions& options) const override
    {
        std::optional<Reading> reading = JsonReader::read(content, options);
        if (reading && reading->runs.size() > 1) {
            for (Run& run : reading->runs)
                run.configuration.set(variantKey, run.origin.part);
        }
        return reading;
    }
};

} // namespace

const Reader& jmhReader()
{
    static const JmhReader reader({"jmh", "JMH", {{"benchmark", "mode", "primaryMetric"}}, {"jmhVersion"}, 0, readJmh});
    return reader;
}

} // namespace benchlens
