#include "charts/plot.h"

#include "base/text.h"
#include "charts/fitted_text.h"
#include "charts/heat_map.h"
#include "charts/pane_axes.h"
#include "charts/series_marks.h"
#include "charts/value_grid.h"
#include "items/charts/extent.h"

#include <qcustomplot.h>

namespace benchlens {
namespace {

bool shareValues(const Chart& first, const Chart& second)
{
    return first.valueAxis.unit == second.valueAxis.unit;
}

void follow(QCPAxis* first, QCPAxis* second)
{
    const auto changed = qOverload<const QCPRange&>(&QCPAxis::rangeChanged);
    const auto set = qOverload<const QCPRange&>(&QCPAxis::setRange);
    QObject::connect(first, changed, second, set);
    QObject::connect(second, changed, first, set);
}

/// Between words, into at most three lines.
QString brokenIntoLines(const QString& text, double width, const QFont& font)
{
    constexpr qsizetype mostLines = 3;
    QStringList lines = {QString()};
    for (const QString& word : printable(elidedMiddle(text, 600)).split(u' ')) {
        if (!lines.back().isEmpty() && lines.size() < mostLines &&
            QFontMetrics(font).horizontalAdvance(lines.back() + word) > width)
            lines.append(QString());
        lines.back() += word + u' ';
    }
    for (QString& line : lines)
        line = fitted(line.trimmed(), width, font);
    return lines.join(u'\n');
}

class Drawing
{
public:
    Drawing(QCustomPlot& plot, const Chart& chart, const PlotStyle& style)
        : m_plot(plot)
        , m_chart(chart)
        , m_style(style)
        , m_theme(style.theme)
    {
    }

    std::vector<Pane> draw()
    {
        QCPAxisRect* first = clear();
        if (m_chart.panels.empty()) {
            m_plot.plotLayout()->addElement(0, 0, first);
            fill(setUpPane(*first, m_chart, {keyExtent(m_chart), valueExtent(m_chart)}, m_style));
        } else {
            addPanels(first);
        }
        if (m_chart.map)
            drawHeatMap(m_plot, *m_chart.map, m_theme);
        addLegend();
        if (m_style.hasHeading) {
            addHeading(m_chart.subtitle, 1, Tone::Muted);
            addHeading(m_chart.title, 1.35, Tone::Plain);
        }
        return m_panes;
    }

private:
    /// Gives the plot's own axes, which must never be deleted.
    QCPAxisRect* clear()
    {
        m_plot.clearPlottables();
        m_plot.clearItems();
        QCPAxisRect* first = m_plot.xAxis->axisRect();
        first->layout()->take(first);
        QCPLayoutGrid* layout = m_plot.plotLayout();
        layout->clear();
        layout->setRowSpacing(0);
        layout->setMargins(m_style.isForFile ? QMargins(10, 12, 10, 4) : QMargins());
        m_plot.setAutoAddPlottableToLegend(false);
        m_plot.setBackground(m_theme.ground());
        // Without this, a wide line through noisy points takes seconds to draw.
        m_plot.setPlottingHint(QCP::phFastPolylines);
        return first;
    }

    void fill(const Pane& pane)
    {
        m_panes.push_back(pane);
        if (const std::optional<ValueGrid>& grid = pane.chart->grid)
            drawValueGrid(pane, *grid, m_theme);
        for (const ChartSeries& series : pane.chart->series) {
            QCPAbstractPlottable* marks = drawSeries(pane, series, m_theme);
            const QString name = series.remark.isEmpty() ? series.name : series.name + u' ' + series.remark;
            // Panels share one legend, and guides one entry.
            const bool mayRepeat = !m_chart.panels.empty() || series.kind == ChartSeries::Kind::Guide;
            if (marks && !series.name.isEmpty() &&
                (!mayRepeat || std::ranges::count(m_named, name, &QCPAbstractPlottable::name) == 0)) {
                marks->setName(name);
                m_named.append(marks);
            }
        }
    }

    QCPAxisRect* newArea()
    {
        auto* area = new QCPAxisRect(&m_plot);
        area->setLayer("background");
        for (QCPAxis* axis : area->axes()) {
            axis->setLayer("axes");
            axis->grid()->setLayer("grid");
        }
        return area;
    }

