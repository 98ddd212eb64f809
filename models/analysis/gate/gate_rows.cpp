#include "analysis/gate/gate_rows.h"

#include "base/text.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

bool hasPointAt(const Series& series, int commit)
{
    return std::ranges::binary_search(series.points, commit, {}, &HistoryPoint::commit);
}

class RowGatherer
{
public:
    explicit RowGatherer(const GateCase& given)
        : m_given(given)
        , m_history(*given.history)
        , m_baseline(given.baseline.commit)
        , m_names(given.rules, m_history.joins)
    {
        for (const Series& series : m_history.series) {
            const bool hasBegun = (!series.points.empty() && series.points.front().commit <= m_baseline) ||
                                  (!series.failures.empty() && series.failures.front().commit <= m_baseline);
            if (hasBegun)
                m_series[{m_history.trackOf(series).suite, series.benchmark}].push_back(&series);
        }
    }

    std::vector<GateRow> gather() &&
    {
        for (const PlacedRun& placed : m_given.runs) {
            for (const Benchmark& benchmark : placed.run->measurements.benchmarks()) {
                if (m_given.filter.names.isIn(benchmark.name.text()))
                    addBenchmark(placed, benchmark);
            }
        }
        addBands();
        addRemoved();
        for (GateRow& row : m_rows) {
            if (const BenchmarkRule* rule = m_names.ruleOf(m_names.successorOf(row.benchmark)); rule && rule->isMuted)
                row.excuse = rule->describe();
        }
        return std::move(m_rows);
    }

private:
    using RowKey = std::pair<std::pair<Name, QString>, std::pair<Name, Name>>;

    std::vector<const Series*> seriesOf(Name suite, Name benchmark, Name metric)
    {
        std::vector<const Series*> found = m_series.value({suite, m_names.successorOf(benchmark)});
        std::erase_if(found, [&](const Series* each) { return each->metric != metric; });
        return found;
    }

    GateRow& rowOf(const PlacedRun& placed, Name benchmark, Name metric, Unit unit)
    {
        const RowKey key{{placed.suite, placed.variant}, {m_names.successorOf(benchmark), metric}};
        if (!m_places.contains(key)) {
            m_places.insert(key, m_rows.size());
            m_rows.push_back({placed.suite, placed.variant, benchmark, metric, unit});
            if (seriesOf(placed.suite, benchmark, metric).empty())
                m_rows.back().verdict = GateVerdict::Added;
        }
        return m_rows[m_places[key]];
    }

    void fail(GateRow& row, const QString& cause)
    {
        row.verdict = GateVerdict::Failed;
        row.cause = cause;
        for (const Series* series : m_series.value({row.suite, m_names.successorOf(row.benchmark)})) {
            const Track& track = m_history.trackOf(*series);
            if (track.variant != row.variant ||
                !std::ranges::binary_search(series->failures, track.newestCommitUpTo(m_baseline), {},
                                            &HistoryFailure::commit))
                continue;
            row.cause = Tr::tr("%1; the baseline fails too").arg(cause);
            if (m_given.acceptedFailures.contains(series))
                row.excuse = Tr::tr("closed by triage");
            else if (m_given.choices.allowed.existingFailures)
                row.excuse = Tr::tr("allowed");
        }
    }

    void addBenchmark(const PlacedRun& placed, const Benchmark& benchmark)
    {
        const Measurements& measurements = placed.run->measurements;
        const Metric* primary = measurements.primary(benchmark);
        QString error = measurements.detail(benchmark).error;
        for (const Metric& metric : measurements.metrics(benchmark)) {
            const MetricDetail& detail = measurements.detail(metric);
            const bool isChosen = m_given.filter.metric.admits(metric.name, &metric == primary);
            if (!isChosen && !detail.outOfBounds)
                continue;
            GateRow& row = rowOf(placed, benchmark.name, metric.name, measurements.meaning(metric).unit);
            const double value = measurements.value(metric);
            if (std::isfinite(value))
                observe(row, placed, benchmark, metric);
            if (!error.isEmpty())
                fail(row, std::exchange(error, {}));
            else if (detail.outOfBounds)
                fail(row, Tr::tr("out of bounds: must be %1").arg(detail.bounds.describe(row.unit)));
            else if (!std::isfinite(value))
                fail(row, Tr::tr("the value is %1").arg(exactNumber(value)));
        }
        if (error.isEmpty())
            return;
        const std::vector<const Series*> known = m_series.value({placed.suite, m_names.successorOf(benchmark.name)});
        fail(known.empty() ? rowOf(placed, benchmark.name, wallTimeName(), Unit::seconds())
                           : rowOf(placed, benchmark.name, known.front()->metric, known.front()->unit),
             error);
    }

    /// A machine class that has not run lately has missed what the others have seen since.
    bool hasMissedAStep(const Series& series, int lastPoint, const std::vector<const Series*>& siblings) const
    {
        return std::ranges::any_of(siblings, [&](const Series* other) {
            const auto isMissed = [&](const Step& step) {
                const int commit = other->points[step.index].commit;
                return commit > lastPoint && commit <= m_baseline && !step.revertedAt && !step.isRevert &&
                       leanOf(step.before, step.after, series.direction) == Lean::Worse &&
                       differBeyond(step.before, step.after, series.threshold);
            };
            return m_history.trackOf(*other).variant == m_history.trackOf(series).variant &&
                   std::ranges::any_of(other->steps, isMissed);
        });
    }

