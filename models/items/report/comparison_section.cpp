#include "items/report/sections.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/charts/comparison_charts.h"
#include "items/comparison_text.h"
#include "items/details.h"
#include "items/tables/sides_table.h"

#include <algorithm>

namespace benchlens {
namespace {

QString nameWithCommit(const QString& name, const Side& side)
{
    const QStringList commits = shortCommitsOf(side);
    return commits.isEmpty() || commits == QStringList(name) ? name
                                                             : Tr::tr("%1 (at %2)").arg(name, listed(commits, 2));
}

/// "Worse: BM_Hash (+130%), BM_Fill (+41.0%). Failed: BM_Breaks (out of memory)."
QString changesInWords(const Comparison& comparison, const RowFilter& filter, int mostNames)
{
    ComparisonRows rows = selectRows(comparison, filter);
    std::ranges::copy(hiddenFailures(comparison, filter), std::back_inserter(rows));
    QStringList sentences;
    for (const auto& [verdict, sentence] : {std::pair(Verdict::Failed, Tr::tr("Failed: %1.")),
                                            {Verdict::Worse, Tr::tr("Worse: %1.")},
                                            {Verdict::Better, Tr::tr("Better: %1.")},
                                            {Verdict::Changed, Tr::tr("Changed: %1.")},
                                            {Verdict::Unsure, Tr::tr("Changed, but perhaps only by noise: %1.")},
                                            {Verdict::Removed, Tr::tr("No longer measured: %1.")}}) {
        QStringList names;
        for (const ComparisonRow* row : rows) {
            if (row->verdict != verdict)
                continue;
            const QString detail = verdict == Verdict::Failed ? elidedMiddle(remarkOn(*row), 80) : changeText(*row);
            const QString name =
                elidedMiddle(labelWithMetric(row->label(), *row, row->isPrimary ? row->metric : Name()), 100);
            names.append(detail.isEmpty() ? name : Tr::tr("%1 (%2)").arg(name, detail));
        }
        if (!names.isEmpty())
            sentences.append(sentence.arg(listed(names, mostNames)));
    }
    return sentences.isEmpty() ? Tr::tr("No change beyond the threshold was found.") : sentences.join(u' ');
}

void addSideFactsTo(Report::Section& section, const QString& role, const Side& side)
{
    Details details;
    addSideFacts(details, role, side);
    QStringList facts;
    for (const auto& [name, value] : details.facts)
        facts.append(name + ": " + value);
    section.say(joinedCaption(facts), Report::Text::Role::Remark);
}

void addRowsOfPair(Report::Section& section, const ComparisonPtr& comparison, const RowFilter& filter)
{
    const ComparisonRows rows = selectRows(*comparison, filter);
    const auto firstSame = std::ranges::find(rows, Verdict::Same, &ComparisonRow::verdict);
    if (const ComparedRows changed = ComparedRows::of(comparison, {rows.begin(), firstSame}); !changed.rows.empty()) {
        section.say(Tr::tr("What changed"), Report::Text::Role::Heading);
        section.listAll(comparisonList(changed), 200);
        if (std::ranges::any_of(changed.rows,
                                [](const ComparedRow& each) { return each.row->other.samples.size() > 1; }))
            section.draw([changed](int mostRows) { return distributionChart(changed, mostRows); }, 6);
    }
    if (firstSame != rows.end()) {
        section.say(Tr::tr("What stayed within the threshold"), Report::Text::Role::Heading);
        section.listAll(comparisonList(ComparedRows::of(comparison, {firstSame, rows.end()})), 30);
    }
}

} // namespace

Report::Section comparisonSection(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter)
{
    using Role = Report::Text::Role;
    const bool isPair = comparisons.size() == 1;
    const Comparison& first = *comparisons.front();
    const ComparedRows rows = ComparedRows::select(comparisons, filter);
    const QStringList names = isPair ? QStringList{first.base.name, first.other.name} : sideNamesOf(comparisons);
    Report::Section section{isPair ? comparisonTitle(first) : sidesTitle(comparisons),
                            isPair ? comparisonSummary(first, filter) : verdictSummary(rows.plainRows())};
    if (!isPair)
        section.findings.push_back({section.summary + u'.'});
    addSideFactsTo(section, Tr::tr("Base"), first.base);
    for (const ComparisonPtr& each : comparisons) {
        if (comparisons.size() <= 3) // the findings and the machines have the rest
            addSideFactsTo(section, Tr::tr("Other"), each->other);
        if (!trippedRows(*each, filter, {.removed = true}).empty())
            section.tone = Tone::Bad;
        section.findings.push_back(
            {Tr::tr("%1 against %2: %3. %4")
                 .arg(nameWithCommit(names[rows.sideNumberOf(*each)], each->other),
                      nameWithCommit(names.front(), each->base), comparisonSummary(*each, filter),
                      changesInWords(*each, filter, isPair ? 5 : 1))});
    }
    for (const Notice& notice : noticesOf(comparisons, filter))
        section.say(notice.text, notice.kind == Notice::Kind::Remark ? Role::Remark : Role::Warning);
    // Among many sides, the largest gains would leave no room for any loss.
    ComparedRows charted = rows;
    if (!isPair && section.tone == Tone::Bad)
        std::erase_if(charted.rows, [](const ComparedRow& each) { return each.row->verdict == Verdict::Better; });
    section.draw([charted](int mostRows) { return changesChart(charted, mostRows); });
    if (isPair) {
        addRowsOfPair(section, comparisons.front(), filter);
    } else {
        section.listAll(sidesTable(rows, rows.acrossSides()), 200);
    }
    return section;
}

} // namespace benchlens
