#include "analysis/pivot/pivot.h"

#include "analysis/pivot/cell_values.h"
#include "analysis/pivot/placing.h"
#include "base/text.h"

#include <QSet>

#include <algorithm>
#include <numeric>

namespace benchlens {
namespace {

QStringList keysOf(const Grouping& groups)
{
    QStringList keys;
    for (const Coordinate* each : groups.by)
        keys.append(each->key);
    return keys;
}

QString textAlong(const Grouping& groups, const PivotObservation& observation, bool withKeys)
{
    QStringList texts;
    for (const Coordinate* each : groups.by) {
        if (const int value = each->of(observation); value >= 0)
            texts.append(withKeys ? each->labelOf(value) : each->values[value]);
    }
    return texts.isEmpty() && !groups.by.empty() ? Tr::tr("no %1").arg(groups.by.front()->key) : texts.join(" · ");
}

class Tabulation
{
public:
    Tabulation(const std::vector<Side>& sides, const PivotQuery& query, Pivot& pivot)
        : m_query(query)
        , m_pivot(pivot)
        , m_observations(sides, query, pivot)
        , m_placing(placeDimensions(m_observations, query, pivot))
        , m_all(m_observations.all)
        , m_per(m_observations.find(query.choices.per))
    {
        pivot.x = static_cast<const PivotDimension&>(*m_placing.x);
        pivot.seriesKeys = keysOf(m_placing.series);
        pivot.panelKeys = keysOf(m_placing.panels);
        addColumns(sides);
    }

    void fill(const Cancellation& cancellation)
    {
        requireDivisor();
        const auto cellOf = [&](size_t i) { return std::pair(m_placing.rows.groupOf[i], m_placing.series.groupOf[i]); };
        std::vector<size_t> order(m_all.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, cellOf);
        m_pivot.rows.resize(m_placing.rows.count);
        m_pivot.panels.resize(m_placing.panels.count);
        for (auto first = order.begin(); first != order.end();) {
            const auto end = std::find_if(first, order.end(), [&](size_t i) { return cellOf(i) != cellOf(*first); });
            addCell({first, end});
            first = end;
        }
        // A panel of failures alone has no metric of its own.
        const auto measured =
            std::ranges::find_if(m_pivot.panels, [](const PivotPanel& panel) { return !panel.valueTitle.isEmpty(); });
        for (PivotPanel& panel : m_pivot.panels) {
            if (panel.valueTitle.isEmpty() && measured != m_pivot.panels.end())
                panel = {panel.label,         measured->valueTitle, measured->unit,
                         measured->direction, panel.firstRow,       panel.rowCount};
        }
        bool knowsNoise = true;
        // With the sides down the table, the smallest size would win every row.
        const bool hasRivals =
            m_pivot.x.key != "side" || m_placing.series.by.empty() || m_placing.series.by.front()->numbers.empty();
        for (PivotRow& row : hasRivals ? std::span(m_pivot.rows) : std::span<PivotRow>()) {
            cancellation.throwIfRequested();
            knowsNoise &= markBest(row, m_pivot.panels[row.panel].direction, m_query.settings);
        }
        if (!knowsNoise)
            remark(Tr::tr("One sample says nothing about noise, so values within %1 of the best count as ties there.")
                       .arg(percentText(m_query.settings.threshold)));
        if (m_query.choices.isRate)
            turnIntoRates(m_pivot, divisorName());
        if (!m_query.choices.relativeTo.isEmpty())
            relate(m_query.choices.relativeTo);
        describe();
    }

private:
    void remark(const QString& text) { m_pivot.notices.push_back({.text = text}); }
    QString divisorName() const { return m_per ? m_per->key : m_query.choices.per; }

    void addColumns(const std::vector<Side>& sides)
    {
        m_pivot.columns.resize(m_placing.series.count);
        m_firstOfColumn.resize(m_placing.series.count);
        for (size_t i = m_all.size(); i-- > 0;)
            m_firstOfColumn[m_placing.series.groupOf[i]] = &m_all[i];
        QSet<int> sideColours;
        for (const Side& side : sides)
            sideColours.insert(side.colour);
        const bool areSides = m_pivot.seriesKeys == QStringList{"side"} && sideColours.size() == std::ssize(sides);
        for (int column = 0; column < m_placing.series.count; ++column) {
            const PivotObservation& first = *m_firstOfColumn[column];
            m_pivot.columns[column] = {textAlong(m_placing.series, first, false),
                                       textAlong(m_placing.series, first, true),
                                       areSides ? sides[m_placing.series.by.front()->of(first)].colour : column};
        }
    }

