#pragma once

#include "analysis/compare/comparison.h"
#include "base/name_pattern.h"

#include <QMap>

namespace benchlens {

/// Where the user puts the dimensions, by their keys, and which values are shown.
struct PivotChoices {
    QString x;          ///< empty: chosen from the data
    QStringList series; ///< empty: chosen from the data; "none" for one series
    QStringList panels;
    QMap<QString, QStringList> filters;    ///< the values to keep
    QStringList pooled;                    ///< their samples join
    QMap<QString, QString> parameterNames; ///< from the harness's name to the user's
    QString per;                           ///< a parameter or a counter to divide by
    bool isRate = false;
    QString relativeTo; ///< a series, or else a value of x

    friend bool operator==(const PivotChoices&, const PivotChoices&) = default;
};

struct PivotQuery {
    PivotChoices choices;
    MetricChoice metric;
    NamePattern names;
    MetricSettings settings;
    bool wantsTwoParameters = false; ///< for a grid, where the series are chosen from the data
};

/// Something that tells measurements apart: the side, the family, a parameter, a setting.
struct PivotDimension {
    QString key;
    QStringList values;          ///< in natural order
    std::vector<double> numbers; ///< one for each value, if all are numbers
    bool isParameter = false;
    QString harnessKey; ///< of a parameter, before the user named it

    /// "threads=4", where the value alone would say nothing.
    QString labelOf(int value) const { return numbers.empty() ? values[value] : key + u'=' + values[value]; }
};

struct PivotCell {
    int column = 0;
    Name benchmark;
    PooledMetric pool;                            ///< as it is shown; empty for a benchmark that only failed
    Interval interval = {notANumber, notANumber}; ///< of the median
    QString failure;
    bool isBest = false;    ///< of its row, or within noise of that
    bool mayBeBest = false; ///< far from the best, but too noisy to rule out

    bool hasValue() const { return std::isfinite(pool.value()); }
};

struct PivotRow {
    int panel = 0;
    int x = 0;                    ///< a place among that dimension's values
    std::vector<PivotCell> cells; ///< those that were measured, by column

    const PivotCell* find(int column) const;
};

struct PivotColumn {
    QString value; ///< "4"
    QString label; ///< "threads=4"
    int colour = 0;
};

struct PivotPanel {
    QString label;
    QString valueTitle; ///< "wall_time / size"
    Unit unit;
    Direction direction = Direction::Unknown;
    int firstRow = 0;
    int rowCount = 0;
};

/// A table with a column for each series, and a row for each value of x in each panel.
struct Pivot {
    QString fault;                          ///< why there is no table
    std::vector<PivotDimension> dimensions; ///< all that there are to choose from
    std::vector<Name> metrics;              ///< likewise

    PivotDimension x;
    QStringList seriesKeys;
    QStringList panelKeys;
    std::vector<PivotColumn> columns;
    std::vector<PivotPanel> panels;
    std::vector<PivotRow> rows;

    QString family;    ///< if there is only one
    QStringList scope; ///< the filters, and what is pooled
    bool isRelative = false;
    std::vector<Notice> notices;

    std::span<const PivotRow> rowsOf(const PivotPanel& panel) const;
    QString labelOf(const PivotRow& row) const;
    bool hasOneUnit() const;
    bool hasOneMetric() const;
};

using PivotPtr = std::shared_ptr<const Pivot>;

/// A dimension that has no place and still varies goes to the series or the panels, so that samples pool only where the
/// user says.
Pivot pivotOf(const std::vector<Side>& sides, const PivotQuery& query, const Cancellation& cancellation = {});

} // namespace benchlens
