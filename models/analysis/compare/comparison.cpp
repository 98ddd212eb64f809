#include "analysis/compare/comparison.h"

#include "analysis/compare/judgement.h"
#include "analysis/compare/matching.h"
#include "analysis/compare/side_notices.h"
#include "analysis/conventions.h"
#include "analysis/gate/placement.h"
#include "analysis/machines/machine_class.h"
#include "base/text.h"

#include <QSet>
#include <QtConcurrentRun>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchlens {
namespace {

void sortWorstFirst(std::vector<ComparisonRow>& rows)
{
    // Rows are large, so their places are sorted and each is moved once.
    std::vector<std::pair<double, size_t>> order;
    order.reserve(rows.size());
    for (const ComparisonRow& row : rows)
        order.emplace_back(row.rank(), order.size());
    std::ranges::sort(order);
    std::vector<ComparisonRow> sorted;
    sorted.reserve(rows.size());
    for (const auto& [rank, place] : order)
        sorted.push_back(std::move(rows[place]));
    rows = std::move(sorted);
}

Comparison compareAsGiven(const Side& base, const Side& other, const CompareOptions& options)
{
    Comparison comparison{{base.name, withoutCopies(base.runs), base.colour},
                          {other.name, withoutCopies(other.runs), other.colour}};
    ConventionAlignment conventions(runsOf(std::array{base, other}));
    const bool hasVariants = hasSeveralNamedVariants(base.runs) || hasSeveralNamedVariants(other.runs);
    auto pooling = QtConcurrent::run(pooled, conventions.aligned(comparison.base.runs), hasVariants);
    std::vector<PooledBenchmark> otherBenchmarks = pooled(conventions.aligned(comparison.other.runs), hasVariants);
    std::vector<PooledBenchmark> baseBenchmarks = pooling.takeResult();

    comparison.metrics = metricsOf(baseBenchmarks);
    const QSet<Name> baseMetrics(comparison.metrics.begin(), comparison.metrics.end());
    std::ranges::copy_if(metricsOf(otherBenchmarks), std::back_inserter(comparison.metrics),
                         [&](Name metric) { return !baseMetrics.contains(metric); });

    options.cancellation.throwIfRequested();
    const std::optional<Notice> texts = differingTexts(baseBenchmarks, otherBenchmarks);
    Matching matching = matchRows(std::move(baseBenchmarks), std::move(otherBenchmarks), options);
    comparison.rows = std::move(matching.rows);
    std::optional<PastNoise> pastNoise;
    if (options.history && !base.runs.empty())
        pastNoise.emplace(*options.history, machineClassOf(*base.runs.front()));
    judge(comparison.rows, options.metrics, pastNoise, options.cancellation);
    sortWorstFirst(comparison.rows);

    comparison.notices = sideNotices(comparison, options.names.pairing.has_value());
    if (texts)
        comparison.notices.push_back(*texts);
    if (!conventions.notice().isEmpty())
        matching.warnings.append(conventions.notice());
    for (const QString& warning : matching.warnings)
        comparison.notices.push_back({Notice::Kind::Warning, warning});
    for (const auto& [given, kept] : {std::pair(&base, &comparison.base), std::pair(&other, &comparison.other)}) {
        if (const auto copies = std::ssize(given->runs) - std::ssize(kept->runs); copies > 0) {
            const QString count = counted(copies, Tr::tr("copy of a run"), Tr::tr("copies of runs"));
            comparison.notices.push_back({.text = Tr::tr("%1 in %2 did not count again.").arg(count, given->name)});
        }
    }
    return comparison;
}

bool hasNoRunOnMachineOf(const Side& base, const Side& other)
{
    return !other.runs.empty() && std::ranges::all_of(base.runs, [&](const RunPtr& run) {
        return areOnDifferentMachines(*run, *other.runs.front());
    });
}

/// The history's newest runs that fit those of `other`, up to the base's commit if it has that.
Side sideOnMachineOf(const Side& other, const Side& base, const History& history)
{
    const int last = static_cast<int>(history.timeline.commits.size()) - 1;
    const RunPlacer placer(history, history.timeline.find(base.runs.front()->commit.id).value_or(last));
    Side own{.colour = base.colour};
    QSet<int> tracks;
    for (const RunPtr& run : other.runs) {
        const int track = placer.place(run).track;
        if (track < 0 || tracks.contains(track))
            continue;
        tracks.insert(track);
        std::ranges::copy(placer.newestRunsOf(track), std::back_inserter(own.runs));
        own.name = shortCommit(own.runs.back()->commitOrFolder());
    }
    return own;
}

} // namespace

