#include "charts/plot.h"

#include "base/text.h"
#include "charts/heat_map.h"
#include "items/charts/extent.h"
#include "items/charts/ticks.h"
#include "items/short_names.h"

#include <qcustomplot.h>

namespace benchlens {
namespace {

using Kind = ChartSeries::Kind;

class Ticker : public QCPAxisTicker
{
public:
    explicit Ticker(std::function<std::vector<Tick>(const QCPRange&)> ticks)
        : m_ticks(std::move(ticks))
    {
    }

    void generate(const QCPRange& range, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/,
                  QVector<double>& places, QVector<double>* subTicks, QVector<QString>* labels) override
    {
        places.clear();
        QStringList texts;
        for (const Tick& tick : m_ticks(range)) {
            places.append(tick.place);
            texts.append(tick.label);
        }
        if (subTicks)
            subTicks->clear();
        if (labels)
            *labels = texts;
    }

private:
    std::function<std::vector<Tick>(const QCPRange&)> m_ticks;
};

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

class Drawing
{
public:
    Drawing(QCustomPlot& plot, const Chart& chart, const PlotStyle& style)
        : m_plot(plot)
        , m_chart(chart)
        , m_style(style)
        , m_theme(style.theme)
        , m_keys(keyAxisOf(plot, chart))
        , m_values(valueAxisOf(plot, chart))
    {
    }

    void draw()
    {
        clear();
        setUpAxes();
        addBackdrop();
        for (const ChartSeries& series : m_chart.series)
            addSeries(series);
        if (m_chart.map)
            drawHeatMap(m_plot, *m_chart.map, m_theme);
        addLegend();
        if (m_style.hasHeading) {
            addHeading(m_chart.subtitle, 1, Tone::Muted);
            addHeading(m_chart.title, 1.35, Tone::Plain);
        }
    }

private:
    QString fitted(const QString& text, double width, const QFont& font) const
    {
        return QFontMetrics(font).elidedText(printable(elidedMiddle(text, 300)), Qt::ElideMiddle,
                                             static_cast<int>(width));
    }

    QStringList fittedApart(const QStringList& labels, double width) const
    {
        const QFontMetrics metrics(m_plot.font());
        const auto fits = [&](const QString& label) { return metrics.horizontalAdvance(label) <= width; };
        const ShortNames names(labels);
        QStringList shortened;
        for (const QString& label : labels)
            shortened.append(fitted(names.of(label, fits), width, m_plot.font()));
        return shortened;
    }

    void clear()
    {
        m_plot.clearPlottables();
        m_plot.clearItems();
        QCPLayoutGrid* layout = m_plot.plotLayout();
        for (int i = 0; i < layout->elementCount(); ++i) {
            if (layout->elementAt(i) && layout->elementAt(i) != m_plot.axisRect())
                layout->removeAt(i);
        }
        layout->simplify();
        layout->setRowSpacing(0);
        layout->setMargins(m_style.hasHeading ? QMargins(10, 12, 10, 4) : QMargins());
        m_plot.axisRect()->setMinimumMargins({8, 6, 18, 6});
        m_plot.setAutoAddPlottableToLegend(false);
        m_plot.setBackground(m_theme.ground());
        // Without this, a wide line through noisy points takes seconds to draw.
        m_plot.setPlottingHint(QCP::phFastPolylines);
    }

