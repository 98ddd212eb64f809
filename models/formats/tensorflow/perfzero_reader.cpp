#include "base/text.h"
#include "formats/json/json_document.h"
#include "formats/json/json_text.h"
#include "formats/reader.h"
#include "formats/tensorflow/entry_values.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

double requireNumber(const Field& field, const QString& what)
{
    const double value = field.number();
    if (std::isnan(value) && field.value.compare("nan", Qt::CaseInsensitive) != 0)
        throw ReadError(Tr::tr("%1 is '%2', which is no number").arg(what, elidedMiddle(field.value, 40)));
    return value;
}

/// A summary restates an entry, so it is read as one and gets the same rules.
void addEntry(const Field& result, bool hasException, tensorflow::BenchmarkEntries& entries)
{
    tensorflow::BenchmarkEntry& entry = *entries.add_entry();
    entry.set_name(result["name"].value.toStdString());
    if (result["wall_time"].isScalar())
        entry.set_wall_time(requireNumber(result["wall_time"], "wall_time"));
    for (const Field& source : result["metrics"].children) {
        const QString name = source["name"].value;
        if (!source["value"].isScalar())
            continue;
        tensorflow::MetricEntry& metric = *entry.add_metrics();
        metric.set_name(name.toStdString());
        metric.set_value(requireNumber(source["value"], name));
        if (source["min_value"].isScalar())
            metric.mutable_min_value()->set_value(requireNumber(source["min_value"], name));
        if (source["max_value"].isScalar())
            metric.mutable_max_value()->set_value(requireNumber(source["max_value"], name));
    }
    auto& extras = *entry.mutable_extras();
    for (const Field& source : result["extras"].children) {
        const Field& value = source["value"];
        tensorflow::EntryValue& extra = extras[source["name"].value.toStdString()];
        if (value.kind == Field::Kind::Number)
            extra.set_double_value(value.value == "true" ? 1 : value.value == "false" ? 0 : value.number());
        else
            extra.set_string_value(value.value.toStdString());
    }
    if (hasException || result["succeeded"].value == "false")
        extras[errorExtra].set_string_value(hasException ? "the benchmark raised an exception"
                                                         : "PerfZero reports that it did not succeed");
}

void addSystem(const Field& system, Configuration& configuration)
{
    static const QHash<QString, QString> keys = {
        {"hostname", "host.name"},           {"cpu_model", "cpu.model"},
        {"logical_cpu_count", "cpu.cores"},  {"physical_cpu_count", "cpu.physical_cores"},
        {"cpu_socket_count", "cpu.sockets"}, {"accelerator_driver_version", "gpu.driver"},
    };
    for (const Field& field : system.children) {
        if (field.name == "accelerator_model") {
            const int count = system.has("accelerator_count") ? system["accelerator_count"].value.toInt() : 1;
            configuration.setList("gpu.models", QStringList(std::clamp(count, 0, 4096), field.value));
        } else if (field.name != "accelerator_count") {
            configuration.setAll(keys.value(field.name, "host." + field.name), field);
        }
    }
}

Run runOfSummary(const Field& summary, const TimeBasis& basis)
{
    const Field& info = summary["benchmark_info"];
    const bool hasException = info["has_exception"].value == "true";
    tensorflow::BenchmarkEntries entries;
    addEntry(summary["benchmark_result"], hasException, entries);

    Run run;
    run.measurements = measurementsOf(entries, basis);
    run.origin.format = "PerfZero summary";
    if (const double time = summary["execution_timestamp"].number(); time > 0 && std::isfinite(time))
        run.startTime = time;
    for (const Field& package : info["site_package_info"].children) {
        if (run.commit.id.isEmpty() && package.name != "benchmarks") // that one is the harness
            run.commit = {.id = package["hash"].value, .branch = branchName(package["branch"].value)};
        run.configuration.setAll("package." + package.name, package);
    }
    addSystem(summary["system_info"], run.configuration);
    const Field& framework = summary["ml_framework_info"];
    const QString frameworkName = framework.has("name") ? framework["name"].value : "framework";
    run.configuration.setIfGiven("version." + frameworkName, framework["version"].value);
    run.configuration.setIfGiven("version." + frameworkName + "_build", framework["build_version"].value);
    run.configuration.setIfGiven("run.harness", info["harness_name"].value);
    run.configuration.setIfGiven("run.label", info["execution_label"].value);
    run.configuration.setAll("package.harness", info["harness_info"]);
    run.configuration.setAll("run.flags", info["flags"]);
    run.configuration.setAll("setup", summary["setup_info"]);
    for (const Field& usage : summary["process_info"].children) {
        if (usage.name == "max_rss" || usage.name == "max_vms")
            run.configuration.setBytes("process." + usage.name, usage.value.toLongLong());
        else
            run.configuration.setAll("process." + usage.name, usage);
    }
    return run;
}

class PerfZeroReader : public Reader
{
public:
    QString kind() const override { return "perfzero"; }

    bool recognises(const Evidence& evidence) const override
    {
        return evidence.hasAnyKey({"benchmark_result", "ml_framework_info"});
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& options) const override
    {
        const std::string_view text = content.text();
        if (!beginsLikeJsonObject(text))
            return std::nullopt;
        const Field summary = readJsonTree(text);
        if (summary["benchmark_result"].children.empty())
            return std::nullopt;
        Reading reading{.role = Reading::Role::ExecutionSummary};
        reading.runs.push_back(runOfSummary(summary, options.timeBasis));
        return reading;
    }
};

} // namespace

const Reader& perfZeroReader()
{
    static const PerfZeroReader reader;
    return reader;
}

} // namespace benchlens
