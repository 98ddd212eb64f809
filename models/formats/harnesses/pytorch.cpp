#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

/// A unit can only stand in the name. Values stay as they are, since "mb" may mean either of two.
Measure pytorchMeasureOf(Name name)
{
    thread_local QHash<Name, Measure> known;
    if (const auto found = known.constFind(name); found != known.cend())
        return *found;
    static const QRegularExpression timeUnit(R"([(_]([num]?s)\)?$)");
    const QString unit = timeUnit.match(name.text()).captured(1);
    Measure measure{name, meaningOfName(name)};
    if (name == wallTimeName() || name == cpuTimeName())
        measure = {Name(name.text() + " (no unit)"), {{Dimension::Time}, Direction::Lower}};
    else if (!unit.isEmpty() && measure.meaning.unit.dimension == Dimension::Time)
        measure.meaning.unit = Unit::labelled(unit);
    return *known.insert(name, measure);
}

void addPytorchFacts(Json value, const QString& name, std::vector<Parameter>& facts)
{
    constexpr size_t longestValue = 100; // beyond that, it is a description
    if (value.isScalar() && value.token().size() <= longestValue && name != "description" && name != "device" &&
        std::ranges::count(facts, name, &Parameter::name) == 0 && facts.size() < 200)
        facts.push_back({name, value.text()});
    int index = 0;
    for (const Json child : value) {
        const QString own = value.isList() ? asText(index++) : asText(child.key());
        addPytorchFacts(child, name.isEmpty() ? own : name + u'.' + own, facts);
    }
}

void addPytorchContext(Json record, Run& run)
{
    run.suite = Name(record["repo"] ? record["repo"].token() : "pytorch");
    run.commit.id = record["head_sha"].text();
    run.commit.branch = branchName(record["head_branch"].text());
    run.startTime = parseDate(record["timestamp"].text());
    run.origin.part = shortCommit(run.commit.id);
    copySettings(record, {{"workflow_id", "run.workflow_id"}}, run);
    const Json runner = record["runners"].first();
    copySettings(
        runner,
        {{"name", "machine.name"}, {"type", "platform.release"}, {"cpu_info", "cpu.model"}, {"cpu_count", "cpu.cores"}},
        run);
    run.configuration.setDevices(
        "gpu.models", QStringList(std::clamp(runner["gpu_count"].count(), 1, 64), runner["gpu_info"].text()));
}

void readPytorch(Json record, JsonFile& file)
{
    const Json metric = record["metric"];
    if (metric["name"].token().empty() || !metric["benchmark_values"].isList())
        return;
    const Json runner = record["runners"].first();
    bool isNew = false;
    RunDraft& draft =
        file.runWithKey(QStringList{record["head_sha"].text(), record["workflow_id"].text(), runner["name"].text(),
                                    runner["type"].text(), runner["gpu_info"].text()}
                            .join(u'\n'),
                        record, isNew);
    if (isNew)
        addPytorchContext(record, draft.run);

    const Json benchmark = record["benchmark"];
    const Json model = record["model"];
    QStringList names = {benchmark["name"].text(), model["name"].text()};
    names.removeAll(QString());
    FamilyMember member{names.join(" / ")};
    for (const Json part :
         {benchmark["mode"], benchmark["dtype"], model["backend"], benchmark["extra_info"]["device"]}) {
        if (!part.token().empty())
            member.parameters.push_back({asText(part.key()), part.text()});
    }
    std::vector<Parameter> facts;
    addPytorchFacts(model["type"], "type", facts);
    for (const Json more : {record["inputs"], benchmark["extra_info"], model["extra_info"], metric["extra_info"]})
        addPytorchFacts(more, {}, facts);
    const RunDraft::Id id = draft.describedBenchmark(std::move(member), std::move(facts));
    draft.addAll(id, pytorchMeasureOf(Name(metric["name"].token())), metric["benchmark_values"].numbers());
}

} // namespace

const Reader& pytorchReader()
{
    static const JsonReader reader(
        {"pytorch", "PyTorch benchmark records", {{"metric", "benchmark_values"}}, {"benchmark"}, 0, readPytorch});
    return reader;
}

} // namespace benchlens