    /// Gives the reason if the series can have no expectation, and else an empty text.
    QString addExpectation(const Series& series, bool mayBeExact, const std::vector<const Series*>& siblings)
    {
        if (m_expectations.contains(&series))
            return {};
        if (series.direction == Direction::Unknown)
            return Tr::tr("it is not known which way %1 is better").arg(series.metric.text());
        std::optional<Expectation> expectation = Expectation::of(series, m_baseline, mayBeExact);
        if (!expectation)
            return Tr::tr("fewer than %1 commits on its machine class").arg(Expectation::fewestPoints);
        if (hasMissedAStep(series, expectation->band(0).commit, siblings))
            return Tr::tr("the main line got worse since its machine class last ran");
        m_expectations.emplace(&series, std::move(*expectation));
        return {};
    }

    void observe(GateRow& row, const PlacedRun& placed, const Benchmark& benchmark, const Metric& metric)
    {
        const Measurements& measurements = placed.run->measurements;
        const MetricMeaning& meaning = measurements.meaning(metric);
        const std::vector<const Series*> siblings = seriesOf(placed.suite, benchmark.name, metric.name);
        const auto own = std::ranges::find_if(siblings, [&](const Series* each) {
            return each->track == placed.track && factorBetween(meaning.unit, each->unit);
        });
        Observation seen{measurements.value(metric), own == siblings.end() ? nullptr : *own};
        const QString obstacle = !placed.obstacle.isEmpty() ? placed.obstacle
                                 : seen.series              ? addExpectation(*seen.series, meaning.isExact, siblings)
                                                            : Tr::tr("no history on its machine class, in its unit");
        if (row.verdict == GateVerdict::Same)
            row.cause = obstacle;
        if (seen.series) {
            seen.value *= factorBetween(meaning.unit, seen.series->unit).value_or(1);
            row.unit = seen.series->unit;
        }
        if (placed.base) {
            const Benchmark* before = placed.base->measurements.find(benchmark.name);
            const Metric* base = before ? placed.base->measurements.find(*before, metric.name) : nullptr;
            const auto ratio =
                base ? ratioOf(placed.base->measurements.value(*base), measurements.value(metric)) : std::nullopt;
            if (!ratio || !obstacle.isEmpty())
                return;
            seen.measured = std::exchange(seen.value, *ratio * m_expectations.at(seen.series).band(0).level);
        }
        row.observations.push_back(seen);
    }

    void addBands()
    {
        const auto isJudged = [this](const Observation& each) { return m_expectations.contains(each.series); };
        std::map<std::pair<int, QString>, std::vector<Expectation*>> byTrackAndMetric;
        for (auto& [series, expectation] : m_expectations)
            byTrackAndMetric[{series->track, series->metric.text()}].push_back(&expectation);
        for (const auto& [key, alike] : byTrackAndMetric)
            Expectation::shareNoise(alike);
        std::vector<const Expectation*> guarded;
        for (GateRow& row : m_rows) {
            if (std::ranges::none_of(row.observations, isJudged)) {
                row.verdict = row.verdict == GateVerdict::Same ? GateVerdict::Unjudged : row.verdict;
                continue;
            }
            std::erase_if(row.observations, std::not_fn(isJudged));
            if (const Series* series = row.observations.front().series; !series->isMuted)
                guarded.push_back(&m_expectations.at(series));
        }
        const double factor = noiseFactorFor(guarded, m_given.choices.runs);
        for (GateRow& row : m_rows) {
            for (Observation& seen : row.observations) {
                if (isJudged(seen))
                    seen.band = m_expectations.at(seen.series).band(factor);
            }
            if (!row.observations.empty()) {
                row.series = row.observations.front().series;
                row.band = row.observations.front().band;
            }
        }
    }

    /// Whether the baseline still has it, on whichever machine class ran that.
    bool isStillMeasured(const Series& series)
    {
        const Track& own = m_history.trackOf(series);
        int newest = 0;
        for (const Track& track : m_history.tracks) {
            if (track.suite == own.suite && track.variant == own.variant)
                newest = std::max(newest, track.newestCommitUpTo(m_baseline));
        }
        return hasPointAt(series, own.newestCommitUpTo(m_baseline)) &&
               std::ranges::any_of(seriesOf(own.suite, series.benchmark, series.metric),
                                   [&](const Series* each) { return hasPointAt(*each, newest); });
    }

    void addRemoved()
    {
        QHash<int, const PlacedRun*> byTrack;
        for (const PlacedRun& placed : m_given.runs)
            byTrack.insert(placed.track, &placed);
        for (const Series& series : m_history.series) {
            const PlacedRun* placed = byTrack.value(series.track);
            if (!placed || m_places.contains({{placed->suite, placed->variant}, {series.benchmark, series.metric}}) ||
                !isStillMeasured(series))
                continue;
            GateRow& row = rowOf(*placed, series.benchmark, series.metric, series.unit);
            row.verdict = GateVerdict::Removed;
            row.series = &series;
            if (m_given.choices.allowed.removed)
                row.excuse = Tr::tr("allowed");
            else if (m_given.baseline.distances[m_baseline] > 0)
                row.excuse = Tr::tr("the main line may have removed it since the baseline");
        }
    }

    const GateCase& m_given;
    const History& m_history;
    int m_baseline;
    NameLookup m_names;
    QHash<std::pair<Name, Name>, std::vector<const Series*>> m_series; ///< by suite and benchmark
    std::map<const Series*, Expectation> m_expectations;
    std::vector<GateRow> m_rows;
    QHash<RowKey, size_t> m_places;
};

} // namespace

std::vector<GateRow> gatherRows(const GateCase& given)
{
    return RowGatherer(given).gather();
}

} // namespace benchlens
