#include "analysis/pivot/placing.h"

#include "base/text.h"

#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

using Observed = std::vector<PivotObservation>;

Grouping splitBy(Grouping groups, const Coordinate& coordinate, const Observed& all)
{
    const auto keyOf = [&](size_t i) { return std::pair(groups.groupOf[i], coordinate.of(all[i])); };
    QHash<std::pair<int, int>, int> numbers;
    for (size_t i = 0; i < all.size(); ++i)
        numbers.insert(keyOf(i), 0);
    QList<std::pair<int, int>> keys = numbers.keys();
    std::ranges::sort(keys);
    groups.count = 0;
    for (const auto& key : std::as_const(keys))
        numbers[key] = groups.count++;
    for (size_t i = 0; i < all.size(); ++i)
        groups.groupOf[i] = numbers[keyOf(i)];
    groups.by.push_back(&coordinate);
    return groups;
}

Grouping groupedBy(const std::vector<const Coordinate*>& coordinates, const Observed& all)
{
    Grouping groups{.groupOf = std::vector<int>(all.size())};
    for (const Coordinate* coordinate : coordinates)
        groups = splitBy(std::move(groups), *coordinate, all);
    return groups;
}

bool variesWithin(const Grouping& groups, const Coordinate& coordinate, const Observed& all)
{
    constexpr int unseen = -2;
    std::vector<int> seen(groups.count, unseen);
    for (size_t i = 0; i < all.size(); ++i) {
        const int earlier = std::exchange(seen[groups.groupOf[i]], coordinate.of(all[i]));
        if (earlier != unseen && earlier != coordinate.of(all[i]))
            return true;
    }
    return false;
}

class Placer
{
public:
    Placer(Observations& observations, const PivotQuery& query, Pivot& described)
        : m_observations(observations)
        , m_all(observations.all)
        , m_query(query)
        , m_described(described)
    {
    }

    Placing place()
    {
        const PivotChoices& choices = m_query.choices;
        const std::vector<const Coordinate*> series = take(choices.series);
        const std::vector<const Coordinate*> panels = take(choices.panels);
        for (const Coordinate* pooled : take(choices.pooled)) {
            if (pooled->source == PivotObservation::OfMetric || pooled == m_observations.find(choices.per))
                throw PivotFault{Tr::tr("values of different %1 cannot be pooled").arg(pooled->key)};
            m_poolsNames |= pooled->source == PivotObservation::OfBenchmark;
            m_described.scope.append(Tr::tr("pooled over %1").arg(pooled->key));
        }
        m_made.x = choices.x.isEmpty() ? likeliestX() : take({choices.x}).front();
        m_taken.insert(m_made.x);
        dropThoseWithoutX();
        m_made.series = groupedBy(series, m_all);
        m_made.panels = groupedBy(panels, m_all);
        regroup();
        if (choices.series.isEmpty())
            chooseSeries();
        splitByTheRest();
        return std::move(m_made);
    }

private:
    std::vector<const Coordinate*> take(const QStringList& keys)
    {
        std::vector<const Coordinate*> found;
        for (const QString& key : keys) {
            if (key == "none" && key != m_query.choices.x)
                continue;
            found.push_back(&m_observations.get(key));
            if (m_taken.contains(found.back()))
                throw PivotFault{Tr::tr("%1 is placed twice; a dimension can have only one place").arg(key)};
            m_taken.insert(found.back());
        }
        return found;
    }

    /// Those of the keys that have no place yet. "*" stands for the parameters.
    std::vector<const Coordinate*> freeAmong(const QStringList& keys) const
    {
        std::vector<const Coordinate*> found;
        for (const QString& key : keys) {
            for (const Coordinate& each : m_observations.coordinates()) {
                if ((key == "*" ? each.isParameter : each.key == key) && !m_taken.contains(&each))
                    found.push_back(&each);
            }
        }
        return found;
    }

    /// The number that most benchmarks sweep, or a text that all do; or else the benchmarks themselves.
    const Coordinate* likeliestX() const
    {
        const std::vector<const Coordinate*> others =
            freeAmong({m_poolsNames ? "family" : "benchmark", "side", "family", "metric", "run"});
        const Coordinate* best = others.empty() ? &m_observations.get("benchmark") : others.front();
        const Grouping families = groupedBy({&m_observations.get("family")}, m_all);
        std::tuple<bool, bool, size_t, qsizetype> bestScore;
        for (const Coordinate* parameter : freeAmong({"*"})) {
            std::vector<QSet<int>> values(families.count);
            for (size_t i = 0; i < m_all.size(); ++i) {
                if (parameter->of(m_all[i]) >= 0)
                    values[families.groupOf[i]].insert(parameter->of(m_all[i]));
            }
            const auto swept = static_cast<size_t>(
                std::ranges::count_if(families.groupOf, [&](int family) { return values[family].size() > 1; }));
            const std::tuple score(!parameter->numbers.empty(), parameter->values.size() > 2, swept,
                                   parameter->values.size());
            if ((parameter->numbers.empty() ? swept : 2 * swept) >= m_all.size() && score > bestScore)
                std::tie(best, bestScore) = std::pair(parameter, score);
        }
        return best;
    }

