#pragma once

#include "items/tone.h"
#include "query/chart_styles.h"
#include "results/units.h"

#include <QStringList>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace benchlens {

/// A tone, or if that is plain, a place in the palette.
struct Ink {
    Tone tone = Tone::Plain;
    int colour = 0;
    bool isFaint = false; ///< there only for comparison
    QString chosenColour; ///< the user's, in place of those
};

struct ChartAxis {
    enum class Scale : std::uint8_t { Value, Ratio, Date, Items };

    QString title;
    Unit unit;
    Scale scale = Scale::Value;
    bool isLog = false;
    std::vector<double> places;            ///< rising; the only places worth a label. Empty: any round number
    std::function<QString(int)> itemLabel; ///< for Scale::Items, whose places are whole numbers
    bool showsFactors = false;             ///< for Scale::Ratio: "2×" rather than "+100%"
    std::vector<int> notableItems;         ///< labelled in place of their neighbours
};

/// With a place for each label.
ChartAxis itemAxis(const QString& title, QStringList labels);

/// `key` is the row of a chart with rows, and otherwise the place along the bottom.
struct ChartPoint {
    double key = 0;
    double value = 0;
    double low = notANumber; ///< a whisker, a line's band, or a box's quartiles
    double high = notANumber;
    int tag = -1; ///< what a click on the point reports
};

struct ChartSeries {
    enum class Kind : std::uint8_t {
        Bars,
        Dots,
        Samples,
        Boxes,
        Line,   ///< a value of NaN breaks it
        Levels, ///< each two points are a stretch
        Marks,  ///< upright lines at keys, without values
        Band,   ///< shades from the lows to the highs
        Guide,  ///< a thin line that was not measured
        Rings,  ///< around places on lines
    };

    Kind kind = Kind::Dots;
    QString name; ///< empty: not in the legend
    Ink ink;
    std::vector<ChartPoint> points;
    QStringList texts;                       ///< for hovering, one for each point
    std::function<QString(size_t)> describe; ///< in place of those, for a long series
    double thickness = 0.6;                  ///< of bars and boxes, in rows
    int tag = -1;                            ///< if set, its points can be clicked
    QString remark;                          ///< after its name; for a guide without one, at its end

    void add(const ChartPoint& point, const QString& text)
    {
        points.push_back(point);
        texts.append(text);
    }

    bool hasTexts() const { return describe || !texts.isEmpty(); }
    QString textOf(size_t point) const { return describe ? describe(point) : texts.at(static_cast<qsizetype>(point)); }
};

struct ChartRow {
    QString label;
    QString remark; ///< stands at the right edge
};

/// A grid of colours, with the first row on top. A cell stands for a block of a larger grid.
struct HeatMap {
    struct Cell {
        double value = 0;
        qint64 row = 0; ///< where in the larger grid the value is
        qint64 column = 0;
    };

    QString title;
    bool includesZero = false; ///< in its scale of colours
    qint64 rowStep = 1;
    qint64 columnStep = 1;
    int rows = 0;
    int columns = 0;
    std::vector<Cell> cells;

    double width() const { return static_cast<double>(columnStep) * columns; }
    double height() const { return static_cast<double>(rowStep) * rows; }
    /// At a place on the axes; null outside.
    const Cell* cellAt(double column, double row) const;
};

/// Cells that show their values, with the first row on top. The chart's axes label them.
struct ValueGrid {
    int rows = 0;
    int columns = 0;
    std::vector<double> values; ///< row by row; NaN for none
    QStringList labels;         ///< likewise
    QStringList texts;          ///< likewise, for hovering
    Unit unit;
    double lowest = 0; ///< the ends of the scale of colours, which panels share
    double highest = 0;
    bool isRelative = false; ///< colours then diverge from 1
};

/// What to draw, without any widget. With `rows`, values run from left to right; without, upwards.
struct Chart {
    QString title;
    QString subtitle;
    QString emptyText; ///< says what is needed, where there is nothing to draw
    std::vector<ChartRow> rows;
    ChartAxis keyAxis;
    ChartAxis valueAxis;
    std::vector<ChartSeries> series;
    std::optional<HeatMap> map;
    double threshold = 0;    ///< shades this far around no change, on a ratio axis
    int highlightedRow = -1; ///< in the window only
    double rowHeight = 1;    ///< in lines of text
    std::optional<ValueGrid> grid;
    /// In place of series of its own. Each has a title, and those of one unit share their axes.
    std::vector<Chart> panels;
    bool sharesKeys = true;

    int heightInRows() const { return static_cast<int>(rowHeight * static_cast<double>(rows.size())); }
    bool isEmpty() const { return rows.empty() && series.empty() && !map && !grid && panels.empty(); }
    /// Its panels, or else itself.
    std::span<const Chart> panes() const { return panels.empty() ? std::span(this, 1) : std::span(panels); }
    std::span<Chart> panes() { return panels.empty() ? std::span(this, 1) : std::span(panels); }
    /// What the user's titles are kept by.
    QString identity() const { return QStringList{title, valueAxis.title, keyAxis.title}.join(u'\n'); }
    /// Whether a log scale can show every value.
    bool isAllPositive() const;
};

/// More sides than this cannot be told apart in one chart.
inline constexpr size_t mostSidesInChart = 20;

/// Makes the chart with at most that many rows or panels, since the room for them differs between window and file.
using ChartSource = std::function<Chart(int mostRows)>;

/// For a chart that is the same however much room there is.
ChartSource fixedChart(Chart chart);

/// The chart with no more rows than that many lines of text have room for.
Chart chartWithin(const ChartSource& source, int mostRows, int lines);

/// The same chart on a log or linear scale of values, where that is chosen and possible.
ChartSource withScale(ChartSource source, std::optional<bool> isLog);

/// The same chart in the user's words and colours. Its own title becomes part of the subtitle.
ChartSource withStyles(ChartSource source, ChartStyles styles);

/// The first series of each name, in all panels.
std::vector<const ChartSeries*> legendOf(const Chart& chart);

/// Whether the values are positive, and so far apart that a linear scale would hide the small ones.
bool needsLogScale(std::span<const double> values);

/// "The 25 largest changes of 2,000 rows"; empty if all are shown.
QString shareShown(const QString& text, size_t shown, size_t total);

/// "the first 16 of 50 sides"; likewise.
QString sidesShown(size_t shown, size_t total);

} // namespace benchlens