    void setUpAxis(QCPAxis* axis, const ChartAxis& spec, const Interval& extent)
    {
        const bool isAcross = axis->orientation() == Qt::Horizontal;
        axis->setVisible(true);
        axis->setScaleType(spec.isLog ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis->setRange(extent.low, extent.high);
        axis->setRangeReversed(false);
        axis->setLabel(
            fitted(spec.title, 0.9 * (isAcross ? m_style.size.width() : m_style.size.height()), m_plot.font()));
        axis->setLabelFont(m_plot.font());
        axis->setTickLabelFont(m_plot.font());
        axis->setLabelColor(m_theme.colourOf(Tone::Muted));
        axis->setTickLabelColor(m_theme.colourOf(Tone::Plain));
        axis->setNumberFormat("f"); // the default would set the "1e5" in a name as a power
        axis->setBasePen(QPen(m_theme.grid()));
        axis->setTickPen(Qt::NoPen);
        axis->grid()->setVisible(true);
        axis->grid()->setPen(QPen(m_theme.grid()));
        axis->grid()->setZeroLinePen(Qt::NoPen);
        // The axis' own length is known only after the layout, which needs the ticks first.
        const int count = isAcross ? (m_style.size.width() - m_rowTextWidth - 50) / 75 : m_style.size.height() / 60;
        axis->setTicker(QSharedPointer<Ticker>::create([spec, count](const QCPRange& range) {
            return ticksFor(spec, range.lower, range.upper, std::max(3, count));
        }));
    }

    void setUpRowAxis(QCPAxis* axis, QString ChartRow::* text, double widthShare)
    {
        setUpAxis(axis, {}, keyExtent(m_chart));
        axis->setRangeReversed(true);
        axis->grid()->setVisible(false);
        std::vector<Tick> ticks;
        ticks.reserve(m_chart.rows.size());
        QStringList labels;
        for (const ChartRow& row : m_chart.rows)
            labels.append(row.*text);
        const double room = widthShare * m_style.size.width();
        for (const QString& label : fittedApart(labels, room))
            ticks.push_back({static_cast<double>(ticks.size()), label});
        int widest = 0;
        for (const Tick& tick : ticks)
            widest = std::max(widest, QFontMetrics(m_plot.font()).horizontalAdvance(tick.label));
        m_rowTextWidth += widest;
        axis->setTicker(QSharedPointer<Ticker>::create([ticks](const QCPRange&) { return ticks; }));
    }

    void setUpAxes()
    {
        if (m_chart.rows.empty()) {
            setUpAxis(m_keys, m_chart.keyAxis, keyExtent(m_chart));
            setUpAxis(m_plot.yAxis2, {}, {0, 1});
            m_plot.yAxis2->grid()->setVisible(false);
            m_plot.yAxis2->setVisible(false);
        } else {
            setUpRowAxis(m_keys, &ChartRow::label, 0.42);
            setUpRowAxis(m_plot.yAxis2, &ChartRow::remark, 0.25);
            // Without bars, the eye needs a line to follow from the name.
            m_keys->grid()->setVisible(m_chart.valueAxis.isLog && m_chart.valueAxis.scale == ChartAxis::Scale::Value);
        }
        setUpAxis(m_values, m_chart.valueAxis, valueExtent(m_chart));
        m_values->setRangeReversed(m_chart.map.has_value());
    }

    /// A stripe across the plot, between two places on one axis.
    void addStripe(const QCPAxis* axis, double from, double to, const QColor& colour)
    {
        auto* stripe = new QCPItemRect(&m_plot);
        stripe->setLayer("grid");
        stripe->setPen(Qt::NoPen);
        stripe->setBrush(colour);
        const bool isUpright = axis->orientation() == Qt::Horizontal;
        for (QCPItemPosition* corner : {stripe->topLeft, stripe->bottomRight})
            (corner->*(isUpright ? &QCPItemPosition::setTypeY : &QCPItemPosition::setTypeX))(
                QCPItemPosition::ptAxisRectRatio);
        stripe->topLeft->setCoords(isUpright ? QPointF(from, 0) : QPointF(0, from));
        stripe->bottomRight->setCoords(isUpright ? QPointF(to, 1) : QPointF(1, to));
    }

    void addBackdrop()
    {
        if (m_chart.threshold > 0)
            addStripe(m_values, 1 / (1 + m_chart.threshold), 1 + m_chart.threshold,
                      translucent(m_theme.colourOf(Tone::Muted), 0.13F));
        for (int row = 1; m_chart.rowHeight > 1 && row < std::ssize(m_chart.rows); row += 2)
            addStripe(m_keys, row - 0.5, row + 0.5, translucent(m_theme.grid(), 0.35F));
        if (const int row = m_chart.highlightedRow; row >= 0 && !m_style.hasHeading)
            addStripe(m_keys, row - 0.5, row + 0.5, translucent(m_theme.palette().highlight().color(), 0.7F));
        if (m_chart.valueAxis.scale == ChartAxis::Scale::Ratio) {
            auto* unchanged = new QCPItemStraightLine(&m_plot);
            unchanged->setPen(QPen(m_theme.colourOf(Tone::Muted)));
            unchanged->point1->setCoords(m_chart.rows.empty() ? QPointF(1, 1) : QPointF(1, 0));
            unchanged->point2->setCoords(m_chart.rows.empty() ? QPointF(2, 1) : QPointF(1, 1));
        }
    }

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
            !m_chart.rows.empty()) // a log axis has no zero for a bar to start from
            return addDots(series, translucent(colour, 0), translucent(colour, 0.55F), 13);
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
        whiskers->setWhiskerWidth(7);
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
        band->setBrush(translucent(colour, 0.18F));
        return band;
    }

