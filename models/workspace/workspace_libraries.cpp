// The part of Workspace that reads a library's runs as pages need them.

#include "workspace/workspace.h"

#include "base/text.h"
#include "query/run_groups.h"
#include "sources/newest_commits.h"

#include <numeric>
#include <set>

namespace benchlens {
namespace {

bool areTooManyToHold(const Runs& runs)
{
    return std::transform_reduce(runs.begin(), runs.end(), qint64{0}, std::plus(), [](const RunPtr& run) {
               return std::ssize(run->measurements.benchmarks()) + run->unreadBenchmarks;
           }) > resultsHeldInMemory();
}

} // namespace

void Workspace::loadWholeLibraries()
{
    std::vector<Problem> notes;
    listedHistory(RunDepth::Outline, &notes);
    for (const Problem& note : notes)
        std::erase_if(m_problems, [&](const Problem& problem) { return problem.describe() == note.describe(); });
    emit problemsChanged();
    m_loadsWholeLibraries = true;
    m_hasAskedForHistory = false;
    readHistory();
    announceRuns();
}

Runs Workspace::listedHistory(RunDepth least, std::vector<Problem>* notes) const
{
    if (m_loadsWholeLibraries && (least == RunDepth::Outline || !areTooManyToHold(m_listed)))
        return m_listed;
    const auto extentOf = [this](const QString& library) {
        for (const OpenedPaths& source : m_sources.opened) {
            if (source.paths.contains(library) && !source.options.extent.isWhole())
                return source.options.extent;
        }
        return HistoryExtent::usual();
    };
    return withinExtent(m_listed, extentOf, notes);
}

Runs Workspace::historyRuns(RunDepth least) const
{
    return runsWhere(listedHistory(least),
                     [&](const Run& run) { return least == RunDepth::Whole ? run.isWhole() : !run.isOnlyListed(); });
}

void Workspace::readHistory(const std::function<void()>& done)
{
    if (!std::exchange(m_hasAskedForHistory, true)) {
        std::vector<Problem> notes;
        const Runs all = listedHistory(RunDepth::Outline, &notes);
        report(notes);
        const Runs recent = listedHistory(RunDepth::Whole);
        const Runs wanted = runsWhere(recent, std::not_fn(&Run::isWhole));
        const std::set<RunPtr> isRecent(recent.begin(), recent.end());
        Runs older = runsWhere(all, &Run::isOnlyListed);
        std::erase_if(older, [&](const RunPtr& run) { return isRecent.contains(run); });
        if (!wanted.empty() || !older.empty()) {
            ++m_historyReads;
            fetch(wanted, RunDepth::Whole, {});
            fetch(older, RunDepth::Outline, [this] {
                m_historyReads = std::max(0, m_historyReads - 1);
                emit runsChanged();
            });
        }
    }
    if (done && isReadingHistory()) // queued, since it may open a dialog
        fetch({}, RunDepth::Whole, [this, done] { QMetaObject::invokeMethod(this, done, Qt::QueuedConnection); });
    else if (done)
        done();
}

void Workspace::readRuns(const Runs& listed, const std::function<void()>& done)
{
    Runs wanted;
    if (!std::ranges::all_of(listed, &Run::isWhole)) {
        std::vector<Problem> notes;
        wanted =
            withinExtent(findListed(originKeys(listed)), [](const QString&) { return HistoryExtent::usual(); }, &notes);
        std::erase_if(wanted, std::mem_fn(&Run::isWhole));
        for (Problem& note : notes)
            note.cause = Tr::tr("a choice of its runs was too large to hold, so only the newest of those were read");
        report(notes);
    }
    if (wanted.empty() && m_runReads == 0)
        return done();
    ++m_runReads;
    fetch(wanted, RunDepth::Whole, [this, done] {
        m_runReads = std::max(0, m_runReads - 1);
        done();
    });
}

void Workspace::fetch(const Runs& listed, RunDepth depth, const std::function<void()>& done)
{
    const auto work = [listed, depth, bases = m_sources.timeBases](const LoadObserver& observer) {
        const auto onBatch = [&](Loaded part, int /*filesDone*/, int /*fileCount*/) {
            observer.onProgress(withTimeBases(std::move(part), bases), 0, 0);
        };
        readListed(listed, depth, {onBatch, observer.cancellation});
        return Loaded();
    };
    m_loading.enqueue({work, done});
}

} // namespace benchlens
