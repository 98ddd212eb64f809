#include "charts/pane_axes.h"

#include "charts/fitted_text.h"
#include "items/charts/ticks.h"

#include <qcustomplot.h>

namespace benchlens {
namespace {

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

/// Two rows where that lets every item have its label.
std::vector<Tick> ticksInOneOrTwoRows(const ChartAxis& axis, const QCPRange& range, int room)
{
    std::vector<Tick> ticks = ticksFor(axis, range.lower, range.upper, room);
    std::vector<Tick> more =
        axis.scale == ChartAxis::Scale::Items ? ticksFor(axis, range.lower, range.upper, 2 * room) : ticks;
    constexpr size_t mostStaggered = 24;
    if (more.size() == ticks.size() || more.size() > mostStaggered ||
        static_cast<double>(more.size()) < std::floor(range.size()) - 1)
        return ticks;
    for (size_t place = 1; place < more.size(); place += 2)
        more[place].label.prepend(u'\n');
    return more;
}

class PaneAxes
{
public:
    PaneAxes(QCPAxisRect& area, const Chart& chart, const PaneFrame& frame, const PlotStyle& style)
        : m_plot(*area.parentPlot())
        , m_area(area)
        , m_chart(chart)
        , m_frame(frame)
        , m_style(style)
        , m_theme(style.theme)
        , m_keys(area.axis(chart.rows.empty() ? QCPAxis::atBottom : QCPAxis::atLeft))
        , m_values(area.axis(chart.rows.empty() ? QCPAxis::atLeft : QCPAxis::atBottom))
        , m_hasLines(std::ranges::count(chart.series, ChartSeries::Kind::Line, &ChartSeries::kind) > 0)
    {
    }

    Pane setUp()
    {
        m_area.setMinimumMargins({8, 6, 18, 6});
        setUpAxes();
        addBackdrop();
        return {&m_chart, m_keys, m_values};
    }

private:
    void setUpAxis(QCPAxis* axis, const ChartAxis& spec, const Interval& extent)
    {
        const bool isAcross = axis->orientation() == Qt::Horizontal;
        axis->setVisible(true);
        axis->setScaleType(spec.isLog ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis->setRange(extent.low, extent.high);
        axis->setRangeReversed(false);
        const bool hasTitle = isAcross ? m_frame.hasBottomTitle : m_frame.hasLeftTitle;
        axis->setLabel(fitted(hasTitle ? spec.title : QString(),
                              0.9 * (isAcross ? m_style.size.width() : m_style.size.height()), m_plot.font()));
        axis->setLabelFont(m_plot.font());
        axis->setTickLabelFont(m_plot.font());
        axis->setLabelColor(m_theme.colourOf(Tone::Muted));
        axis->setTickLabelColor(m_theme.colourOf(Tone::Plain));
        axis->setNumberFormat("f"); // the default would set the "1e5" in a name as a power
        axis->setBasePen(QPen(m_theme.grid()));
        axis->setTickPen(Qt::NoPen);
        axis->grid()->setVisible(spec.scale != ChartAxis::Scale::Items || m_hasLines);
        axis->grid()->setPen(QPen(m_theme.grid()));
        axis->grid()->setZeroLinePen(Qt::NoPen);
        // The axis' own length is known only after the layout, which needs the ticks first.
        const int count = isAcross ? (m_style.size.width() - m_rowTextWidth - 50) / 75 : m_style.size.height() / 60;
        const int room = !isAcross && m_chart.grid ? 2 * count : count; // a label is one line high
        axis->setTicker(QSharedPointer<Ticker>::create([spec, isAcross,
                                                        room = std::max(3, room)](const QCPRange& range) {
            return isAcross ? ticksInOneOrTwoRows(spec, range, room) : ticksFor(spec, range.lower, range.upper, room);
        }));
    }

    void setUpRowAxis(QCPAxis* axis, QString ChartRow::* text, double widthShare)
    {
        setUpAxis(axis, {.title = axis == m_keys ? m_chart.keyAxis.title : QString()}, m_frame.keys);
        axis->setRangeReversed(true);
        axis->grid()->setVisible(false);
        std::vector<Tick> ticks;
        ticks.reserve(m_chart.rows.size());
        QStringList labels;
        for (const ChartRow& row : m_chart.rows)
            labels.append(row.*text);
        const double room = widthShare * m_style.size.width();
        for (const QString& label : fittedApart(labels, room, m_plot.font()))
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
            setUpAxis(m_keys, m_chart.keyAxis, m_frame.keys);
            setUpAxis(m_area.axis(QCPAxis::atRight), {}, {0, 1});
            m_area.axis(QCPAxis::atRight)->grid()->setVisible(false);
            m_area.axis(QCPAxis::atRight)->setVisible(false);
        } else {
            setUpRowAxis(m_keys, &ChartRow::label, 0.42);
            setUpRowAxis(m_area.axis(QCPAxis::atRight), &ChartRow::remark, 0.25);
            // Without bars, the eye needs a line to follow from the name.
            m_keys->grid()->setVisible(m_chart.valueAxis.isLog && m_chart.valueAxis.scale == ChartAxis::Scale::Value);
        }
        setUpAxis(m_values, m_chart.valueAxis, m_frame.values);
        m_values->setRangeReversed(m_chart.map || m_chart.grid);
    }

    /// A stripe across the plot, between two places on one axis.
    void addStripe(const QCPAxis* axis, double from, double to, const QColor& colour)
    {
        auto* stripe = new QCPItemRect(&m_plot);
        moveToPane(*stripe, m_area);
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
        if (const int row = m_chart.highlightedRow; row >= 0 && !m_style.isForFile)
            addStripe(m_keys, row - 0.5, row + 0.5, translucent(m_theme.palette().highlight().color(), 0.7F));
        if (m_chart.valueAxis.scale == ChartAxis::Scale::Ratio) {
            auto* unchanged = new QCPItemStraightLine(&m_plot);
            moveToPane(*unchanged, m_area);
            unchanged->setPen(QPen(m_theme.colourOf(Tone::Muted)));
            unchanged->point1->setCoords(m_chart.rows.empty() ? QPointF(1, 1) : QPointF(1, 0));
            unchanged->point2->setCoords(m_chart.rows.empty() ? QPointF(2, 1) : QPointF(1, 1));
        }
    }

    QCustomPlot& m_plot;
    QCPAxisRect& m_area;
    const Chart& m_chart;
    const PaneFrame& m_frame;
    const PlotStyle& m_style;
    Theme m_theme;
    QCPAxis* m_keys;
    QCPAxis* m_values;
    bool m_hasLines;
    int m_rowTextWidth = 0;
};

} // namespace

void moveToPane(QCPAbstractItem& item, QCPAxisRect& area)
{
    item.setClipAxisRect(&area);
    for (QCPItemPosition* position : item.positions()) {
        position->setAxisRect(&area);
        position->setAxes(area.axis(QCPAxis::atBottom), area.axis(QCPAxis::atLeft));
    }
}

Pane setUpPane(QCPAxisRect& area, const Chart& chart, const PaneFrame& frame, const PlotStyle& style)
{
    return PaneAxes(area, chart, frame, style).setUp();
}

} // namespace benchlens
