#include "items/report/sections.h"

#include "base/text.h"
#include "items/charts/autotune_charts.h"
#include "items/charts/results_chart.h"
#include "items/charts/tensor_charts.h"
#include "items/pivot/pivot_table.h"
#include "items/tables/autotune_tables.h"
#include "items/tables/named_tensor_tables.h"
#include "items/tables/problems_table.h"
#include "items/tables/tensor_tables.h"
#include "items/tables/tuning_answers.h"
#include "items/tensor_text.h"

#include <algorithm>

namespace benchlens {
namespace {

using Role = Report::Text::Role;

} // namespace

Report::Section resultsSection(const Side& side, const ReportInput& input)
{
    const ResultsPtr results = resultsOf(side);
    const ResultsTable list =
        resultsList(results, input.resultsFilter.metric, input.resultsFilter.names, input.secrets);
    Report::Section section{
        Tr::tr("Results of %1").arg(side.name),
        Tr::tr("%1 in %2")
            .arg(counted(std::ssize(results->benchmarks), Tr::tr("benchmark"), Tr::tr("benchmarks")),
                 counted(std::ssize(side.runs), Tr::tr("run"), Tr::tr("runs")))};
    std::vector<ResultRow> rows = list.rows.items();
    std::erase_if(rows, [](const ResultRow& row) { return !row.pool; });
    section.draw([results, rows](int mostRows) { return resultsChart(*results, rows, mostRows); });
    std::vector<int> order = list.table.allRows();
    const auto isFaulty = [&](int row) { return !faultOf(list.rows.items()[row]).isEmpty(); };
    if (const auto faults = std::ranges::stable_partition(order, isFaulty).begin() - order.begin(); faults > 0) {
        section.summary += "; " + counted(faults, Tr::tr("row has failed"), Tr::tr("rows have failed"));
        section.tone = Tone::Bad;
    }
    QStringList failed;
    for (const int row : order) {
        if (isFaulty(row))
            failed.append(
                Tr::tr("%1 (%2)").arg(list.table.nameOf(row), elidedMiddle(faultOf(list.rows.items()[row]), 80)));
    }
    if (!failed.isEmpty())
        section.findings = {{section.summary + u'.'}, {Tr::tr("Failed: %1.").arg(listed(failed, 5))}};
    section.list(list.table, order, 200);
    return section;
}

Report::Section exploreSection(const PivotPtr& pivot, const PivotLook& look, const ChartStyles::Texts& names)
{
    const Details overview = pivotOverview(*pivot);
    Report::Section section{overview.title, overview.paragraphs.mid(0, 4).join(u' ')};
    for (const Notice& notice : pivot->notices)
        section.say(notice.text, notice.kind == Notice::Kind::Remark ? Role::Remark : Role::Warning);
    section.draw(pivotChart(pivot, look), 12);
    section.listAll(pivotTable(pivot, look.showsGrowth, names, 100), 100);
    return section;
}

Report::Section machinesSection(std::vector<Side> sides, Secrets secrets)
{
    QStringList names;
    for (const Side& side : sides)
        names.append(side.name);
    names = sides.size() > 2 && !sides.front().runs.empty() &&
                    sides.front().name == sides.front().runs.front()->origin.topName
                ? shortSideNames(names)
                : names;
    for (Side& side : sides)
        side.name = names.takeFirst();
    const MachinesPtr machines = machinesOf(std::move(sides));
    Report::Section section{Tr::tr("Machines"), machines->summary()};
    // Of one machine, a report need not pass on the whole environment.
    const NamePattern keys(QRegularExpression(machines->sides.size() > 1 ? "" : "^(?!env\\.)"));
    const Table table = machinesList(machines, {false, secrets, keys});
    std::vector<int> rows = table.allRows();
    // Over many runs, the load, the host and the like are long lists that say nothing.
    QSet<QString> lists;
    for (const ConfigurationField& field : machines->fields) {
        if (field.impact != Impact::High &&
            std::ranges::any_of(field.values, [](const SideSetting& value) { return value.variants.size() > 3; }))
            lists.insert(field.key.text());
    }
    std::erase_if(rows, [&](int row) { return lists.contains(table.nameOf(row)); });
    section.list(table, rows, 60);
    if (std::ssize(rows) < table.rowCount)
        section.say(Tr::tr("Incidental settings that change from run to run are left out."), Role::Remark);
    return section;
}

Report::Section tuningDiffSection(const std::vector<Side>& sides)
{
    const TuningDiffPtr diff = diffTunings(sides);
    const Table table = tuningDiffTable(diff);
    std::vector<int> rows = table.allRows();
    std::erase_if(
        rows, [&](int row) { return diff->ops[row].status == OpStatus::Same && diff->ops[row].pace == Lean::Neither; });
    Report::Section section{Tr::tr("Autotune changes"), diff->summary(), rows.empty() ? Tone::Plain : Tone::Caution};
    QStringList names;
    std::ranges::transform(sides, std::back_inserter(names), &Side::name);
    section.say(Tr::tr("Each op's chosen algorithm is compared across these sides: %1. Slower and faster count the ops "
                       "whose time changed.")
                    .arg(listed(names)),
                Role::Remark);
    for (const QString& note : diff->notes)
        section.say(note, Role::Warning);
    section.list(table, rows, 100);
    return section;
}

Report::Section tuningSection(const Side& side)
{
    const TunedOpsPtr ops = tunedOpsOf(side, {}, OpOrder::Time);
    Report::Section section{Tr::tr("Autotuning in %1").arg(side.name), ops->summary()};
    const TuningAnswer totals = totalsAnswer(ops);
    const TuningAnswer failures = failuresAnswer(ops);
    section.findings = {{section.summary + u'.'}};
    if (ops->winnerSeconds > 0) {
        section.findings.push_back({totals.sentences.join(u' ')});
        section.listAll(totals.table);
    }
    section.draw([ops](int mostRows) { return tuningChart(TuningChart::Shares, *ops, nullptr, mostRows); }, 10);
    if (failures.table.rowCount > 0) {
        section.findings.push_back({failures.sentences.join(u' ')});
        section.say(Tr::tr("Failures"), Role::Heading);
        section.listAll(failures.table);
    }
    section.say(Tr::tr("Ops, the costliest first"), Role::Heading);
    section.listAll(tuningTree(ops, {}, false).table, 100);
    return section;
}

Report::Section namedTensorsSection(const Side& a, const Side& b, const ReportInput& input)
{
    const std::vector<NamedTensorDiff> all = diffNamedTensors(a.runs, b.runs, input.tolerance);
    Report::Section section{Tr::tr("Tensors"), namedDiffSummary(all),
                            std::ranges::all_of(all, &NamedTensorDiff::isClose) ? Tone::Plain : Tone::Bad};
    section.say(Tr::tr("%1 against the reference %2.").arg(a.name, b.name), Role::Remark);
    section.listAll(namedDiffTable(all), 100);
    return section;
}

Report::Section tensorDiffSection(const Run& a, const Run& b, const ReportInput& input)
{
    const TensorDiff diff = diffTensors(a.tensor, b.tensor, input.tolerance);
    Report::Section section{Tr::tr("Tensors"), diffSummary(diff), diff.isClose() ? Tone::Plain : Tone::Bad};
    section.say(Tr::tr("A is %1, and B, the reference, is %2.").arg(a.name, b.name), Role::Remark);
    section.say(toleranceHint(diff));
    const Details details = tensorDiffDetails(diff);
    section.listAll(factsTable(details, details.verdict));
    if (const TensorNumbers numbers{a.tensor, b.tensor}; diff.unequal > 0) {
        section.draw(heatMapChart(a.name + " − " + b.name, numbers, tellingSlice(numbers)));
        section.say(Tr::tr("Worst elements"), Role::Heading);
        const Table table = worstElementsTable(diff, input.secrets);
        std::vector<int> rows = table.allRows();
        rows.resize(std::min(10, table.rowCount));
        section.list(table, rows);
    }
    return section;
}

Report::Section tensorSection(const Run& run)
{
    const TensorNumbers numbers{run.tensor};
    const TensorStatistics statistics = run.tensor->type.isNumeric() ? statisticsOf(numbers) : TensorStatistics();
    const Details details = tensorDetails(numbers, statistics);
    Report::Section section{run.name, tensorSummary(*run.tensor)};
    section.say(details.paragraphs.join(u' '), Role::Remark);
    section.listAll(factsTable(details, run.name));
    section.draw(histogramChart(run.name, numbers, statistics));
    return section;
}

Report::Section problemsSection(const std::vector<Problem>& problems)
{
    Report::Section section{
        Tr::tr("Problems"),
        Tr::tr("This report lacks data: %1.")
            .arg(counted(std::ssize(problems), Tr::tr("file was not read whole"), Tr::tr("files were not read whole"))),
        Tone::Caution};
    Table table = problemsTable(problems);
    table.name = {}; // the reader has no use for the writer's whole paths
    section.listAll(table);
    return section;
}

} // namespace benchlens
