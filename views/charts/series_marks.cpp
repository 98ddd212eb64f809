#include "charts/series_marks.h"

#include "charts/pane_axes.h"

#include <qcustomplot.h>

namespace benchlens {
namespace {

using Kind = ChartSeries::Kind;

/// Qt fills a stroke as one polygon, in a time that grows with the square of its crossings. QCustomPlot avoids that on
/// screen only, so a noisy line would take seconds in a PNG.
class Graph : public QCPGraph
{
public:
    using QCPGraph::QCPGraph;

protected:
    void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& points) const override
    {
        const qsizetype stride = painter->modes().testFlag(QCPPainter::pmVectorized) ? points.size() : 4;
        for (qsizetype start = 0; start + 1 < points.size(); start += stride)
            QCPGraph::drawLinePlot(painter, points.mid(start, stride + 1));
    }
};

QVector<double> valuesOf(const ChartSeries& series, const auto& read)
{
    QVector<double> values;
    for (const ChartPoint& point : series.points)
        values.append(std::invoke(read, point));
    return values;
}

/// A point between two gaps has no line to show it.
ChartSeries lonePointsOf(const ChartSeries& line)
{
    const auto isGap = [&](size_t place) {
        return place >= line.points.size() || std::isnan(line.points[place].value);
    };
    ChartSeries lone;
    for (size_t i = 0; i < line.points.size(); ++i) {
        if (!isGap(i) && isGap(i - 1) && isGap(i + 1))
            lone.points.push_back(line.points[i]);
    }
    return lone;
}

class SeriesMarks
{
public:
    SeriesMarks(const Pane& pane, const Theme& theme)
        : m_plot(*pane.keys->parentPlot())
        , m_chart(*pane.chart)
        , m_theme(theme)
        , m_keys(pane.keys)
        , m_values(pane.values)
    {
    }

    QCPAbstractPlottable* draw(const ChartSeries& series)
    {
        QCPAbstractPlottable* marks = addMarks(series, m_theme.colourOf(series.ink));
        if (series.kind == Kind::Bars)
            addWhiskers(series);
        return marks;
    }

private:
    QCPGraph* addGraph(const ChartSeries& series, const auto& valueOf)
    {
        QCPGraph* graph = new Graph(m_keys, m_values);
        graph->setData(valuesOf(series, &ChartPoint::key), valuesOf(series, valueOf));
        graph->setPen(Qt::NoPen);
        return graph;
    }