    QCPAbstractPlottable* addLine(const ChartSeries& series, const QColor& colour)
    {
        if (series.ink.isFaint) {
            QCPGraph* faint = addGraph(series, &ChartPoint::value);
            faint->setPen(QPen(translucent(colour, 0.3F), 1));
            faint->setLayer("grid"); // below the others
            addDots(lonePointsOf(series), translucent(colour, 0), translucent(colour, 0.3F), 3);
            return faint;
        }
        if (std::ranges::any_of(series.points, [](const ChartPoint& point) { return point.high > point.low; }))
            addBand(series, colour);
        QCPGraph* line = addGraph(series, &ChartPoint::value);
        const bool isSparse = series.points.size() <= 120;
        if (!isSparse)
            addDots(lonePointsOf(series), colour, colour, 3);
        line->setPen(QPen(colour, series.points.size() <= 30 ? 1.6 : isSparse ? 1.2 : 1));
        // Shapes tell the lines apart where colours cannot.
        constexpr std::array shapes = {QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                       QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond};
        if (isSparse)
            line->setScatterStyle(QCPScatterStyle(shapes.at(series.ink.colour % shapes.size()), colour, colour,
                                                  series.points.size() <= 30 ? 5 : 3));
        return line;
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
        QCPGraph* marks = m_plot.addGraph(m_keys, m_plot.yAxis2);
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
        case Kind::Dots:
            break;
        }
        return addDots(series, colour, colour, 8);
    }

    void addSeries(const ChartSeries& series)
    {
        QCPAbstractPlottable* marks = addMarks(series, m_theme.colourOf(series.ink));
        if (series.kind == Kind::Bars)
            addWhiskers(series);
        if (marks && !series.name.isEmpty()) {
            marks->setName(series.name);
            m_named.append(marks);
        }
    }

    void addLegend()
    {
        if (m_named.isEmpty())
            return;
        QStringList names;
        for (const QCPAbstractPlottable* marks : std::as_const(m_named))
            names.append(marks->name());
        names = fittedApart(names, 0.42 * m_style.size.width());
        int widest = 0;
        int total = 0;
        for (QCPAbstractPlottable* marks : std::as_const(m_named)) {
            marks->setName(names.takeFirst());
            const int width = QFontMetrics(m_plot.font()).horizontalAdvance(marks->name()) + 40;
            widest = std::max(widest, width);
            total += width;
        }
        auto* row = new QCPLayoutInset;
        m_plot.plotLayout()->addElement(1, 0, row);
        auto* legend = new QCPLegend;
        row->addElement(legend, Qt::AlignCenter);
        legend->setLayer("legend");
        legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
        const int room = m_style.size.width() - 20;
        legend->setWrap(total <= room ? static_cast<int>(m_named.size()) : std::max(1, room / widest));
        legend->setFont(m_plot.font());
        legend->setTextColor(m_theme.colourOf(Tone::Plain));
        legend->setBorderPen(Qt::NoPen);
        legend->setBrush(Qt::NoBrush);
        legend->setIconSize(20, 14);
        legend->setRowSpacing(0);
        legend->setMargins({4, 0, 4, 4});
        // A legend of fifty lines would leave no room for the chart; hovering names the rest.
        const qsizetype most = qsizetype{m_style.hasHeading ? 6 : 2} * legend->wrap();
        if (m_named.size() > most) {
            QCPGraph* rest = addGraph({}, &ChartPoint::value);
            rest->setName(Tr::tr("and %1 more").arg(m_named.size() - most + 1));
            m_named[most - 1] = rest;
        }
        for (QCPAbstractPlottable* marks : m_named.first(std::min(most, m_named.size()))) {
            marks->addToLegend(legend);
            legend->itemWithPlottable(marks)->setMargins({0, 0, 0, 2}); // or underscores are cut off
        }
        row->setMinimumSize(0, legend->minimumOuterSizeHint().height());
        m_plot.plotLayout()->setRowStretchFactor(1, 0.001);
    }

    void addHeading(const QString& text, double size, Tone tone)
    {
        if (text.isEmpty())
            return;
        QFont font = m_plot.font();
        font.setPointSizeF(font.pointSizeF() * size);
        font.setBold(size > 1);
        auto* heading = new QCPTextElement(&m_plot, fitted(text, m_style.size.width() - 40, font), font);
        heading->setLayer("legend"); // above what an SVG clips
        heading->setTextColor(m_theme.colourOf(tone));
        heading->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        heading->setMargins({6, 0, 6, 5});
        m_plot.plotLayout()->insertRow(0);
        m_plot.plotLayout()->addElement(0, 0, heading);
    }

    QCustomPlot& m_plot;
    const Chart& m_chart;
    const PlotStyle& m_style;
    Theme m_theme;
    QCPAxis* m_keys;
    QCPAxis* m_values;
    QList<QCPAbstractPlottable*> m_named;
    int m_rowTextWidth = 0;
};

} // namespace

void drawChart(QCustomPlot& plot, const Chart& chart, const PlotStyle& style)
{
    Drawing(plot, chart, style).draw();
}

QCPAxis* keyAxisOf(const QCustomPlot& plot, const Chart& chart)
{
    return chart.rows.empty() ? plot.xAxis : plot.yAxis;
}

QCPAxis* valueAxisOf(const QCustomPlot& plot, const Chart& chart)
{
    return chart.rows.empty() ? plot.yAxis : plot.xAxis;
}

} // namespace benchlens
