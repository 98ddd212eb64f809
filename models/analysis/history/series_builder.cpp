#include "analysis/history/series_builder.h"

#include "base/text.h"
#include "results/order_statistics.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Beyond this many points, the points alone say enough.
constexpr size_t shortSeries = 30;

HistoryPoint pointOf(int commit, std::vector<double>& samples)
{
    std::ranges::sort(samples);
    const double value = quantileOfSorted(samples, 0.5);
    const double tail = samples.size() < 5 ? 0 : 0.25;
    return {commit, static_cast<int>(samples.size()), value,
            static_cast<float>(value - quantileOfSorted(samples, tail)),
            static_cast<float>(quantileOfSorted(samples, 1 - tail) - value)};
}

HistoryFailure boundsFailure(int commit, const Measurements& measurements, const Metric& metric)
{
    const Bounds& bounds = measurements.detail(metric).bounds;
    const Unit unit = measurements.meaning(metric).unit;
    const std::span samples = measurements.samples(metric);
    const auto outside = std::ranges::find_if(samples, [&](double sample) { return !bounds.admits(sample); });
    const double value = outside == samples.end() ? measurements.value(metric) : *outside;
    return {
        commit, metric.name.text() + " is outside its bounds, " + bounds.describe(unit),
        Tr::tr("%1 is %2, but must be %3").arg(metric.name.text(), formatValue(value, unit), bounds.describe(unit))};
}

void appendFinite(std::vector<double>& samples, const Measurements& measurements, const Metric& metric, double factor)
{
    if (metric.sampleCount == 0)
        samples.push_back(factor * measurements.value(metric));
    for (const double sample : measurements.samples(metric)) {
        if (std::isfinite(sample))
            samples.push_back(factor * sample);
    }
}

} // namespace

void Repetitions::closePoint(size_t point, int count)
{
    if (count == 1 && counts.empty())
        return;
    while (counts.size() < point)
        counts.append(1);
    counts.append(count);
}

SeriesBuilder::SeriesBuilder(const HistoryOptions& options, int commitCount, std::shared_ptr<PageFile> pages)
    : m_options(options)
    , m_names(options.rules, options.joins)
    , m_commitCount(commitCount)
    , m_pages(std::move(pages))
{
}

Name SeriesBuilder::nameOf(const Benchmark& benchmark, const Measurements& measurements)
{
    const Name successor = m_names.successorOf(benchmark.name);
    return successor != benchmark.name && measurements.find(successor) ? benchmark.name : successor;
}

SeriesBuilder::BenchmarkState& SeriesBuilder::stateOf(int track, Name benchmark)
{
    const auto found = m_benchmarks.find({track, benchmark});
    return found != m_benchmarks.end()
               ? *found
               : *m_benchmarks.insert({track, benchmark}, {m_options.names.isIn(benchmark.text())});
}

int SeriesBuilder::seriesOf(BenchmarkState& state, int track, Name benchmark, Name metric, const MetricMeaning& meaning)
{
    const auto added = static_cast<int>(m_drafts.size());
    if (const auto found = state.series.constFind(metric); found != state.series.cend()) {
        int place = *found;
        if (place < 0 || m_drafts[place].series.unit == meaning.unit)
            return place;
        for (; !factorBetween(meaning.unit, m_drafts[place].series.unit); place = m_drafts[place].nextUnit) {
            if (m_drafts[place].nextUnit >= 0)
                continue;
            const QString warning =
                Tr::tr(
                    "The unit of %1 changes from %2 to %3. These cannot be converted, so each has a series of its own.")
                    .arg(metric.text(), m_drafts[place].series.unit.describe(), meaning.unit.describe());
            if (!m_warnings.contains(warning))
                m_warnings.append(warning);
            place = m_drafts[place].nextUnit = added;
            break;
        }
        if (place != added)
            return place;
    } else {
        if (!m_seenMetrics.contains(metric))
            m_metrics.push_back(*m_seenMetrics.insert(metric));
        const bool isChosen = state.isChosen && m_options.metric.admits(metric, metric == state.primary);
        state.series.insert(metric, isChosen ? added : -1);
        if (!isChosen)
            return -1;
    }
    m_drafts.push_back({{.track = track, .benchmark = benchmark, .metric = metric, .unit = meaning.unit}, meaning});
    m_drafts.back().series.points = HistoryPoints(m_pages);
    m_drafts.back().runs = {PagedVector<double>(m_pages), PagedVector<int>(m_pages)};
    m_pending.emplace_back();
    return added;
}

