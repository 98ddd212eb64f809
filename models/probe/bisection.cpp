#include "probe/bisection.h"

#include "analysis/compare/selection.h"
#include "analysis/conventions.h"
#include "base/text.h"
#include "probe/checkouts.h"
#include "probe/measurement.h"
#include "results/order_statistics.h"
#include "vcs/git.h"

#include <algorithm>
#include <numeric>

namespace benchlens {
namespace {

constexpr int fewestRounds = 6;
constexpr int mostRounds = 30;

class Bisector
{
public:
    Bisector(const BisectJob& job, const ProbeObserver& observer)
        : m_job(job)
        , m_observer(observer)
        , m_checkouts(job.repository)
        , m_good{m_checkouts.hashOf(job.good)}
        , m_bad(m_checkouts.hashOf(job.bad))
    {
        if (m_good.front() == m_bad || !m_checkouts.isAncestor(m_good.front(), m_bad))
            throw ProbeError(Failure::Setup,
                             Tr::tr("the good commit, %1, is no ancestor of the bad one, %2").arg(job.good, job.bad));
    }

    Bisection run() &&
    {
        const MeasuredCommand good = built(m_good.front());
        const MeasuredCommand bad = built(m_bad);
        if (!endsDiffer(good, bad))
            return m_result;
        m_levels = {{m_good.front(), 1}, {m_bad, m_result.endsRatio}};
        for (int tried = 0;; ++tried) {
            m_result.commits = m_checkouts.suspects(m_good, m_bad);
            const auto next = std::ranges::find_if(m_result.commits, [this](const QString& hash) {
                return hash != m_bad && !m_result.skipped.contains(hash);
            });
            if (next == m_result.commits.end())
                break;
            m_observer.showProgress((tried + 1) / (tried + 1 + std::log2(m_result.commits.size())), -1);
            examine(*next, good, bad);
        }
        const QString parent = m_checkouts.parentsOf(m_bad).value(0);
        m_result.ratio = m_levels[m_bad] / m_levels[m_good.contains(parent) ? parent : m_good.back()];
        const double unexplained = std::abs(std::log(m_result.ratio / m_result.endsRatio));
        m_result.explainsEnds =
            unexplained <= std::max(std::log1p(m_job.threshold), std::abs(std::log(m_result.endsRatio)) / 4);
        m_result.subject = m_checkouts.subjectOf(m_bad);
        return m_result;
    }

private:
    MeasuredCommand built(const QString& hash) const
    {
        m_observer.tell(Tr::tr("Trying %1: %2").arg(shortCommit(hash), m_checkouts.subjectOf(hash)));
        return m_checkouts.built(hash, m_job.build, m_job.launch, m_observer);
    }

    /// Forwards and backwards by turns, so that a machine that drifts favours none.
    void takeTurns(std::span<const MeasuredCommand* const> commands, std::span<Side> sides) const
    {
        const bool isForwards = sides.front().runs.size() % 2 == 0;
        for (size_t turn = 0; turn < commands.size(); ++turn) {
            const size_t place = isForwards ? turn : commands.size() - 1 - turn;
            sides[place].runs.push_back(std::make_shared<const Run>(commands[place]->measure(m_observer)));
        }
    }

    bool endsDiffer(const MeasuredCommand& good, const MeasuredCommand& bad)
    {
        std::array<Side, 2> sides;
        for (int round = 1;; ++round) {
            takeTurns(std::array{&good, &bad}, sides);
            if (round % fewestRounds != 0)
                continue;
            const Comparison comparison = compare(sides[0], sides[1], {{m_job.threshold}});
            ComparisonRows rows = selectRows(comparison, {m_job.metric, m_job.names});
            std::erase_if(rows, [](const ComparisonRow* row) { return !row->ratio; });
            if (rows.empty())
                throw ProbeError(Failure::BadResults, Tr::tr("no chosen benchmark has a positive value at both ends"));
            const auto isProven = [](const ComparisonRow* row) {
                return row->verdict == Verdict::Worse || row->verdict == Verdict::Better ||
                       row->verdict == Verdict::Changed;
            };
            const auto isSettled = [&](const ComparisonRow* row) {
                return row->verdict == Verdict::Same && !row->mayHideChange();
            };
            const auto proven = std::ranges::find_if(rows, isProven);
            if (proven == rows.end() && round < mostRounds && !std::ranges::all_of(rows, isSettled))
                continue;
            const ComparisonRow& row = **(proven == rows.end() ? rows.begin() : proven);
            if (std::ranges::count_if(rows, isProven) > 1)
                m_observer.tell(
                    Tr::tr("Several benchmarks differ; following %1. A filter picks another.").arg(row.label()));
            if (m_job.metric.kind == MetricChoice::Kind::All || !m_job.metric.further.empty())
                m_observer.tell(Tr::tr("Of the metrics, following %1.").arg(row.metric.text()));
            m_benchmark = row.benchmark;
            m_metric = row.metric;
            m_result = {row.label(), *row.ratio};
            return proven != rows.end();
        }
    }

