#include "items/report/sections.h"

#include "base/text.h"
#include "items/charts/autotune_charts.h"
#include "items/charts/comparison_charts.h"
#include "items/charts/history_chart.h"
#include "items/charts/results_chart.h"
#include "items/charts/tensor_charts.h"
#include "items/comparison_text.h"
#include "items/event_text.h"
#include "items/tables/autotune_tables.h"
#include "items/tables/events_table.h"
#include "items/tables/history_table.h"
#include "items/tables/problems_table.h"
#include "items/tables/tensor_tables.h"
#include "items/tensor_text.h"

#include <algorithm>

namespace benchlens {
namespace {

using Role = Report::Text::Role;

void listAll(Report::Section& section, const Table& table, size_t most = 50)
{
    section.list(table, table.allRows(), most);
}

void listEvents(Report::Section& section, const ReviewPtr& review)
{
    EventsTable list = eventsTable(review, true);
    std::erase_if(list.table.columns, [](const Column& column) {
        return column.title == Tr::tr("Author") || column.title == Tr::tr("Owner");
    });
    for (const Event::Standing standing :
         {Event::Standing::Open, Event::Standing::Improved, Event::Standing::Triaged}) {
        if (const std::vector<int> rows = list.rowsOf(standing); !rows.empty()) {
            section.say(titleOf(standing), Role::Heading);
            section.list(list.table, rows, 100);
        }
    }
    for (const Event& event : review->events) {
        if (!event.recordKey.isEmpty())
            section.say(event.id() + ": " + event.triage.describe());
    }
    for (const QString& note : reviewNotes(*review))
        section.say(note, Role::Remark);
}

} // namespace

Report::Section comparisonSection(const ComparisonPtr& comparison, const RowFilter& filter)
{
    const ComparisonRows rows = selectRows(*comparison, filter);
    Report::Section section{comparisonTitle(*comparison), comparisonSummary(*comparison, filter),
                            trippedRows(*comparison, filter, {.removed = true}).empty() ? Tone::Plain : Tone::Bad};
    for (const auto& [role, side] :
         {std::pair(Tr::tr("Base"), &comparison->base), {Tr::tr("Other"), &comparison->other}}) {
        Details details;
        addSideFacts(details, role, *side);
        QStringList facts;
        for (const auto& [name, value] : details.facts)
            facts.append(name + ": " + value);
        section.say(joinedCaption(facts), Role::Remark);
    }
    for (const Notice& notice : noticesOf(*comparison, filter))
        section.say(notice.text, notice.kind == Notice::Kind::Remark ? Role::Remark : Role::Warning);
    section.draw(
        [all = ComparedRows::select({comparison}, filter)](int mostRows) { return changesChart(all, mostRows); });

    const auto firstSame = std::ranges::find(rows, Verdict::Same, &ComparisonRow::verdict);
    if (const ComparedRows changed = ComparedRows::of(comparison, {rows.begin(), firstSame}); !changed.rows.empty()) {
        section.say(Tr::tr("What changed"), Role::Heading);
        listAll(section, comparisonList(changed), 200);
        if (std::ranges::any_of(changed.rows,
                                [](const ComparedRow& each) { return each.row->other.samples.size() > 1; }))
            section.draw([changed](int mostRows) { return distributionChart(changed, mostRows); }, 6);
    }
    if (firstSame != rows.end()) {
        section.say(Tr::tr("What stayed the same"), Role::Heading);
        listAll(section, comparisonList(ComparedRows::of(comparison, {firstSame, rows.end()})), 30);
    }
    return section;
}

Report::Section resultsSection(const Side& side, const ReportInput& input)
{
    const ResultsPtr results = resultsOf(side);
    const ResultsTable list = resultsList(results, input.filter.metric, input.filter.names, input.secrets);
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
    section.list(list.table, order, 200);
    return section;
}

Report::Section historySection(const HistoryPtr& history, const Annotations& annotations)
{
    const auto review = std::make_shared<const Review>(reviewOf(history, annotations));
    Report::Section section{
        Tr::tr("History"), reviewSummary(*review),
        std::ranges::count(review->events, Event::Standing::Open, &Event::standing) > 0 ? Tone::Bad : Tone::Plain};
    section.say(historySummary(*history), Role::Remark);
    for (const QString& warning : history->timeline.warnings)
        section.say(warning, Role::Warning);
    listEvents(section, review);
    std::vector<Finding> findings = review->findings;
    std::erase_if(findings,
                  [](const Finding& each) { return each.kind == Finding::Kind::Steady && each.remark.note.isEmpty(); });
    if (!findings.empty())
        section.say(Tr::tr("Steps"), Role::Heading);
    // Sentences need more room than a tenth column has.
    Table table = findingsTable(history, findings, false);
    std::erase_if(table.columns, [](const Column& column) { return column.title == Tr::tr("Note"); });
    listAll(section, table, 100);
    for (int row = 0; row < table.rowCount; ++row) {
        const Finding& finding = findings[row];
        if (finding.notes().isEmpty() || (row >= 100 && finding.remark.note.isEmpty()))
            continue;
        const QString commit = finding.commit < 0 ? QString() : history->timeline.commits[finding.commit].label();
        section.say(joinedCaption({table.nameOf(row), commit}) + ": " + finding.notes());
    }
    constexpr int mostCharts = 4;
    QSet<Name> drawn;
    std::vector<Finding> leading; // one of each event, or a large event would take all the charts
    for (const Event& event : review->events)
        leading.push_back(event.findings.front());
    leading.insert(leading.end(), findings.begin(), findings.end());
    for (const Finding& finding : leading) {
        if (drawn.size() < mostCharts && !drawn.contains(finding.series->benchmark))
            section.draw(historyChart(history, {&finding, 1}, {}));
        drawn.insert(finding.series->benchmark);
    }
    if (drawn.size() > mostCharts)
        section.say(Tr::tr("The charts show the first %1 of the %2 benchmarks with findings.")
                        .arg(asText(mostCharts), asText(drawn.size())),
                    Role::Remark);
    if (findings.empty())
        section.draw(historyChart(history, review->findings, {.isRelative = true}));
    return section;
}

Report::Section machinesSection(std::vector<Side> sides, Secrets secrets)
{
    const MachinesPtr machines = machinesOf(std::move(sides));
    Report::Section section{Tr::tr("Machines"), machines->summary()};
    // Of one machine, a report need not pass on the whole environment.
    const NamePattern keys(QRegularExpression(machines->sides.size() > 1 ? "" : "^(?!env\\.)"));
    listAll(section, machinesList(machines, {false, secrets, keys}), 60);
    return section;
}

Report::Section tuningDiffSection(const std::vector<Side>& sides)
{
    const TuningDiffPtr diff = diffTunings(sides);
    const Table table = tuningDiffTable(diff);
    std::vector<int> rows = table.allRows();
    std::erase_if(rows, [&](int row) { return diff->ops[row].status == OpStatus::Same; });
    Report::Section section{Tr::tr("Autotune changes"), diff->summary(), rows.empty() ? Tone::Plain : Tone::Caution};
    for (const QString& note : diff->notes)
        section.say(note, Role::Warning);
    section.list(table, rows, 100);
    return section;
}

Report::Section tuningSection(const Side& side)
{
    const TunedOpsPtr ops = tunedOpsOf(side);
    Report::Section section{Tr::tr("Autotuning in %1").arg(side.name), ops->summary()};
    section.draw([ops](int mostRows) { return tuningChart(TuningChart::Backends, *ops, nullptr, mostRows); }, 10);
    listAll(section, tuningTree(ops, {}, false).table, 100);
    return section;
}

Report::Section tensorDiffSection(const Run& a, const Run& b, const ReportInput& input)
{
    const TensorDiff diff = diffTensors(a.tensor, b.tensor, input.tolerance);
    Report::Section section{Tr::tr("Tensors"), diffSummary(diff), diff.isClose() ? Tone::Plain : Tone::Bad};
    section.say(Tr::tr("A is %1, and B is %2.").arg(a.name, b.name), Role::Remark);
    const Details details = tensorDiffDetails(diff);
    listAll(section, factsTable(details, details.verdict));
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
    listAll(section, factsTable(details, run.name));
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
    listAll(section, table);
    return section;
}

} // namespace benchlens
