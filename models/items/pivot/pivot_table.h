#pragma once

#include "analysis/pivot/pivot.h"
#include "items/details.h"

#include <QJsonObject>

namespace benchlens {

/// "BM_Sort: wall_time against size".
QString pivotTitle(const Pivot& pivot);

/// "612 µs", "2.05×" or "failed".
QString cellText(const Pivot& pivot, const PivotCell& cell);

/// Its samples and its failure, in words.
QString describeCell(const PivotCell& cell);

/// Its first rows are the pivot's. The geometric means follow, and with `showsGrowth` each panel's fitted growth.
Table pivotTable(const PivotPtr& pivot, bool showsGrowth, const ChartStyles::Texts& names, int mostColumns = INT_MAX);

/// What the marks in the table mean.
QStringList marksKey(const Pivot& pivot, const QString& bestMark);

/// The crossovers, as sentences.
QStringList crossoverTexts(const Pivot& pivot);

QJsonObject pivotJson(const Pivot& pivot, bool showsGrowth);

/// Who is best how often, and where the lead changes.
Details pivotOverview(const Pivot& pivot);
Details pivotRowDetails(const Pivot& pivot, const PivotRow& row);

} // namespace benchlens
