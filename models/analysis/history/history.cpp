#include "analysis/history/history.h"

#include "analysis/conventions.h"
#include "analysis/history/levels.h"
#include "analysis/history/series_builder.h"
#include "analysis/history/stray_runs.h"
#include "analysis/history/tracks.h"
#include "analysis/pooling.h"
#include "base/text.h"

#include <QtConcurrentMap>

#include <algorithm>

namespace benchlens {
namespace {

/// Gives runs one after another, and for outlines fetches the whole ones a batch at a time.
class WholeRuns
{
public:
    WholeRuns(Runs runs, ConventionAlignment& conventions)
        : m_runs(std::move(runs))
        , m_conventions(conventions)
    {
    }

    RunPtr next()
    {
        constexpr size_t batchSize = 100;
        if (const std::shared_ptr<const RunStore> store = m_runs[m_next]->store) {
            const std::span batch = std::span(m_runs).subspan(m_next, std::min(batchSize, m_runs.size() - m_next));
            const Runs whole = m_conventions.aligned(store->wholeRunsOf(
                runsWhere({batch.begin(), batch.end()}, [&](const Run& run) { return run.store == store; })));
            auto fetched = whole.begin();
            for (RunPtr& run : batch)
                run = run->store == store ? *fetched++ : run;
        }
        return std::move(m_runs[m_next++]);
    }

private:
    Runs m_runs;
    ConventionAlignment& m_conventions;
    size_t m_next = 0;
};

} // namespace

int Track::newestCommitUpTo(int commit) const
{
    const auto next = std::ranges::upper_bound(commits, commit);
    return next == commits.begin() ? -1 : *std::prev(next);
}

Runs Track::runsAt(int commit) const
{
    const auto place = std::ranges::lower_bound(commits, commit);
    return place != commits.end() && *place == commit ? runs[place - commits.begin()] : Runs();
}

QString History::labelOf(const Series& each) const
{
    const Name suite = trackOf(each).suite;
    return inSeveralSuites.contains(each.benchmark) && !suite.isEmpty()
               ? each.benchmark.text() + " [" + suite.text() + u']'
               : each.benchmark.text();
}

QString History::suspectsOf(const Series& each, const Step& step) const
{
    return commitOf(each, std::max(0, step.firstSuspect - 1)).label() + ".." + commitOf(each, step.lastSuspect).label();
}

Side History::sideAt(const Series& each, int commit) const
{
    return {timeline.commits[commit].label(), trackOf(each).runsAt(commit)};
}

std::vector<Name> settingKeysAmong(const QStringList& splitBy)
{
    std::vector<Name> keys;
    for (const QString& key : splitBy) {
        if (key != "folder" && key != "none")
            keys.emplace_back(key);
    }
    return keys;
}

History historyOf(const Runs& runs, const HistoryOptions& options)
{
    Runs included;
    std::ranges::copy_if(runs, std::back_inserter(included), [&](const RunPtr& run) {
        return run->isBenchmarkRun() &&
               (options.excludedRuns.isEmpty() || !options.excludedRuns.contains(originKey(*run)));
    });
    Runs meeting = included;
    meeting.insert(meeting.end(), options.outsiders.begin(), options.outsiders.end());
    ConventionAlignment conventions(meeting);
    History history{timelineOf(conventions.aligned(std::move(included)), options.repository, options.branch)};
    dropCopies(history.timeline, options.splitBy);
    Tracks tracks = tracksOf(history.timeline, options);

    const bool areOutlines = std::ranges::any_of(runs, [](const RunPtr& run) { return run->store != nullptr; });
    SeriesBuilder builder(options, static_cast<int>(history.timeline.commits.size()),
                          areOutlines ? std::make_shared<PageFile>() : nullptr);
    WholeRuns whole(runsOf(history.timeline.commits), conventions);
    for (int commit = 0; options.findsSeries && commit < std::ssize(history.timeline.commits); ++commit) {
        options.cancellation.throwIfRequested();
        const TimelineCommit& each = history.timeline.commits[commit];
        for (const RunPtr& run : each.runs)
            builder.add(*whole.next(), tracks.trackOfRun[run.get()], commit, run->isPresubmit || !each.formsSteps());
        builder.closeCommit(commit);
    }
    if (!conventions.notice().isEmpty())
        history.timeline.warnings.append(conventions.notice());
    history.metrics = builder.metrics();
    history.timeline.warnings += builder.warnings();
    if (const QString warning = strayWarning(tracks.all); !warning.isEmpty())
        history.timeline.warnings.append(warning);
    history.tracks = std::move(tracks.all);
    history.trackOfRun = std::move(tracks.trackOfRun);
    history.variants = tracks.variants.names();
    history.variantBasis = tracks.variants.basis;
    history.joins = options.joins;

    std::vector<SeriesDraft> drafts = std::move(builder).finish();
    QtConcurrent::blockingMap(drafts, [&](SeriesDraft& draft) {
        if (!options.cancellation.isRequested())
            findLevels(draft, history.tracks[draft.series.track], drafts.size());
    });
    options.cancellation.throwIfRequested();
    discountUsualSpikes(drafts, history.timeline);
    QHash<Name, Name> suites; // by benchmark
    for (SeriesDraft& draft : drafts) {
        const Series& series = history.series.emplace_back(std::move(draft.series));
        const Name suite = history.trackOf(series).suite;
        if (suites.value(series.benchmark, suite) != suite)
            history.inSeveralSuites.insert(series.benchmark);
        suites.insert(series.benchmark, suite);
    }
    return history;
}

std::optional<double> ratioOf(double base, double other)
{
    return base > 0 && other > 0 && std::isnormal(other / base) ? std::optional(other / base) : std::nullopt;
}

} // namespace benchlens