void SeriesBuilder::add(const Run& run, int track, int commit, bool isApart)
{
    const Measurements& measurements = run.measurements;
    for (const Benchmark& benchmark : measurements.benchmarks()) {
        const Name name = nameOf(benchmark, measurements);
        BenchmarkState& state = stateOf(track, name);
        if (const QString& error = measurements.detail(benchmark).error; !error.isEmpty() && !isApart)
            state.errors.push_back({commit, error});
        if (state.primary.isEmpty() && benchmark.metricCount > 0)
            state.primary = measurements.primary(benchmark)->name;
        for (const Metric& metric : measurements.metrics(benchmark)) {
            const MetricDetail& detail = measurements.detail(metric);
            const MetricMeaning& meaning = measurements.meaning(metric);
            const int place = seriesOf(state, track, name, metric.name, meaning);
            // As in a comparison, a metric that is not shown still fails its benchmark.
            if (detail.outOfBounds && !isApart)
                (place < 0 ? state.errors : m_drafts[place].series.failures)
                    .push_back(boundsFailure(commit, measurements, metric));
            if (place >= 0)
                addValue(place, measurements, metric, commit, isApart);
        }
    }
}

void SeriesBuilder::addValue(int place, const Measurements& measurements, const Metric& metric, int commit,
                             bool isApart)
{
    SeriesDraft& draft = m_drafts[place];
    const MetricMeaning& meaning = measurements.meaning(metric);
    const bool isAsBefore = meaning == draft.meaning;
    if (!isAsBefore)
        draft.meaning.include(meaning);
    draft.series.hasBounds |= measurements.detail(metric).bounds.isSet();
    const double factor = isAsBefore ? 1 : factorBetween(meaning.unit, draft.series.unit).value_or(1);
    const double value = factor * measurements.value(metric);
    if (!std::isfinite(value)) {
        if (!isApart)
            draft.series.failures.push_back({commit, Tr::tr("the value is %1").arg(exactNumber(value))});
    } else if (isApart) {
        draft.series.apart.push_back({commit, measurements.count(metric), value});
    } else {
        if (m_pending[place].empty())
            m_touched.emplace_back(place, draft.runs.values.size());
        draft.runs.values.append(value);
        appendFinite(m_pending[place], measurements, metric, factor);
    }
}

void SeriesBuilder::closeCommit(int commit)
{
    for (const auto& [place, earlierRuns] : m_touched) {
        SeriesDraft& draft = m_drafts[place];
        std::vector<double>& samples = m_pending[place];
        draft.runs.closePoint(draft.series.points.size(), static_cast<int>(draft.runs.values.size() - earlierRuns));
        if (draft.series.points.size() < shortSeries) {
            for (const double sample : samples)
                draft.samples.values.append(sample);
            draft.samples.closePoint(draft.series.points.size(), static_cast<int>(samples.size()));
        } else {
            draft.samples = {};
        }
        // A series that has had every commit so far will have the rest, and growing by doubling would waste a tenth.
        if (commit == shortSeries && draft.series.points.size() == shortSeries) {
            draft.series.points.reserve(m_commitCount);
            draft.runs.values.reserve(m_commitCount);
        }
        draft.series.points.append(pointOf(commit, samples));
        samples.clear();
    }
    m_touched.clear();
}

std::vector<SeriesDraft> SeriesBuilder::finish() &&
{
    // A benchmark that never gave a value still gets a series, to show its failures in.
    std::vector<std::pair<int, Name>> neverMeasured;
    for (auto state = m_benchmarks.cbegin(); state != m_benchmarks.cend(); ++state) {
        if (state->primary.isEmpty() && !state->errors.empty())
            neverMeasured.push_back(state.key());
    }
    std::ranges::sort(neverMeasured, {}, [](const auto& key) { return std::pair(key.first, key.second.text()); });
    for (const auto& [track, benchmark] : neverMeasured) {
        BenchmarkState& state = stateOf(track, benchmark);
        state.primary = wallTimeName();
        seriesOf(state, track, benchmark, wallTimeName(), MetricMeaning::time());
    }
    for (SeriesDraft& draft : m_drafts) {
        draft.series.direction = m_options.settings.directionOf(draft.series.metric, draft.meaning);
        draft.series.threshold = m_options.settings.thresholdOf(draft.series.metric);
        if (const BenchmarkRule* rule = m_names.ruleOf(draft.series.benchmark)) {
            draft.series.threshold = rule->threshold.value_or(draft.series.threshold);
            draft.series.isMuted = rule->isMuted;
            draft.series.rule = rule->describe();
        }
        std::ranges::copy(stateOf(draft.series.track, draft.series.benchmark).errors,
                          std::back_inserter(draft.series.failures));
        std::ranges::stable_sort(draft.series.failures, {}, &HistoryFailure::commit);
    }
    return std::move(m_drafts);
}

} // namespace benchlens
