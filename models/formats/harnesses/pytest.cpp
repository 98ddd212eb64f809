#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

namespace benchlens {
namespace {

void addPytestContext(Json root, Run& run)
{
    const Json machine = root["machine_info"];
    copySettings(machine,
                 {{"node", "host.name"},
                  {"system", "platform.system"},
                  {"release", "platform.release"},
                  {"machine", "platform.architecture"},
                  {"python_version", "version.python"},
                  {"python_implementation", "version.python_implementation"},
                  {"python_compiler", "build.python_compiler"}},
                 run);
    copySettings(machine["cpu"], {{"brand", "cpu.model"}, {"brand_raw", "cpu.model"}, {"count", "cpu.cores"}}, run);
    copySettings(root, {{"version", "version.pytest_benchmark"}}, run);
    run.startTime = parseDate(root["datetime"].text());

    const Json commit = root["commit_info"];
    if (const std::string_view id = commit["id"].token(); id != "unversioned" && id != "unknown")
        run.commit.id = asText(id);
    run.commit.date = parseDate(commit["time"].text());
    run.commit.branch = branchName(commit["branch"].text());
    if (commit["dirty"].token() == "true")
        run.configuration.set("run.snapshot", "dirty");
}

FamilyMember pytestMemberOf(const QString& name, Json benchmark)
{
    const qsizetype bracket = name.indexOf(u'[', std::max<qsizetype>(0, name.indexOf("::")));
    if (bracket < 0 || !name.endsWith(u']'))
        return {name};
    // An object is written with its address, which changes.
    const auto isPlain = [](Json value) { return value.isScalar() && !value.token().starts_with("UNSERIALIZABLE["); };
    if (const Json given = benchmark["params"]; given.first() && std::ranges::all_of(given, isPlain))
        return {name.first(bracket), parametersIn(given)};
    return {name.first(bracket), {{"param", name.sliced(bracket + 1).chopped(1)}}};
}

void addPytestBenchmark(Json benchmark, RunDraft& draft)
{
    const QString name = benchmark.required("fullname").text();
    const Json stats = benchmark.required("stats");
    const RunDraft::Id id = draft.newBenchmark(name);
    draft.values.setMember(id, pytestMemberOf(name, benchmark));
    draft.values.setIterations(id, stats["iterations"].count());
    if (const Json data = stats["data"]; data.first())
        draft.addAll(id, Measure::seconds(), data.numbers());
    else
        draft.addSummary(id, Measure::seconds(),
                         {stats["rounds"].count(), stats["mean"].optionalNumber(), stats["median"].optionalNumber(),
                          stats["stddev"].optionalNumber(), stats["q1"].optionalNumber(),
                          stats["q3"].optionalNumber()});
    draft.addAttribute(id, "group", benchmark["group"].text());
    for (const Json extra : benchmark["extra_info"]) {
        const Name key(extra.key());
        const std::optional<double> number = extra.isText() ? std::nullopt : numberIn(extra.token());
        if (number && !key.isEmpty() && key != wallTimeName() && key != cpuTimeName())
            draft.add(id, {key, meaningOfName(key)}, *number);
        else
            draft.addAttribute(id, key.text(), extra.text());
    }
}

void readPytest(Json root, JsonFile& file)
{
    if (!root["benchmarks"].isList() || !(root["machine_info"] || root["benchmarks"].first()["fullname"]))
        return;
    RunDraft& draft = file.newRun(root, "pytest");
    addPytestContext(root, draft.run);
    for (const Json benchmark : root["benchmarks"])
        addPytestBenchmark(benchmark, draft);
}

} // namespace

const Reader& pytestReader()
{
    static const JsonReader reader({"pytest-benchmark",
                                    "pytest-benchmark",
                                    {{"machine_info", "commit_info"}, {"fullname", "stats"}},
                                    {"machine_info", "benchmarks"},
                                    2,
                                    readPytest});
    return reader;
}

} // namespace benchlens