    void requireDivisor() const
    {
        const QString& per = m_query.choices.per;
        if (!per.isEmpty() && !m_per && std::ranges::count(m_pivot.metrics, Name(per)) == 0)
            m_observations.get(per); // throws a fault that lists the dimensions
        if (m_per && m_per->numbers.empty())
            throw PivotFault{Tr::tr("the values of %1 are not all numbers, so nothing can be divided by it").arg(per)};
    }

    /// NaN where the benchmark lacks that parameter or counter.
    double divisorOf(const PivotObservation& observation) const
    {
        if (m_per)
            return m_per->of(observation) < 0 ? notANumber : m_per->numbers[m_per->of(observation)];
        const Measurements& measurements = m_observations.runOf(observation).measurements;
        const Metric* counter = measurements.find(*observation.benchmark, Name(m_query.choices.per));
        return counter ? measurements.value(*counter) : notANumber;
    }

    PivotCell pooledCell(std::span<const size_t> members)
    {
        PivotCell cell{m_placing.series.groupOf[members.front()], m_all[members.front()].benchmark->name};
        std::vector<double> divisors;
        for (const size_t member : members) {
            const PivotObservation& each = m_all[member];
            const Measurements& measurements = m_observations.runOf(each).measurements;
            if (cell.failure.isEmpty())
                cell.failure = measurements.detail(*each.benchmark).error;
            if (!each.metric)
                continue;
            if (cell.pool.isEmpty())
                cell.pool = {each.metric->name, measurements.meaning(*each.metric)};
            cell.pool.add(measurements, *each.metric);
            if (!m_query.choices.per.isEmpty())
                divisors.push_back(divisorOf(each));
        }
        cell.pool.finish();
        cell.pool.convertTo(baseUnitOf(cell.pool.unit()));
        if (cell.pool.outOfBounds && cell.failure.isEmpty())
            cell.failure = Tr::tr("out of bounds: %1").arg(cell.pool.bounds.describe(cell.pool.unit()));
        if (!divisors.empty()) {
            const double divisor = median(divisors);
            const bool isRate = cell.pool.unit() == Unit::perSecond();
            if (isRate && !m_query.choices.isRate)
                throw PivotFault{Tr::tr("%1 is a rate, which is not divided; ask for %2 per second instead")
                                     .arg(cell.pool.metric.text(), divisorName())};
            cell.pool.multiplyBy(divisor > 0 ? (isRate ? divisor : 1 / divisor) : notANumber);
            m_undividedCount += divisor > 0 ? 0 : 1;
        }
        cell.interval = medianInterval(cell.pool);
        m_mostRuns = std::max(m_mostRuns, cell.pool.runMedians.size());
        return cell;
    }

    void addCell(std::span<const size_t> members)
    {
        const PivotObservation& first = m_all[members.front()];
        const int rowNumber = m_placing.rows.groupOf[members.front()];
        PivotRow& row = m_pivot.rows[rowNumber];
        row.panel = m_placing.panels.groupOf[members.front()];
        row.x = m_placing.x->of(first);
        const PooledMetric& pool = row.cells.emplace_back(pooledCell(members)).pool;

        PivotPanel& panel = m_pivot.panels[row.panel];
        if (panel.rowCount == 0)
            panel = {.label = textAlong(m_placing.panels, first, true), .firstRow = rowNumber};
        panel.rowCount = rowNumber + 1 - panel.firstRow;
        if (pool.isEmpty())
            return;
        const bool hasOneMetric = m_pivot.x.key != "metric" && !m_pivot.seriesKeys.contains("metric");
        const Direction direction = m_query.settings.directionOf(pool.metric, pool.meaning);
        if (panel.valueTitle.isEmpty()) {
            panel.valueTitle = hasOneMetric ? pool.metric.text() : Tr::tr("value");
            panel.valueTitle += divisorName().isEmpty() ? QString() : " / " + divisorName();
            panel.unit = pool.unit();
            panel.direction = direction;
        } else if (panel.direction != direction) {
            panel.direction = Direction::Unknown;
        }
    }

