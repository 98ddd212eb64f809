#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

void addLlamaContext(Json record, Run& run)
{
    run.suite = Name("llama-bench");
    run.commit.id = record["build_commit"].token() == "unknown" ? QString() : record["build_commit"].text();
    run.origin.part = run.commit.id;
    run.startTime = parseDate(record["test_time"].text());
    copySettings(
        record, {{"cpu_info", "cpu.model"}, {"backends", "build.backends"}, {"build_number", "run.build_number"}}, run);
    static const QRegularExpression separator(", |/");
    run.configuration.setDevices("gpu.models", record["gpu_info"].text().split(separator));
}

bool isLlamaSetting(std::string_view key)
{
    constexpr auto others =
        std::to_array<std::string_view>({"build_", "cpu_info", "gpu_info", "backends", "model_", "n_prompt", "n_gen",
                                         "n_depth", "test_time", "avg_", "stddev_"});
    return std::ranges::none_of(others, [&](std::string_view start) { return key.starts_with(start); });
}

void readLlamaBench(Json record, JsonFile& file)
{
    if (file.isEmpty() && !record["avg_ts"])
        return;
    QString key;
    for (const char* fact : {"build_commit", "cpu_info", "gpu_info", "backends"})
        key += record[fact].text() + u'\n';
    bool isNew = false;
    RunDraft& draft = file.runWithKey(key, record, isNew);
    if (isNew)
        addLlamaContext(record, draft.run);

    const QString model = executableName(record["model_filename"].text());
    FamilyMember member{model.isEmpty() ? record["model_type"].text() : model};
    for (const char* size : {"n_prompt", "n_gen", "n_depth"})
        member.parameters.push_back({size, asText(record[size].count())});
    // Each build has other settings, so they join the name only where a file varies them.
    std::vector<Parameter> settings;
    for (const Json setting : record) {
        if (setting.isScalar() && isLlamaSetting(setting.key()))
            settings.push_back({Name(setting.key()).text(), Name(setting.token()).text()}); // few, and in every record
    }
    settings.push_back({"model_type", record["model_type"].text()});
    const RunDraft::Id id = draft.describedBenchmark(std::move(member), std::move(settings));
    for (const auto& [suffix, measure] : {std::pair(std::string("_ns"), Measure::nanoseconds()),
                                          {"_ts", measureOfUnit("tokens/s").named(Name("tokens_per_second"))}}) {
        if (const Json samples = record["samples" + suffix]; samples.first())
            draft.addAll(id, measure, samples.numbers());
        else
            draft.addSummary(id, measure,
                             {.mean = record.required("avg" + suffix).number(),
                              .deviation = record["stddev" + suffix].optionalNumber()});
    }
}

} // namespace

const Reader& llamaBenchReader()
{
    static const JsonReader reader(
        {"llama-bench", "llama-bench", {{"build_commit", "n_prompt", "avg_ts"}}, {"build_commit"}, 0, readLlamaBench});
    return reader;
}

} // namespace benchlens
