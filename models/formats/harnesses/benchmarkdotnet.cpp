#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

#include <QRegularExpression>

#include <map>

namespace benchlens {
namespace {

/// From "Type.Method: Job-RIPEJG(Runtime=.NET 8.0) [N=1]". The generated label changes between runs.
QString dotNetJobOf(Json benchmark)
{
    static const QRegularExpression generated(R"(^Job-[A-Z]{6}(?:\((.*)\))?$)");
    QString job = benchmark["DisplayInfo"].text().section(": ", 1);
    if (const qsizetype parameters = job.indexOf(" ["); parameters >= 0 && !benchmark["Parameters"].token().empty())
        job.truncate(parameters);
    const QRegularExpressionMatch match = generated.match(job);
    return match.hasMatch() ? match.captured(1) : job == "DefaultJob" ? QString() : job;
}

void addDotNetContext(Json root, Run& run)
{
    run.suite = Name("benchmarkdotnet");
    copySettings(root["HostEnvironmentInfo"],
                 {{"ProcessorName", "cpu.model"},
                  {"LogicalCoreCount", "cpu.cores"},
                  {"PhysicalCoreCount", "cpu.physical_cores"},
                  {"Architecture", "platform.architecture"},
                  {"OsVersion", "platform.release"},
                  {"RuntimeVersion", "version.runtime"},
                  {"BenchmarkDotNetVersion", "version.benchmarkdotnet"},
                  {"DotNetCliVersion", "version.dotnet_sdk"},
                  {"Configuration", "build.mode"}},
                 run);
    run.startTime = parseDate(root["Title"].text().section(u'-', -2));
}

void addDotNetTimes(Json benchmark, RunDraft::Id id, RunDraft& draft)
{
    std::map<int, std::vector<double>> launches;
    for (const Json row : benchmark["Measurements"]) {
        if (row["IterationStage"].token() != "Result" || row["IterationMode"].token() != "Workload")
            continue;
        launches[row["LaunchIndex"].count()].push_back(row.required("Nanoseconds").number() /
                                                       row.required("Operations").number());
        draft.values.setIterations(id, row["Operations"].count());
    }
    for (auto& [index, samples] : launches)
        draft.addProcess(id, Measure::nanoseconds(), std::move(samples));
    if (!launches.empty())
        return;
    const Json statistics = benchmark["Statistics"];
    if (statistics["OriginalValues"].first())
        draft.addAll(id, Measure::nanoseconds(), statistics["OriginalValues"].numbers());
    else
        draft.addSummary(id, Measure::nanoseconds(),
                         {statistics["N"].count(), statistics["Mean"].optionalNumber(),
                          statistics["Median"].optionalNumber(), statistics["StandardDeviation"].optionalNumber()});
}

void addDotNetDiagnostics(Json benchmark, RunDraft::Id id, RunDraft& draft)
{
    // Without the memory diagnoser, this is there and all 0.
    if (const Json memory = benchmark["Memory"]; memory["TotalOperations"].token() != "0") {
        if (const std::optional<double> bytes = memory["BytesAllocatedPerOperation"].optionalNumber())
            draft.add(id, {Name("BytesAllocatedPerOperation"), MetricMeaning::memory()}, *bytes);
    }
    for (const Json metric : benchmark["Metrics"]) {
        const Json about = metric["Descriptor"];
        const std::optional<double> value = metric["Value"].optionalNumber();
        if (!value || about["Id"].token().empty() || about["Id"].token() == "Allocated Memory")
            continue;
        const QString unit = about["Unit"].text();
        Measure measure = measureOfUnit(unit == "Count" ? QString() : unit).named(about["Id"].text());
        measure.meaning.better = about["TheGreaterTheBetter"].token() == "true" ? Direction::Higher : Direction::Lower;
        measure.meaning.isDirectionDeclared = true;
        draft.add(id, measure, *value);
    }
}

void readBenchmarkDotNet(Json root, JsonFile& file)
{
    if (!root["HostEnvironmentInfo"] || !root["Benchmarks"].isList())
        return;
    if (!root["Benchmarks"].first())
        addDotNetContext(root, file.newRun(root, "").run);
    for (const Json benchmark : root["Benchmarks"]) {
        const QString job = dotNetJobOf(benchmark);
        bool isNew = false;
        RunDraft& draft = file.runWithKey(root["Title"].text() + u'\n' + job, benchmark, isNew);
        if (isNew) {
            addDotNetContext(root, draft.run);
            draft.run.origin.part = job;
            draft.run.configuration.setIfGiven(variantKey, job);
        }
        const QString name = benchmark[benchmark["FullName"] ? "FullName" : "DisplayInfo"].text();
        const RunDraft::Id id = draft.newBenchmark(name);
        FamilyMember member{name.section(u'(', 0, 0)};
        for (const QString& pair : benchmark["Parameters"].text().split(u'&', Qt::SkipEmptyParts))
            member.parameters.push_back({pair.section(u'=', 0, 0), pair.section(u'=', 1)});
        draft.values.setMember(id, std::move(member));
        if (!benchmark["Statistics"]) {
            draft.values.setError(id, "BenchmarkDotNet has no measurement of it");
            continue;
        }
        addDotNetTimes(benchmark, id, draft);
        addDotNetDiagnostics(benchmark, id, draft);
    }
}

} // namespace

const Reader& benchmarkDotNetReader()
{
    static const JsonReader reader({"benchmarkdotnet",
                                    "BenchmarkDotNet",
                                    {{"HostEnvironmentInfo", "Benchmarks"}},
                                    {"Title"},
                                    2,
                                    readBenchmarkDotNet});
    return reader;
}

} // namespace benchlens