    void dropThoseWithoutX()
    {
        const Coordinate& names = m_observations.get("benchmark");
        QStringList dropped;
        std::erase_if(m_all, [&](const PivotObservation& each) {
            if (m_made.x->of(each) < 0)
                dropped.append(names.values[names.of(each)]);
            return m_made.x->of(each) < 0;
        });
        if (m_all.empty())
            throw PivotFault{Tr::tr("none of these results has a value for %1").arg(m_made.x->key)};
        dropped.removeDuplicates();
        if (!dropped.isEmpty())
            m_described.notices.push_back(
                {.text = Tr::tr("Left out, for lack of a value for %1: %2.").arg(m_made.x->key, listed(dropped, 2))});
    }

    void regroup()
    {
        m_made.rows = splitBy(m_made.panels, *m_made.x, m_all);
        m_lines = m_made.panels;
        for (const Coordinate* each : m_made.series.by)
            m_lines = splitBy(std::move(m_lines), *each, m_all);
    }

    void chooseSeries()
    {
        constexpr int mostLines = 20;
        const QStringList order = m_query.wantsTwoParameters ? QStringList{"*", "side", "variant", "machine", "family"}
                                                             : QStringList{"side", "variant", "machine", "*", "family"};
        for (const Coordinate* each : freeAmong(order)) {
            if (!variesWithin(m_made.rows, *each, m_all))
                continue;
            // A parameter that some benchmarks lack would leave most of its lines empty.
            const bool isEverywhere =
                std::ranges::all_of(m_all, [&](const PivotObservation& one) { return each->of(one) >= 0; });
            Grouping series = groupedBy({each}, m_all);
            if (each->key == "side" || (isEverywhere && (series.count <= mostLines || m_query.wantsTwoParameters))) {
                m_made.series = std::move(series);
                m_taken.insert(each);
                return regroup();
            }
        }
    }

    /// One that follows from x, or from the series, needs no place of its own. But different metrics never share an
    /// axis unasked, nor different families a line along a parameter, even where they do not meet.
    bool needsPlace(const Coordinate& each) const
    {
        if (each.source == PivotObservation::OfMetric)
            return variesWithin(m_made.panels, each, m_all);
        if (each.key == "family" && m_made.x->isParameter)
            return variesWithin(m_lines, each, m_all);
        if (each.key == "benchmark")
            return !m_poolsNames && variesWithin(splitBy(m_lines, *m_made.x, m_all), each, m_all);
        return variesWithin(m_made.rows, each, m_all) && variesWithin(m_lines, each, m_all);
    }

    void splitByTheRest()
    {
        QStringList keys;
        for (const Coordinate* each : freeAmong(
                 {"metric", "unit", "family", "*", "side", "variant", "machine", "suite", "commit", "benchmark"})) {
            if (each->values.isEmpty() || !needsPlace(*each))
                continue;
            m_made.panels = splitBy(std::move(m_made.panels), *each, m_all);
            keys.append(each->key);
            regroup();
        }
        QStringList companions;
        for (const Coordinate* each : m_made.x->isParameter ? freeAmong({"*"}) : std::vector<const Coordinate*>()) {
            if (variesWithin(m_lines, *each, m_all))
                companions.append(each->key);
        }
        if (!companions.isEmpty()) {
            m_described.scope.append(Tr::tr("%1 varies with %2").arg(listed(companions), m_made.x->key));
            m_described.notices.push_back({.text = m_described.scope.back() + u'.'});
        }
        if (!keys.isEmpty())
            m_described.notices.push_back(
                {.text = Tr::tr("Also split by %1, which would otherwise be mixed.").arg(listed(keys, 6))});
    }

    Observations& m_observations;
    Observed& m_all;
    const PivotQuery& m_query;
    Pivot& m_described;
    Placing m_made;
    Grouping m_lines; ///< by panel and series
    QSet<const Coordinate*> m_taken;
    bool m_poolsNames = false;
};

} // namespace

Placing placeDimensions(Observations& observations, const PivotQuery& query, Pivot& described)
{
    return Placer(observations, query, described).place();
}

} // namespace benchlens
