#include "items/tables/sides_table.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/comparison_text.h"

#include <algorithm>

namespace benchlens {
namespace {

/// "1.20 ms +12.0% worse". The word for no change is left out, so that the others stand out.
QString sideCellText(const RowAcrossSides& line, const ComparisonRow* row)
{
    if (!row)
        return {};
    const bool showsFactors =
        std::ranges::any_of(line.rows, [](const ComparisonRow* each) { return needsFactor(each->ratio.value_or(1)); });
    const QString change = !row->ratio    ? changeText(*row)
                           : showsFactors ? formatFactor(*row->ratio)
                                          : formatChange(*row->ratio);
    QStringList parts = {row->other.isEmpty() ? QString() : formatValue(row->other.value(), row->unit),
                         change.isEmpty() ? change : u'(' + change + u')',
                         row->shownVerdict() == Verdict::Same ? QString() : verdictText(*row)};
    parts.removeAll(QString());
    return parts.join(u' ');
}

} // namespace

Table sidesTable(const ComparedRows& rows, std::vector<RowAcrossSides> lines)
{
    using Line = const RowAcrossSides&;
    const ItemAccess of(std::move(lines), std::make_shared<std::vector<ComparisonPtr>>(rows.comparisons));
    const QStringList names = sideNamesOf(rows.comparisons);
    const Name metric = rows.usualMetric();
    const auto base = of([](Line line) { return line.first->base.value(); });
    Table table{of.count()};
    table.columns = {{metric.isEmpty() || metric == wallTimeName() ? Tr::tr("Benchmark")
                                                                   : Tr::tr("Benchmark (%1)").arg(metric.text()),
                      of([metric](Line line) { return labelWithMetric(line.first->label(), *line.first, metric); })},
                     {Tr::tr("%1 (base)").arg(names.front()), of([](Line line) {
                          return line.first->base.isEmpty() ? QString()
                                                            : formatValue(line.first->base.value(), line.first->unit);
                      }),
                      base}};
    table.data = {{"benchmark", of([](Line line) { return line.first->label(); })},
                  {"metric", of([](Line line) { return line.first->metric.text(); })},
                  {"unit", of([](Line line) { return orNull(line.first->unit.label.text()); })},
                  {names.front(), [base](int row) { return nullIfNaN(base(row)); }}};
    for (qsizetype side = 1; side < names.size(); ++side) {
        const Comparison* comparison = rows.comparisons[side - 1].get();
        const auto read = [&](const auto& fallback, const auto& ofRow) {
            return of(
                [=](Line line) { return line.rows.contains(comparison) ? ofRow(*line.rows[comparison]) : fallback; });
        };
        table.columns.push_back(
            {names[side], of([comparison](Line line) { return sideCellText(line, line.rows.value(comparison)); }),
             read(notANumber, [](const ComparisonRow& row) { return row.ratio.value_or(notANumber); }),
             read(Tone::Plain, [](const ComparisonRow& row) { return toneOf(row.verdict); })});
        table.data.push_back(
            {names[side], read(QJsonValue(), [](const ComparisonRow& row) { return nullIfNaN(row.other.value()); })});
        table.data.push_back({names[side] + " verdict", read(QJsonValue(), [](const ComparisonRow& row) {
                                  return QJsonValue(verdictKey(row.verdict));
                              })});
    }
    table.benchmark = of([](Line line) { return line.first->benchmark; });
    return table;
}

} // namespace benchlens