    QCPGraph* addDots(const ChartSeries& series, const QColor& edge, const QColor& fill, double size)
    {
        QCPGraph* graph = addGraph(series, &ChartPoint::value);
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setAdaptiveSampling(series.points.size() > 5000);
        graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, edge, fill, size));
        return graph;
    }

    QCPAbstractPlottable* addBars(const ChartSeries& series, const QColor& colour)
    {
        const bool isRatio = m_chart.valueAxis.scale == ChartAxis::Scale::Ratio;
        if (m_chart.valueAxis.isLog && !isRatio &&
            (!m_chart.rows.empty() ||
             m_chart.keyAxis.scale == ChartAxis::Scale::Items)) // a log axis has no zero for a bar to start from
            return addDots(series, translucent(colour, 0), translucent(colour, 0.55F), series.thickness < 0.2 ? 8 : 13);
        auto* bars = new QCPBars(m_keys, m_values);
        // QCustomPlot takes the length of a bar, not its end.
        const double base = isRatio ? 1 : m_chart.valueAxis.isLog ? m_values->range().lower : 0;
        bars->setBaseValue(base);
        bars->setData(valuesOf(series, &ChartPoint::key),
                      valuesOf(series, [&](const ChartPoint& point) { return point.value - base; }));
        bars->setWidth(series.thickness);
        bars->setPen(Qt::NoPen);
        bars->setBrush(translucent(colour, 0.75F));
        return bars;
    }

    void addWhiskers(const ChartSeries& series)
    {
        auto* whiskers = new QCPErrorBars(m_keys, m_values);
        QCPGraph* centres = addGraph(series, &ChartPoint::value);
        centres->setLineStyle(QCPGraph::lsNone);
        whiskers->setDataPlottable(centres);
        whiskers->setData(valuesOf(series, [](const ChartPoint& point) { return point.value - point.low; }),
                          valuesOf(series, [](const ChartPoint& point) { return point.high - point.value; }));
        whiskers->setPen(QPen(m_theme.colourOf(Tone::Plain), 1.2));
        whiskers->setSymbolGap(0);
        whiskers->setWhiskerWidth(series.thickness < 0.2 ? 3 : 7);
    }

    QCPAbstractPlottable* addBoxes(const ChartSeries& series, const QColor& colour)
    {
        auto* boxes = new QCPStatisticalBox(m_keys, m_values);
        for (const ChartPoint& point : series.points)
            boxes->addData(point.key, point.low, point.low, point.value, point.high, point.high);
        boxes->setWidth(series.thickness);
        boxes->setPen(QPen(colour));
        boxes->setBrush(translucent(colour, 0.25F));
        boxes->setMedianPen(QPen(colour, 2.5, Qt::SolidLine, Qt::FlatCap));
        boxes->setWhiskerPen(Qt::NoPen);
        boxes->setWhiskerBarPen(Qt::NoPen);
        return boxes;
    }

    QCPGraph* addBand(const ChartSeries& series, const QColor& colour)
    {
        QCPGraph* band = addGraph(series, &ChartPoint::high);
        band->setChannelFillGraph(addGraph(series, &ChartPoint::low));
        band->setBrush(translucent(colour, m_theme.isDark ? 0.3F : 0.18F));
        return band;
    }

    QCPAbstractPlottable* addLine(const ChartSeries& series, const QColor& colour)
    {
        if (series.ink.isFaint) {
            QCPGraph* faint = addGraph(series, &ChartPoint::value);
            faint->setPen(QPen(translucent(colour, m_theme.isDark ? 0.35F : 0.5F), 1));
            faint->setLayer("grid"); // below the others
            addDots(lonePointsOf(series), translucent(colour, 0), translucent(colour, 0.5F), 3);
            return faint;
        }
        if (std::ranges::any_of(series.points, [](const ChartPoint& point) { return point.high > point.low; }))
            addBand(series, colour);
        QCPGraph* line = addGraph(series, &ChartPoint::value);
        const bool isSparse = series.points.size() <= 120;
        if (!isSparse)
            addDots(lonePointsOf(series), colour, colour, 3);
        // Five shapes and four dashes tell twenty lines apart where colours cannot.
        constexpr std::array shapes = {QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                       QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                       QCPScatterStyle::ssTriangleInverted};
        constexpr std::array dashes = {Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
        const size_t look = series.ink.colour;
        const bool isShort = series.points.size() <= 30;
        line->setPen(QPen(colour,
                          isShort    ? 1.6
                          : isSparse ? 1.2
                                     : 1,
                          isSparse ? dashes.at(look / shapes.size() % dashes.size()) : Qt::SolidLine));
        if (isSparse)
            line->setScatterStyle(QCPScatterStyle(shapes.at(look % shapes.size()), colour, colour, isShort ? 6 : 3));
        return line;
    }

    QCPAbstractPlottable* addGuide(const ChartSeries& series, const QColor& colour)
    {
        QCPGraph* guide = addGraph(series, &ChartPoint::value);
        guide->setPen(QPen(translucent(colour, 0.7F), 1, Qt::DashLine));
        if (!series.remark.isEmpty() && !series.points.empty()) {
            auto* end = new QCPItemTracer(&m_plot);
            moveToPane(*end, *m_keys->axisRect());
            end->setStyle(QCPItemTracer::tsNone);
            end->position->setCoords(series.points.back().key, series.points.back().value);
            auto* label = new QCPItemText(&m_plot);
            moveToPane(*label, *m_keys->axisRect());
            label->position->setParentAnchor(end->position);
            label->position->setCoords(-10, 0);
            label->setPositionAlignment(Qt::AlignRight | Qt::AlignVCenter);
            label->setLayer("axes"); // above the lines, which would strike it through
            label->setBrush(translucent(m_theme.ground(), 0.9F));
            label->setText(series.remark);
            label->setFont(m_plot.font());
            label->setColor(colour);
        }
        return guide;
    }

    void addLevels(const ChartSeries& series, const QColor& colour)
    {
        // One graph with gaps, since each new graph costs as much as all that are there already.
        ChartSeries stretches;
        for (size_t i = 0; i + 1 < series.points.size(); i += 2)
            stretches.points.insert(stretches.points.end(),
                                    {series.points[i], series.points[i + 1], {series.points[i + 1].key, notANumber}});
        QCPGraph* levels = new Graph(m_keys, m_values);
        const bool isSorted = std::ranges::is_sorted(stretches.points, {}, &ChartPoint::key);
        levels->setData(valuesOf(stretches, &ChartPoint::key), valuesOf(stretches, &ChartPoint::value), isSorted);
        levels->setAdaptiveSampling(false); // which would close the gaps
        levels->setPen(QPen(m_theme.isDark ? colour.lighter(150) : colour.darker(170), 1.5));
    }

    /// On the hidden right axis, which runs from 0 to 1 whatever the zoom.
    QCPAbstractPlottable* addUprights(const ChartSeries& series, const QColor& colour)
    {
        QCPGraph* marks = m_plot.addGraph(m_keys, m_keys->axisRect()->axis(QCPAxis::atRight));
        const Tone tone = series.ink.tone;
        const double height = tone == Tone::Bad ? 0.04 : tone == Tone::Notable ? 0.91 : 0.97;
        marks->setData(valuesOf(series, &ChartPoint::key), QVector<double>(std::ssize(series.points), height));
        marks->setLineStyle(series.points.size() > 40 ? QCPGraph::lsNone : QCPGraph::lsImpulse);
        marks->setPen(QPen(translucent(colour, 0.6F), 1, tone == Tone::Plain ? Qt::SolidLine : Qt::DashLine));
        const auto shape = tone == Tone::Bad       ? QCPScatterStyle::ssCross
                           : tone == Tone::Notable ? QCPScatterStyle::ssDiamond
                           : tone == Tone::Plain   ? QCPScatterStyle::ssSquare
                                                   : QCPScatterStyle::ssTriangleInverted;
        marks->setScatterStyle(QCPScatterStyle(shape, QPen(colour, 1.5), colour, 7));
        marks->setLayer("grid");
        return marks;
    }

    QCPAbstractPlottable* addMarks(const ChartSeries& series, const QColor& colour)
    {
        switch (series.kind) {
        case Kind::Bars:
            return addBars(series, colour);
        case Kind::Samples:
            return addDots(series, m_theme.isDark ? colour.lighter(150) : colour.darker(160),
                           translucent(m_theme.ground(), 0.6F), 4.5);
        case Kind::Boxes:
            return addBoxes(series, colour);
        case Kind::Line:
            return addLine(series, colour);
        case Kind::Band:
            return addBand(series, colour);
        case Kind::Levels:
            addLevels(series, colour);
            return nullptr;
        case Kind::Marks:
            return addUprights(series, colour);
        case Kind::Guide:
            return addGuide(series, colour);
        case Kind::Rings:
            return addDots(series, colour, Qt::transparent, 12);
        case Kind::Dots:
            break;
        }
        return addDots(series, colour, colour, 8);
    }

    QCustomPlot& m_plot;
    const Chart& m_chart;
    Theme m_theme;
    QCPAxis* m_keys;
    QCPAxis* m_values;
};

} // namespace

QCPAbstractPlottable* drawSeries(const Pane& pane, const ChartSeries& series, const Theme& theme)
{
    return SeriesMarks(pane, theme).draw(series);
}

} // namespace benchlens