const char* verdictKey(Verdict verdict)
{
    constexpr std::array keys = {
        QT_TRANSLATE_NOOP("Tr", "failed"), QT_TRANSLATE_NOOP("Tr", "worse"),        QT_TRANSLATE_NOOP("Tr", "changed"),
        QT_TRANSLATE_NOOP("Tr", "unsure"), QT_TRANSLATE_NOOP("Tr", "removed"),      QT_TRANSLATE_NOOP("Tr", "better"),
        QT_TRANSLATE_NOOP("Tr", "added"),  QT_TRANSLATE_NOOP("Tr", "inconclusive"), QT_TRANSLATE_NOOP("Tr", "same")};
    return keys.at(static_cast<size_t>(verdict));
}

const char* testKey(Test test)
{
    constexpr std::array keys = {"", "mann-whitney", "welch", "constant", "history"};
    return keys.at(static_cast<size_t>(test));
}

bool ComparisonRow::failsInBaseToo() const
{
    return (error.isEmpty() || baseHasError) && (!other.outOfBounds || base.outOfBounds);
}

int ComparisonRow::testedCount(const PooledMetric& side) const
{
    if (basis == Basis::Samples)
        return side.count;
    return static_cast<int>(
        std::max(side.runMedians.size(), basis == Basis::Processes ? side.processValues.size() : 0));
}

Lean ComparisonRow::lean() const
{
    return isMatched() ? leanOf(base.value(), other.value(), direction) : Lean::Neither;
}

QString ComparisonRow::label() const
{
    const QString name =
        baseBenchmark == benchmark ? benchmark.text() : baseBenchmark.text() + " → " + benchmark.text();
    return needsSuite && !suite.isEmpty() ? name + " [" + suite.text() + u']' : name;
}

double ComparisonRow::rank() const
{
    const double size = ratio ? std::abs(std::log(*ratio)) : verdict == Verdict::Same ? 0 : 1e3;
    const bool isBetter = lean() == Lean::Better;
    // Within a verdict: what leans worse before what leans better, and in each the largest first.
    return static_cast<int>(shownVerdict()) + (isBetter && verdict == Verdict::Unsure ? 0.5 : 0) + 0.4 / (1 + size);
}

bool ComparisonRow::mayHideChange() const
{
    return verdict == Verdict::Same && interval &&
           (differBeyond(1, interval->low, threshold) || differBeyond(1, interval->high, threshold));
}

Verdict ComparisonRow::shownVerdict() const
{
    const double reach = std::max(0.1, 2 * threshold);
    const bool isWide = interval && (differBeyond(1, interval->low, reach) || differBeyond(1, interval->high, reach));
    return verdict == Verdict::Same && isWide ? Verdict::Inconclusive : verdict;
}

Comparison compare(const Side& base, const Side& other, const CompareOptions& options)
{
    if (!options.history || base.runs.empty() || !hasNoRunOnMachineOf(base, other))
        return compareAsGiven(base, other, options);
    const Side own = sideOnMachineOf(other, base, *options.history);
    CompareOptions usable = options;
    usable.history = own.runs.empty() ? nullptr : options.history;
    Comparison comparison = compareAsGiven(own.runs.empty() ? base : own, other, usable);
    comparison.lacksOwnLevel = own.runs.empty();
    const QString text =
        own.runs.empty()
            ? Tr::tr("%1 ran on another machine class than %2, and the history has no run of that class.")
                  .arg(other.name, base.name)
            : Tr::tr("%1 ran on another machine class than %2, so the base is that class' nearest run in the history.")
                  .arg(other.name, base.name);
    comparison.notices.insert(comparison.notices.begin(), {Notice::Kind::Warning, text});
    return comparison;
}

std::vector<ComparisonPtr> compareEach(const std::vector<Side>& sides, const CompareOptions& options)
{
    std::vector<ComparisonPtr> comparisons;
    for (size_t other = 1; other < sides.size(); ++other)
        comparisons.push_back(std::make_shared<const Comparison>(compare(sides.front(), sides[other], options)));
    return comparisons;
}

} // namespace benchlens