    std::vector<double> logsOf(const Side& side, ConventionAlignment& conventions) const
    {
        std::vector<double> logs;
        for (const RunPtr& run : conventions.aligned(side.runs)) {
            const Benchmark* benchmark = run->measurements.find(m_benchmark);
            const Metric* metric = benchmark ? run->measurements.find(*benchmark, m_metric) : nullptr;
            logs.push_back(metric ? std::log(run->measurements.value(*metric)) : notANumber);
            if (!std::isfinite(logs.back()))
                throw ProbeError(Failure::BadResults, Tr::tr("%1 has no positive value").arg(m_benchmark.text()));
        }
        return logs;
    }

    /// Both ends run again beside the commit, since the machine's pace may have changed since they did.
    void place(const QString& hash, const MeasuredCommand& good, const MeasuredCommand& bad)
    {
        const MeasuredCommand tried = built(hash);
        std::array<Side, 3> sides;
        for (int round = 1;; ++round) {
            takeTurns(std::array{&good, &tried, &bad}, sides);
            ConventionAlignment conventions(runsOf(sides));
            const std::vector<double> logs = logsOf(sides[1], conventions);
            const double goodLevel = median(logsOf(sides[0], conventions));
            const double badLevel = median(logsOf(sides[2], conventions));
            const auto isNearerBad = [&](double value) {
                return (value > std::midpoint(goodLevel, badLevel)) == (m_result.endsRatio > 1);
            };
            // A sign test: about two and a half deviations from an even split.
            const auto lead = static_cast<double>(2 * std::ranges::count_if(logs, isNearerBad) - round);
            const bool isClear = round >= fewestRounds && std::abs(lead) >= 2.4 * std::sqrt(round);
            if (!isClear && round < mostRounds)
                continue;
            if (!isClear)
                m_result.uncertain.append(hash);
            m_levels[hash] = std::exp(median(logs) - goodLevel);
            if (isNearerBad(median(logs)))
                m_bad = hash;
            else
                m_good.append(hash);
            return;
        }
    }

    void examine(const QString& hash, const MeasuredCommand& good, const MeasuredCommand& bad)
    {
        try {
            place(hash, good, bad);
        } catch (const ProbeError& error) {
            if (!error.isFaultOfCommand())
                throw;
            m_observer.tell(Tr::tr("Skipping %1: %2").arg(shortCommit(hash), error.message));
            m_result.skipped.append(hash);
        }
        m_checkouts.discard(hash);
    }

    const BisectJob& m_job;
    const ProbeObserver& m_observer;
    Checkouts m_checkouts;
    QStringList m_good;
    QString m_bad;
    Name m_benchmark;
    Name m_metric;
    QHash<QString, double> m_levels; ///< against the good end
    Bisection m_result;
};

} // namespace

QString Bisection::describe() const
{
    if (commits.isEmpty())
        return Tr::tr("The two ends do not differ beyond the threshold and the noise: %1 changed by %2.")
            .arg(benchmark, formatChange(endsRatio));
    QString text = commits.size() == 1 ? Tr::tr("%1 (%2) changed %3 by %4, a ratio of %5.")
                                             .arg(shortCommit(commits.front()), subject, benchmark, formatChange(ratio),
                                                  formatValue(ratio, Unit::none()))
                                       : Tr::tr("One of %1 changed %2 by %3; those that were skipped hide which.")
                                             .arg(shortCommits(commits).join(", "), benchmark, formatChange(ratio));
    text += u' ' + Tr::tr("The two ends differ by %1.").arg(formatChange(endsRatio));
    if (!explainsEnds)
        text += u' ' + Tr::tr("So other commits changed it too, or undid this change: bisect on each side of it.");
    return uncertain.isEmpty() ? text
                               : text + u' ' +
                                     Tr::tr("This is uncertain: %1 lay between the two levels.")
                                         .arg(shortCommits(uncertain).join(", "));
}

Bisection bisect(const BisectJob& job, const ProbeObserver& observer)
{
    try {
        return Bisector(job, observer).run();
    } catch (const GitError& error) {
        throw ProbeError(Failure::Setup, error.message);
    }
}

} // namespace benchlens
