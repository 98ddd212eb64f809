#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"
#include "formats/json/json_document.h"
#include "formats/tables/csv.h"

#include <QDir>

namespace benchlens {
namespace {

/// Each total is for that many iterations. `work` is what one iteration does, by the name of its unit.
void addCriterionSamples(Json totals, Json iterations, const Measure& measure, const QMap<QString, double>& work,
                         RunDraft::Id id, RunDraft& draft)
{
    std::vector<double> samples = totals.numbers();
    const std::vector<double> counts = iterations.numbers();
    if (samples.size() != counts.size())
        totals.fail(
            Tr::tr("there are %1 times for %2 iteration counts").arg(asText(samples.size()), asText(counts.size())));
    std::ranges::transform(samples, counts, samples.begin(), std::divides());
    draft.addAll(id, measure, samples);
    for (const auto& [unit, amount] : work.asKeyValueRange()) {
        if (!measure.isTime())
            break;
        const Measure rate = unit.startsWith("bytes") ? measureOfUnit("B/s")
                             : unit == "bits"         ? measureOfUnit("bits/s")
                                                      : measureOfUnit("1/s").named(Name("items_per_second"));
        for (const double sample : samples)
            draft.add(id, rate, amount / measure.inBaseUnits(sample));
    }
}

/// A custom measurement, such as cycles, shows only in this file.
QString unitInRawCsv(const SharedBytes& bytes)
{
    if (!bytes)
        return "ns";
    const CsvTable table(std::string_view(*bytes).substr(0, 4096), ',');
    for (size_t column = 0; table.rowCount() > 1 && column < table.widthOf(0); ++column) {
        if (table.cell(0, column) == "unit")
            return asText(table.cell(1, column));
    }
    return "ns";
}

FamilyMember criterionMemberOf(Json benchmark)
{
    FamilyMember member{benchmark["group_id"].text()};
    if (benchmark["function_id"])
        member.family += u'/' + benchmark["function_id"].text();
    if (benchmark["value_str"])
        member.parameters.push_back({"value", benchmark["value_str"].text()});
    return member;
}

/// The file lies in ROOT/DIRECTORY_NAME/BASELINE.
void placeInCriterionTree(Json benchmark, JsonFile& file, Run& run)
{
    const QString folder = QFileInfo(file.content.path()).path();
    const int depth = static_cast<int>(benchmark["directory_name"].text().count(u'/')) + 2;
    file.reading.role = Reading::Role::PartOfTree;
    file.reading.tree = QDir::cleanPath(folder + QString("/..").repeated(depth));
    run.origin.part = QFileInfo(QFileInfo(folder).absoluteFilePath()).fileName();
    if (run.origin.part != "new")
        run.configuration.setIfGiven(variantKey, run.origin.part);
}

void readCriterion(Json benchmark, JsonFile& file)
{
    if (!benchmark["group_id"] || !benchmark["full_id"] || !file.isEmpty())
        return;
    const SharedBytes samples = file.content.companion("sample.json");
    const SharedBytes raw = file.content.companion("raw.csv");
    if (!samples)
        throw ReadError(Tr::tr("describes a Criterion benchmark, and the sample.json beside it is missing"));
    RunDraft& draft = file.newRun(benchmark, "criterion");
    placeInCriterionTree(benchmark, file, draft.run);
    const RunDraft::Id id = draft.newBenchmark(benchmark["full_id"].text());
    draft.values.setMember(id, criterionMemberOf(benchmark));
    QMap<QString, double> work;
    for (const Json amount : benchmark["throughput"]) {
        if (amount.isScalar())
            work.insert(asText(amount.key()).toLower(), amount.number());
    }
    const std::optional<Problem> problem = problemIn([&] {
        // Up to version 0.3.2 it is a bare pair of lists.
        const Content content("{\"sample\": " + *samples + "}");
        std::vector<Problem> cuts;
        const JsonTree tree(content.text(), 0, cuts);
        const Json sample = tree.records().at(0)["sample"];
        const std::vector<Json> pair =
            sample.isList() ? sample.items() : std::vector{sample.required("iters"), sample.required("times")};
        if (pair.size() != 2)
            sample.fail(Tr::tr("expected iteration counts and times"));
        addCriterionSamples(pair[1], pair[0], measureOfUnit(unitInRawCsv(raw)), work, id, draft);
    });
    if (problem)
        throw ReadError(Tr::tr("the sample.json beside it cannot be read: %1").arg(problem->cause));
}

class CriterionReader : public JsonReader
{
public:
    using JsonReader::JsonReader;

    /// As a list of one, so that those of a run's files add up.
    Field fields(const Content& content, int /*record*/) const override
    {
        return {.children = {{"benchmarks", {}, Field::Kind::List, {readJsonTree(content.text())}}}};
    }
};

void readCargoCriterion(Json message, JsonFile& file)
{
    if (message["reason"].token() != "benchmark-complete")
        return;
    bool isNew = false;
    RunDraft& draft = file.runWithKey({}, message, isNew);
    draft.run.suite = Name("criterion");
    const QString name = message.required("id").text();
    const RunDraft::Id id = draft.benchmark(Name(name));
    if (const qsizetype slash = name.lastIndexOf(u'/'); slash > 0 && numberIn(name.sliced(slash + 1).toStdString()))
        draft.values.setMember(id, {name.first(slash), {{"value", name.sliced(slash + 1)}}});
    QMap<QString, double> work;
    for (const Json amount : message["throughput"])
        work.insert(amount["unit"].text(), amount.required("per_iteration").number());
    addCriterionSamples(message.required("measured_values"), message.required("iteration_count"),
                        measureOfUnit(message.required("unit").text()), work, id, draft);
}

} // namespace

const Reader& criterionReader()
{
    static const CriterionReader reader(
        {"criterion", "Criterion", {{"group_id", "function_id", "full_id"}}, {"group_id"}, 1, readCriterion});
    return reader;
}

const Reader& cargoCriterionReader()
{
    static const JsonReader reader(
        {"cargo-criterion", "cargo-criterion", {{"reason", "measured_values"}}, {"reason"}, 0, readCargoCriterion});
    return reader;
}

} // namespace benchlens
