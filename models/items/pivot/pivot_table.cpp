#include "items/pivot/pivot_table.h"

#include "analysis/pivot/trends.h"
#include "base/text.h"
#include "items/charts/sample_series.h"
#include "items/table_text.h"

#include <algorithm>

namespace benchlens {
namespace {

/// A row below the pivot's own.
struct Footer {
    QString label;
    QStringList texts; ///< by column
};

QString valueText(const Pivot& pivot, double value, Unit unit)
{
    return pivot.isRelative ? formatFactor(value) : formatValue(value, unit);
}

QString unitKey(const Pivot& pivot, const PivotPanel& panel)
{
    return pivot.isRelative ? "ratio" : panel.unit.label.text();
}

QJsonValue cellJson(const PivotRow& row, int column)
{
    const PivotCell* cell = row.find(column);
    return cell && cell->hasValue() ? QJsonValue(cell->pool.value()) : QJsonValue();
}

ColumnMeans overallMeans(const Pivot& pivot)
{
    return pivot.hasOneMetric() ? meansOf(pivot, pivot.rows) : ColumnMeans();
}

QStringList growthTexts(const Pivot& pivot, const PivotPanel& panel)
{
    QStringList texts;
    for (int column = 0; column < std::ssize(pivot.columns); ++column)
        texts.append(growthOf(pivot, panel, column).value_or(Growth()).text);
    return texts;
}

std::vector<Footer> footersOf(const Pivot& pivot, bool showsGrowth)
{
    std::vector<Footer> footers;
    if (const ColumnMeans means = overallMeans(pivot);
        means.rowCount > 1 && (pivot.columns.size() > 1 || !pivot.x.isParameter)) {
        footers.push_back({means.rowCount == std::ssize(pivot.rows)
                               ? Tr::tr("Geometric mean")
                               : Tr::tr("Geometric mean of the %1 complete rows").arg(means.rowCount)});
        for (const double mean : means.byColumn)
            footers.back().texts.append(valueText(pivot, mean, pivot.panels.front().unit));
    }
    for (const PivotPanel& panel : showsGrowth ? std::span(pivot.panels) : std::span<const PivotPanel>()) {
        if (const QStringList texts = growthTexts(pivot, panel); !texts.join(QString()).isEmpty())
            footers.push_back(
                {pivot.panels.size() > 1 ? Tr::tr("Growth of %1").arg(panel.label) : Tr::tr("Growth"), texts});
    }
    return footers;
}

QString columnTitle(const Pivot& pivot, const PivotColumn& column)
{
    return !column.label.isEmpty() ? column.label
           : pivot.hasOneMetric()  ? pivot.panels.front().valueTitle
                                   : Tr::tr("Value");
}

} // namespace

QString pivotTitle(const Pivot& pivot)
{
    QStringList values;
    for (const PivotPanel& panel : pivot.panels)
        values.append(panel.valueTitle);
    values.removeDuplicates();
    const QString title = (values.size() > 1 || values.value(0).contains(u' ') ? Tr::tr("%1, by %2")
                           : pivot.x.numbers.empty()                           ? Tr::tr("%1 by %2")
                                                                               : Tr::tr("%1 against %2"))
                              .arg(listed(values, 2), pivot.x.key);
    return pivot.family.isEmpty() ? title : pivot.family + ": " + title;
}

QString cellText(const Pivot& pivot, const PivotCell& cell)
{
    const QString value =
        std::isnan(cell.pool.value()) ? QString() : valueText(pivot, cell.pool.value(), cell.pool.unit());
    return cell.failure.isEmpty() ? value : value.isEmpty() ? Tr::tr("failed") : Tr::tr("%1, failed").arg(value);
}

QString describeCell(const PivotCell& cell)
{
    return joinedCaption({cell.hasValue() ? describeSamples(cell.pool) : QString(), cell.failure});
}

Table pivotTable(const PivotPtr& pivot, bool showsGrowth, const ChartStyles::Texts& names, int mostColumns)
{
    const auto footers = std::make_shared<const std::vector<Footer>>(footersOf(*pivot, showsGrowth));
    const auto ownRows = static_cast<int>(pivot->rows.size());
    const auto label = [=](int row) {
        return row < ownRows ? pivot->labelOf(pivot->rows[row]) : (*footers)[row - ownRows].label;
    };
    const QString corner =
        (pivot->panels.size() > 1 ? QStringList(pivot->panelKeys) << pivot->x.key : QStringList(pivot->x.key))
            .join(" · ");
    Table table{ownRows + static_cast<int>(footers->size()), {{corner, label}}};
    if (pivot->panels.size() > 1)
        table.data.push_back(
            {pivot->panelKeys.join(" · "), [=](int row) { return pivot->panels[pivot->rows[row].panel].label; }});
    table.data.push_back({pivot->x.key, [=](int row) { return pivot->x.values[pivot->rows[row].x]; }});
    for (int column = 0; column < std::min<qsizetype>(mostColumns, std::ssize(pivot->columns)); ++column) {
        const auto cellAt = [=](int row) { return row < ownRows ? pivot->rows[row].find(column) : nullptr; };
        const auto text = [=](int row) {
            return row >= ownRows ? (*footers)[row - ownRows].texts[column]
                   : cellAt(row)  ? (cellAt(row)->mayBeBest ? "? " : "") + cellText(*pivot, *cellAt(row))
                                  : QString();
        };
        const auto isBest = [=](int row) { return cellAt(row) && cellAt(row)->isBest; };
        const auto tone = [=](int row) {
            return isBest(row) ? Tone::Good : cellAt(row) && !cellAt(row)->failure.isEmpty() ? Tone::Bad : Tone::Plain;
        };
        const QString title = names.value(pivot->columns[column].label, columnTitle(*pivot, pivot->columns[column]));
        table.columns.push_back(
            {.title = title,
             .text = text,
             .number = [=](int row) { return cellAt(row) ? cellAt(row)->pool.value() : notANumber; },
             .tone = tone,
             .isMarked = isBest});
        table.data.push_back({title, [=](int row) { return cellJson(pivot->rows[row], column); }});
    }
    table.data.push_back({"unit", [=](int row) { return unitKey(*pivot, pivot->panels[pivot->rows[row].panel]); }});
    table.benchmark = [=](int row) { return row < ownRows ? pivot->rows[row].cells.front().benchmark : Name(); };
    table.isGroup = [=](int row) { return row >= ownRows; };
    return table;
}

QStringList marksKey(const Pivot& pivot, const QString& bestMark)
{
    const auto hasAny = [&](bool PivotCell::* mark) {
        return std::ranges::any_of(pivot.rows,
                                   [&](const PivotRow& row) { return std::ranges::any_of(row.cells, mark); });
    };
    QStringList lines;
    if (hasAny(&PivotCell::isBest))
        lines.append(Tr::tr("%1 the best of its row, or within noise of it.").arg(bestMark));
    if (hasAny(&PivotCell::mayBeBest))
        lines.append(Tr::tr("? far from the best, but too noisy to rule out."));
    return lines;
}

QStringList crossoverTexts(const Pivot& pivot)
{
    QStringList texts;
    for (const PivotPanel& panel : pivot.panels) {
        for (const Crossover& crossover : crossoversOf(pivot, panel))
            texts.append((pivot.panels.size() > 1 ? panel.label + ": " : QString()) + crossover.describe(pivot) + u'.');
    }
    return texts;
}

QJsonObject pivotJson(const Pivot& pivot, bool showsGrowth)
{
    QMap<QString, QJsonArray> lists = {
        {"crossovers", QJsonArray::fromStringList(crossoverTexts(pivot))}, {"geomean", {}}, {"notes", {}}};
    for (const PivotColumn& column : pivot.columns)
        lists["columns"].append(column.value.isEmpty() ? columnTitle(pivot, column) : column.value);
    for (const PivotRow& row : pivot.rows) {
        QJsonArray cells;
        QJsonArray best;
        for (int column = 0; column < std::ssize(pivot.columns); ++column) {
            cells.append(cellJson(row, column));
            best.append(row.find(column) && row.find(column)->isBest);
        }
        lists["rows"].append(pivot.labelOf(row));
        lists["cells"].append(cells);
        lists["best"].append(best);
        lists["units"].append(orNull(unitKey(pivot, pivot.panels[row.panel])));
    }
    for (const double mean : overallMeans(pivot).byColumn)
        lists["geomean"].append(mean);
    for (const PivotPanel& panel : showsGrowth ? std::span(pivot.panels) : std::span<const PivotPanel>())
        lists["growth"].append(
            QJsonObject{{"panel", panel.label}, {"columns", QJsonArray::fromStringList(growthTexts(pivot, panel))}});
    for (const Notice& notice : pivot.notices)
        lists["notes"].append(notice.text);
    QJsonObject json{{"title", pivotTitle(pivot)},
                     {"unit", pivot.hasOneUnit() ? orNull(unitKey(pivot, pivot.panels.front())) : QJsonValue()}};
    for (const auto& [key, list] : lists.asKeyValueRange())
        json.insert(key, list);
    return json;
}

Details pivotOverview(const Pivot& pivot)
{
    constexpr qsizetype mostLines = 20;
    Details details{.title = pivotTitle(pivot), .paragraphs = crossoverTexts(pivot).mid(0, mostLines)};
    std::vector<std::pair<int, int>> wins(pivot.columns.size()); // with the column
    for (const PivotRow& row : pivot.rows) {
        for (const PivotCell& cell : row.cells)
            wins[cell.column] = {wins[cell.column].first + (cell.isBest ? 1 : 0), cell.column};
    }
    std::ranges::stable_sort(wins, std::greater(), &std::pair<int, int>::first);
    std::erase_if(wins, [](const auto& each) { return each.first == 0; });
    const QString rows = counted(std::ssize(pivot.rows), Tr::tr("row"), Tr::tr("rows"));
    for (const auto& [count, column] : std::span(wins).first(std::min<size_t>(mostLines, wins.size())))
        details.addFact(pivot.columns[column].label, Tr::tr("best or tied in %1 of %2").arg(asText(count), rows));
    details.paragraphs += marksKey(pivot, Tr::tr("Bold:"));
    if (!wins.empty())
        details.paragraphs.prepend(
            Tr::tr("%1 is best, or within noise of the best, in %2 of %3.")
                .arg(pivot.columns[wins.front().second].label, asText(wins.front().first), rows));
    return details;
}

Details pivotRowDetails(const Pivot& pivot, const PivotRow& row)
{
    const PivotPanel& panel = pivot.panels[row.panel];
    Details details{.title = joinedCaption({panel.label, pivot.x.labelOf(row.x)}), .paragraphs = {panel.valueTitle}};
    for (const PivotCell& cell : std::span(row.cells).first(std::min<size_t>(50, row.cells.size())))
        details.addFact(columnTitle(pivot, pivot.columns[cell.column]), describeCell(cell));
    details.addFact(Tr::tr("Benchmark"), row.cells.front().benchmark.text());
    details.paragraphs += marksKey(pivot, Tr::tr("Bold:"));
    return details;
}

} // namespace benchlens