    void relate(const QString& reference)
    {
        for (int column = 0; column < std::ssize(m_pivot.columns); ++column) {
            const PivotColumn& each = m_pivot.columns[column];
            const Coordinate* only = m_placing.series.by.size() == 1 ? m_placing.series.by.front() : nullptr;
            const int value = only ? only->of(*m_firstOfColumn[column]) : -1;
            if (each.value == reference || each.label == reference || (value >= 0 && only->isCalled(value, reference)))
                return makeRelative(m_pivot, column, -1, each.label);
        }
        for (int x = 0; x < m_pivot.x.values.size(); ++x) {
            if (m_placing.x->isCalled(x, reference) || m_pivot.x.labelOf(x) == reference)
                return makeRelative(m_pivot, -1, x, m_pivot.x.labelOf(x));
        }
        QStringList values;
        for (const PivotColumn& column : m_pivot.columns)
            values.append(column.value);
        values.removeAll(QString());
        throw PivotFault{Tr::tr("'%1' is no series and no value of %2; there are: %3")
                             .arg(reference, m_pivot.x.key, listed(values + m_pivot.x.values, 24))};
    }

    QStringList valuesAlong(const QString& key) const
    {
        const Coordinate& coordinate = m_observations.get(key);
        std::vector<bool> isPresent(coordinate.values.size() + 1);
        for (const PivotObservation& each : m_all)
            isPresent[coordinate.of(each) + 1] = true;
        QStringList values;
        for (int value = 0; value < coordinate.values.size(); ++value) {
            if (isPresent[value + 1])
                values.append(coordinate.values[value]);
        }
        return values;
    }

    void describe()
    {
        if (const QStringList families = valuesAlong("family"); families.size() == 1)
            m_pivot.family = families.front();
        const QStringList placed = m_pivot.seriesKeys + m_pivot.panelKeys << m_pivot.x.key;
        if (const QStringList machines = valuesAlong("machine"); machines.size() > 1 && !placed.contains("machine")) {
            m_pivot.scope.append(Tr::tr("the machines differ"));
            m_pivot.notices.push_back(
                {Notice::Kind::Warning,
                 Tr::tr("These results are from different machine classes: %1.").arg(listed(machines))});
        }
        if (m_mostRuns > 1 && m_query.choices.pooled.isEmpty())
            remark(Tr::tr("Each value is the median over up to %1 runs.").arg(m_mostRuns));
        if (m_pivot.isRelative && m_query.choices.per.isEmpty() && placed.contains("threads"))
            remark(Tr::tr("A speed-up over threads holds only if they share one piece of work. Where each does all of "
                          "it, as under Google Benchmark's Threads(), use a throughput."));
        if (m_undividedCount > 0)
            remark(Tr::tr("%1 empty, for lack of a positive %2.")
                       .arg(counted(m_undividedCount, Tr::tr("cell is"), Tr::tr("cells are")), divisorName()));
    }

    const PivotQuery& m_query;
    Pivot& m_pivot;
    Observations m_observations;
    Placing m_placing;
    const std::vector<PivotObservation>& m_all;
    const Coordinate* m_per;
    std::vector<const PivotObservation*> m_firstOfColumn;
    size_t m_mostRuns = 0;
    int m_undividedCount = 0;
};

} // namespace

const PivotCell* PivotRow::find(int column) const
{
    const auto found = std::ranges::lower_bound(cells, column, {}, &PivotCell::column);
    return found != cells.end() && found->column == column ? &*found : nullptr;
}

std::span<const PivotRow> Pivot::rowsOf(const PivotPanel& panel) const
{
    return std::span(rows).subspan(panel.firstRow, panel.rowCount);
}

QString Pivot::labelOf(const PivotRow& row) const
{
    return panels.size() > 1 ? panels[row.panel].label + " · " + x.values[row.x] : x.values[row.x];
}

bool Pivot::hasOneUnit() const
{
    return std::ranges::all_of(panels, [&](const PivotPanel& panel) { return panel.unit == panels.front().unit; });
}

bool Pivot::hasOneMetric() const
{
    return hasOneUnit() && std::ranges::all_of(panels, [&](const PivotPanel& panel) {
               return panel.valueTitle == panels.front().valueTitle;
           });
}

Pivot pivotOf(const std::vector<Side>& sides, const PivotQuery& query, const Cancellation& cancellation)
{
    Pivot pivot;
    try {
        if (sides.empty())
            throw PivotFault{Tr::tr("no benchmark results are open")};
        Tabulation(sides, query, pivot).fill(cancellation);
    } catch (const PivotFault& fault) {
        return {fault.text, std::move(pivot.dimensions), std::move(pivot.metrics)};
    }
    return pivot;
}

} // namespace benchlens
