#include "items/pivot/pivot_layout.h"

#include "base/text.h"

#include <algorithm>
#include <utility>

namespace benchlens {
namespace {

void noteOmission(PivotLayout& layout, size_t shown, size_t total, const QString& things)
{
    if (shown < total)
        layout.omissions.append(
            Tr::tr("the first %1 of %2").arg(asText(shown), counted(static_cast<qint64>(total), things, things)));
}

void chooseRows(PivotLayout& layout, const Pivot& pivot, const std::vector<int>& rows, int room)
{
    size_t panelCount = 0;
    int lastPanel = -1;
    for (const int number : rows) {
        const PivotRow& row = pivot.rows[number];
        const int panel = layout.isHorizontal ? 0 : row.panel;
        if (std::exchange(lastPanel, panel) != panel && std::cmp_less(panelCount++, room))
            layout.panels.emplace_back();
        if (panelCount == layout.panels.size() && (!layout.isHorizontal || std::ssize(layout.panels.back()) < room))
            layout.panels.back().push_back(&row);
    }
    noteOmission(layout, layout.panels.size(), panelCount, Tr::tr("panels"));
    if (layout.isHorizontal)
        noteOmission(layout, layout.panels.front().size(), rows.size(), Tr::tr("rows"));
}

void chooseXValues(PivotLayout& layout, const Pivot& pivot)
{
    // At first, 0 marks each value that some row has.
    layout.placeOfX.assign(pivot.x.values.size(), -1);
    for (const PivotRows& panel : layout.panels) {
        for (const PivotRow* row : panel)
            layout.placeOfX[row->x] = 0;
    }
    const auto total = static_cast<size_t>(std::ranges::count(layout.placeOfX, 0));
    const size_t shown = layout.kind == PivotLook::Kind::Lines ? total : std::min(total, PivotLayout::mostCategories);
    for (int x = 0; x < std::ssize(layout.placeOfX); ++x) {
        layout.placeOfX[x] =
            layout.placeOfX[x] == 0 && layout.xs.size() < shown ? static_cast<int>(layout.xs.size()) : -1;
        if (layout.placeOfX[x] >= 0)
            layout.xs.push_back(x);
    }
    noteOmission(layout, shown, total, Tr::tr("values of %1").arg(pivot.x.key));
    for (PivotRows& panel : layout.panels)
        std::erase_if(panel, [&](const PivotRow* row) { return layout.placeOfX[row->x] < 0; });
    std::erase_if(layout.panels, std::mem_fn(&PivotRows::empty));
    if (std::ranges::any_of(layout.panels,
                            [](const PivotRows& panel) { return panel.size() > PivotLayout::mostPoints; }))
        layout.omissions.append(Tr::tr("long lines are thinned to their highs and lows"));
}

void chooseColumns(PivotLayout& layout, const Pivot& pivot)
{
    std::vector<bool> isPresent(pivot.columns.size());
    int failures = 0;
    for (const PivotRows& rows : layout.panels) {
        for (const PivotRow* row : rows) {
            for (const PivotCell& cell : row->cells) {
                isPresent[cell.column] = true;
                failures += cell.failure.isEmpty() ? 0 : 1;
            }
        }
    }
    const size_t most = layout.kind == PivotLook::Kind::Grid ? PivotLayout::mostCategories : mostSidesInChart;
    for (int column = 0; column < std::ssize(isPresent) && layout.columns.size() < most; ++column) {
        if (isPresent[column])
            layout.columns.push_back(column);
    }
    noteOmission(layout, layout.columns.size(), std::ranges::count(isPresent, true), Tr::tr("series"));
    if (failures > 0)
        layout.omissions.append(Tr::tr("%1 failed").arg(failures));
}

} // namespace

PivotLayout pivotLayoutOf(const Pivot& pivot, PivotLook::Kind kind, const std::vector<int>& rows, int room)
{
    using enum PivotLook::Kind;
    constexpr qsizetype longestUprightLabel = 12;
    const auto hasLongLabel = [&](int row) { return pivot.x.values[pivot.rows[row].x].size() > longestUprightLabel; };
    if (kind == Automatic)
        kind = !pivot.x.numbers.empty() || pivot.x.key == "commit" ? Lines : Bars;
    PivotLayout layout;
    layout.kind = kind;
    layout.isHorizontal =
        (kind == Bars || kind == Boxes) && pivot.hasOneUnit() && std::ranges::any_of(rows, hasLongLabel);
    chooseRows(layout, pivot, rows, room);
    if (!layout.isHorizontal)
        chooseXValues(layout, pivot);
    chooseColumns(layout, pivot);
    return layout;
}

} // namespace benchlens