    void addPanels(QCPAxisRect* first)
    {
        const std::vector<Chart>& panels = m_chart.panels;
        const auto count = static_cast<int>(panels.size());
        const int columns = panelColumnsFor(count, m_style.size);
        PlotStyle style = m_style;
        style.size = {m_style.size.width() / columns, (m_style.size.height() - 60) / ((count + columns - 1) / columns)};
        auto* grid = new QCPLayoutGrid;
        m_plot.plotLayout()->addElement(0, 0, grid);
        grid->setRowSpacing(0);
        QStringList titles;
        std::vector<PaneFrame> extents;
        for (const Chart& panel : panels) {
            titles.append(panel.title);
            extents.push_back({keyExtent(panel), valueExtent(panel)});
        }
        QFont bold = m_plot.font();
        bold.setBold(true);
        titles = fittedApart(titles, 0.8 * style.size.width(), m_plot.font());
        const auto newMargin = [&] {
            auto* group = new QCPMarginGroup(&m_plot);
            group->setParent(grid);
            return group;
        };
        std::vector<QCPMarginGroup*> leftMargins(columns);
        std::ranges::generate(leftMargins, newMargin);
        QCPMarginGroup* bottomMargin = nullptr;
        for (int place = 0; place < count; ++place) {
            const Chart& panel = panels[place];
            QCPAxisRect* area = place == 0 ? first : newArea();
            QCPTextElement* title = newText(titles[place], bold, Tone::Plain);
            title->setTextFlags(Qt::AlignCenter);
            title->setMargins({0, 4, 0, 0});
            grid->addElement(2 * (place / columns), place % columns, title);
            grid->addElement(2 * (place / columns) + 1, place % columns, area);
            bottomMargin = place % columns == 0 ? newMargin() : bottomMargin;
            area->setMarginGroup(QCP::msLeft, leftMargins[place % columns]);
            area->setMarginGroup(QCP::msBottom, bottomMargin);
            const bool repeatsTitle = place % columns > 0 && panel.valueAxis.title == panels[place - 1].valueAxis.title;
            PaneFrame frame = sharedFrame(place, extents);
            frame.hasBottomTitle = place + columns >= count;
            frame.hasLeftTitle = !repeatsTitle;
            fill(setUpPane(*area, panel, frame, style));
            if (place > 0 && m_chart.sharesKeys)
                follow(m_panes.front().keys, m_panes.back().keys);
            if (place > 0 && shareValues(panels.front(), panel))
                follow(m_panes.front().values, m_panes.back().values);
        }
    }

    PaneFrame sharedFrame(int place, const std::vector<PaneFrame>& extents) const
    {
        const auto widen = [](Interval& extent, const Interval& other) {
            extent = {std::min(extent.low, other.low), std::max(extent.high, other.high)};
        };
        std::optional<Interval> values;
        PaneFrame frame = extents[place];
        for (size_t other = 0; other < extents.size(); ++other) {
            const Chart& panel = m_chart.panels[other];
            widen(frame.keys, extents[m_chart.sharesKeys ? other : place].keys);
            // A panel of failures has no extent that a log scale could show.
            if (shareValues(m_chart.panels[place], panel) && (!panel.valueAxis.isLog || extents[other].values.low > 0))
                widen(values ? *values : values.emplace(extents[other].values), extents[other].values);
        }
        frame.values = values.value_or(frame.values);
        return frame;
    }

    void addLegend()
    {
        if (m_named.isEmpty())
            return;
        QStringList names;
        for (const QCPAbstractPlottable* marks : std::as_const(m_named))
            names.append(marks->name());
        names = fittedApart(names, 0.42 * m_style.size.width(), m_plot.font());
        const int iconWidth = m_named.size() > 5 ? 34 : 20; // for the dashes to show
        int widest = 0;
        int total = 0;
        for (QCPAbstractPlottable* marks : std::as_const(m_named)) {
            marks->setName(names.takeFirst());
            const int width = QFontMetrics(m_plot.font()).horizontalAdvance(marks->name()) + iconWidth + 20;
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
        legend->setIconSize(iconWidth, 14);
        legend->setRowSpacing(0);
        legend->setMargins({4, 0, 4, 4});
        // A legend of fifty lines would leave no room for the chart; hovering names the rest.
        const qsizetype most = qsizetype{m_style.isForFile ? 7 : m_style.size.height() > 300 ? 4 : 2} * legend->wrap();
        if (m_named.size() > most) {
            QCPGraph* rest = m_plot.addGraph();
            rest->setPen(Qt::NoPen);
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

    QCPTextElement* newText(const QString& text, const QFont& font, Tone tone)
    {
        auto* element = new QCPTextElement(&m_plot, text, font);
        element->setLayer("legend"); // above what an SVG clips
        element->setTextColor(m_theme.colourOf(tone));
        return element;
    }

    void addHeading(const QString& text, double size, Tone tone)
    {
        if (text.isEmpty())
            return;
        QFont font = m_plot.font();
        font.setPointSizeF(font.pointSizeF() * size);
        font.setBold(size > 1);
        const int room = m_style.size.width() - 40;
        const bool mayBreak = size == 1 || m_style.size.width() < 600;
        QCPTextElement* heading =
            newText(mayBreak ? brokenIntoLines(text, room, font) : fitted(text, room, font), font, tone);
        heading->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        heading->setMargins({6, 0, 6, 5});
        m_plot.plotLayout()->insertRow(0);
        m_plot.plotLayout()->addElement(0, 0, heading);
    }

    QCustomPlot& m_plot;
    const Chart& m_chart;
    const PlotStyle& m_style;
    Theme m_theme;
    std::vector<Pane> m_panes;
    QList<QCPAbstractPlottable*> m_named;
};

} // namespace

std::vector<Pane> drawChart(QCustomPlot& plot, const Chart& chart, const PlotStyle& style)
{
    return Drawing(plot, chart, style).draw();
}

int panelColumnsFor(int panelCount, QSize size)
{
    constexpr int narrowest = 250;
    const double shape = size.height() > 0 ? 0.8 * size.width() / size.height() : 1.2;
    const int most = std::clamp(static_cast<int>(std::ceil(std::sqrt(panelCount * shape) - 0.2)), 1,
                                std::clamp(size.width() / narrowest, 1, panelCount));
    const int rows = (panelCount + most - 1) / most;
    return (panelCount + rows - 1) / rows;
}

} // namespace benchlens
