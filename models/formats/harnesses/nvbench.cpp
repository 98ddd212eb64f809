#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"
#include "formats/unread_kinds.h"

#include <QFileInfo>
#include <QtEndian>

#include <numeric>

namespace benchlens {
namespace {

/// A state's summaries. Each has a tag, and a list of named data.
class NvbenchSummaries
{
public:
    explicit NvbenchSummaries(Json list)
        : m_list(list)
    {
    }

    static Json datum(Json summary, std::string_view name = "value")
    {
        const Json data = summary["data"];
        const auto found = std::ranges::find(data, name, [](Json entry) { return entry["name"].token(); });
        return found == data.end() ? Json() : (*found)["value"];
    }

    Json find(std::string_view tag, std::string_view name = "value") const
    {
        for (const Json summary : m_list) {
            if (summary["tag"].token() == tag)
                return datum(summary, name);
        }
        return {};
    }

    /// For a stem such as "nv/cold/time/gpu".
    Summary ofTime(const std::string& stem) const
    {
        const auto number = [&](const char* statistic) { return find(stem + statistic).optionalNumber(); };
        Summary summary{find(stem.substr(0, stem.find("/time/")) + "/sample_size").count(),
                        number("/mean"),
                        number("/median"),
                        number("/stdev/absolute"),
                        number("/q1"),
                        number("/q3")};
        if (const std::optional<double> share = number("/stdev/relative"); share && summary.mean && !summary.deviation)
            summary.deviation = *share * *summary.mean;
        return summary;
    }

private:
    Json m_list;
};

/// None unless a file is there that fits the summary: a later run may have written over it.
std::vector<double> nvbenchSamplesOf(const QString& recordedPath, const Summary& summary, const Content& content)
{
    const QString name = QFileInfo(recordedPath).fileName();
    for (const SharedBytes& bytes : {content.companion(QFileInfo(content.path()).fileName() + "-bin/" + name),
                                     content.companion(recordedPath.section(u'/', -2))}) {
        if (!bytes || bytes->size() != sizeof(float) * summary.count || !summary.mean)
            continue;
        std::vector<double> samples(summary.count);
        for (size_t i = 0; i < samples.size(); ++i)
            samples[i] = qFromLittleEndian<float>(bytes->data() + sizeof(float) * i);
        if (std::abs(std::accumulate(samples.begin(), samples.end(), 0.0) / summary.count / *summary.mean - 1) < 1e-4)
            return samples;
    }
    return {};
}

std::optional<Measure> nvbenchMeasureOf(Json summary)
{
    const std::string_view tag = summary["tag"].token();
    const std::string_view hint = summary["hint"].token();
    const bool isOwn = tag.starts_with("nv/");
    const bool isResult =
        tag.find("/bw/") != std::string_view::npos || (tag.starts_with("nv/cupti/") && hint == "percentage");
    if (tag.empty() || (isOwn && !isResult))
        return std::nullopt;
    const Name name(tag);
    if (hint == "item_rate" || hint == "byte_rate")
        return measureOfUnit(hint == "item_rate" ? "1/s" : "B/s").named(name);
    if (isOwn)
        return Measure{name, {.better = tag.ends_with("/utilization") ? Direction::Higher : Direction::Unknown}};
    return hint == "duration" || hint == "bytes" ? measureOfUnit(hint == "bytes" ? "B" : "s").named(name)
                                                 : Measure{name, meaningOfName(name)};
}

/// False if it names samples that cannot be had.
bool addNvbenchValues(Json state, const Content& content, RunDraft::Id id, RunDraft& draft)
{
    const NvbenchSummaries summaries(state["summaries"]);
    const std::string main = summaries.find("nv/cold/time/gpu/mean") ? "nv/cold/time/gpu" : "nv/cpu_only/time/cpu";
    const Summary time = summaries.ofTime(main);
    const QString binary = summaries.find("nv/json/bin:nv/cold/sample_times", "filename").text();
    const std::vector<double> samples =
        binary.isEmpty() ? std::vector<double>() : nvbenchSamplesOf(binary, time, content);
    if (samples.empty())
        draft.addSummary(id, Measure::seconds(), time);
    draft.addAll(id, Measure::seconds(), samples);
    for (const char* stem : {"nv/cold/time/cpu", "nv/batch/time/gpu", "nv/cpu_only/time/cpu"}) {
        if (stem != main)
            draft.addSummary(id, Measure::seconds().named(Name(stem)), summaries.ofTime(stem));
    }
    for (const Json summary : state["summaries"]) {
        const std::optional<Measure> measure = nvbenchMeasureOf(summary);
        const Json value = measure ? NvbenchSummaries::datum(summary) : Json();
        if (const std::optional<double> number = numberIn(value.token()))
            draft.add(id, *measure, *number);
        else if (measure)
            draft.addAttribute(id, measure->metric.text(), value.text());
    }
    return binary.isEmpty() || !samples.empty();
}

RunDraft::Id addNvbenchCase(Json benchmark, Json state, RunDraft& draft)
{
    FamilyMember member{benchmark.required("name").text()};
    const RunDraft::Id id = draft.newBenchmark((member.family + u' ' + state["name"].text()).trimmed());
    if (state["device"])
        member.parameters.push_back({"Device", state["device"].text()});
    for (const Json axis : state["axis_values"])
        member.parameters.push_back({axis["name"].text(), axis["value"].text()});
    draft.values.setMember(id, std::move(member));
    if (state["is_skipped"].token() == "true") {
        const QString reason = state["skip_reason"].text();
        if (reason.startsWith("Unexpected error:"))
            draft.values.setError(id, reason);
        else
            draft.values.setSkipped(id, reason.isEmpty() ? "no reason given" : reason);
    }
    return id;
}

/// Without the names of its reports, which differ from run to run.
QStringList nvbenchArgumentsOf(Json argv)
{
    static const QStringList outputs = {"--json", "--jsonbin", "--csv", "--md", "--markdown"};
    QStringList arguments;
    bool isFileName = false;
    for (const Json argument : argv) {
        if (!std::exchange(isFileName, outputs.contains(argument.text())) && !isFileName)
            arguments.append(argument.text());
    }
    return arguments;
}

void readNvbench(Json root, JsonFile& file)
{
    const Json states = root["benchmarks"].first()["states"];
    if (!root["devices"].isList() || !states)
        return;
    if (!states.isList() || root["meta"]["version"]["json"]["major"].count() > 1) {
        file.reading = unreadResults(Tr::tr(
            "is nvbench's JSON, but not in the layout 1.0 that is read; build with an nvbench of 2022 or later"));
        return;
    }
    RunDraft& draft = file.newRun(root, "nvbench");
    if (const Json program = root["meta"]["argv"].first())
        draft.run.suite = Name(executableName(program.text()));
    draft.run.configuration.setList("run.arguments", nvbenchArgumentsOf(root["meta"]["argv"]));
    copySettings(root["meta"]["version"]["nvbench"], {{"git_version", "version.nvbench"}}, draft.run);

    QSet<QString> usedDevices;
    int withoutSamples = 0;
    for (const Json benchmark : root["benchmarks"]) {
        for (const Json state : benchmark["states"]) {
            usedDevices.insert(state["device"].text());
            withoutSamples += !addNvbenchValues(state, file.content, addNvbenchCase(benchmark, state, draft), draft);
        }
    }
    QStringList models;
    for (const Json device : root["devices"]) {
        if (!usedDevices.contains(device["id"].text()))
            continue;
        models.append(device["name"].text());
        for (const char* key : {"name", "sm_version", "number_of_sms", "ecc_state"})
            draft.run.configuration.setIfGiven("gpu." + device["id"].text() + u'.' + key, device[key].text());
    }
    draft.run.configuration.setDevices("gpu.models", models);
    if (withoutSamples > 0)
        file.reading.problems.push_back(
            {.kind = Problem::Kind::Note,
             .cause = Tr::tr("the binary samples of %1 are missing or belong to another run, so the summaries are used")
                          .arg(counted(withoutSamples, Tr::tr("benchmark"), Tr::tr("benchmarks")))});
}

} // namespace

const Reader& nvbenchReader()
{
    static const JsonReader reader(
        {"nvbench", "nvbench", {{"devices", "benchmarks", "states"}}, {"meta", "devices"}, 4, readNvbench});
    return reader;
}

} // namespace benchlens
