#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"
#include "formats/unread_kinds.h"

#include <QRegularExpression>

#include <ranges>

namespace benchlens {
namespace {

/// Version 5 has other names for these two.
Json pyperfMetadataOf(Json owner)
{
    return owner["metadata"] ? owner["metadata"] : owner["common_metadata"];
}

Json pyperfValuesOf(Json process)
{
    return process["values"] ? process["values"] : process["samples"];
}

/// The keys that pyperf and pyperformance write themselves.
bool isPyperfsOwn(std::string_view key)
{
    static const QRegularExpression own(
        "^(name|description|tags|unit|date|duration|uptime|boot_time|aslr|hostname|platform|timer|runnable_threads|"
        "(inner_)?loops|warmups|command.*|hooks|(load_avg|mem|cpu|python|timeit|(re)?calibrate|perf|pyperf|performance)"
        "_.*)$");
    return asText(key).contains(own);
}

/// Of a process, its benchmark and the file. pyperf moves shared keys outwards, so the first that has a key counts.
struct PyperfMetadata {
    std::array<Json, 3> levels;

    Json operator[](std::string_view key) const
    {
        const auto found = std::ranges::find_if(levels, [&](Json level) { return static_cast<bool>(level[key]); });
        return found == levels.end() ? Json() : (*found)[key];
    }
};

void addPyperfContext(const PyperfMetadata& metadata, Run& run)
{
    for (const Json level : std::views::reverse(metadata.levels))
        copySettings(level,
                     {{"hostname", "host.name"},
                      {"cpu_model_name", "cpu.model"},
                      {"cpu_count", "cpu.cores"},
                      {"cpu_affinity", "cpu.affinity"},
                      {"cpu_config", "cpu.config"},
                      {"platform", "platform.release"},
                      {"aslr", "platform.aslr"},
                      {"load_avg_1min", "host.load"},
                      {"python_version", "version.python"},
                      {"python_implementation", "version.python_implementation"},
                      {"python_compiler", "build.python_compiler"},
                      {"python_cflags", "build.python_cflags"},
                      {"python_executable", "run.executable"},
                      {"perf_version", "version.pyperf"},
                      {"performance_version", "version.pyperformance"}},
                     run);
    run.startTime = parseDate(metadata["date"].text());
    for (const Json member : metadata.levels.back()) {
        if (!isPyperfsOwn(member.key()))
            addContext(member, run);
    }
}

Measure pyperfMeasureOf(std::string_view unit)
{
    if (unit == "byte")
        return {Name("memory"), MetricMeaning::memory()};
    return unit == "second" ? Measure::seconds() : Measure{Name("value"), {.isExact = unit == "integer"}};
}

FamilyMember pyperfMemberOf(const QString& name, Json metadata)
{
    FamilyMember member{name};
    for (const Parameter& given : parametersIn(metadata)) {
        if (isPyperfsOwn(given.name.toStdString()) || namesCommitFact(given.name))
            continue;
        member.parameters.push_back(given);
        if (member.family.endsWith(u'_' + given.value) && member.family.size() > given.value.size() + 1)
            member.family.chop(given.value.size() + 1);
    }
    return member;
}

void readPyperf(Json root, JsonFile& file)
{
    if (!root["benchmarks"].first()["runs"].isList())
        return;
    if (const std::string_view version = root["version"].token();
        !version.empty() && version != "1.0" && version != "6" && version != "5") {
        file.reading = unreadResults(
            Tr::tr("is a pyperf file of version %1, and only 1.0, 6 and 5 are read; write it again with pyperf 1 or 2")
                .arg(asText(version)));
        return;
    }
    // The file's own metadata stands last, so a cut may have taken the unit, and a lone benchmark's name.
    const bool isCutOff = !file.reading.problems.empty() && !pyperfMetadataOf(root);
    RunDraft& draft = file.newRun(root, "pyperf");
    bool isFirst = true;
    for (const Json benchmark : root["benchmarks"]) {
        const PyperfMetadata metadata{
            {pyperfMetadataOf(benchmark["runs"].first()), pyperfMetadataOf(benchmark), pyperfMetadataOf(root)}};
        if (std::exchange(isFirst, false))
            addPyperfContext(metadata, draft.run);
        const QString name = metadata["name"].text();
        const RunDraft::Id id = draft.newBenchmark(name);
        draft.values.setMember(id, pyperfMemberOf(name, pyperfMetadataOf(benchmark)));
        draft.values.setIterations(id, metadata["loops"].count());
        const Measure measure = pyperfMeasureOf(metadata["unit"] || isCutOff ? metadata["unit"].token() : "second");
        for (const Json process : benchmark["runs"])
            draft.addProcess(id, measure, pyperfValuesOf(process).numbers());
    }
}

} // namespace

const Reader& pyperfReader()
{
    static const JsonReader reader(
        {"pyperf",
         "pyperf",
         {{"benchmarks", "runs", "values"}, {"benchmarks", "runs", "warmups"}, {"benchmarks", "runs", "samples"}},
         {"benchmarks"},
         2,
         readPyperf});
    return reader;
}

} // namespace benchlens
