#include "workspace/workspace.h"

#include "results/text.h"

#include "workspace/run_groups.h"
#include <QDir>
#include <QSet>

namespace benchlens {
namespace {

bool isBelowAny(const QString& runId, const QStringList& roots)
{
    // A run of entry files has its folder for a path, though a shell pattern may have named the files.
    const QString path = pathInRunId(runId);
    return std::ranges::any_of(roots,
                               [&](const QString& root) { return isAtOrBelow(path, root) || isAtOrBelow(root, path); });
}

} // namespace

Workspace::Workspace()
    : m_watch([this] { return m_runs; })
{
    connect(&m_watch, &FileWatch::changed, this, &Workspace::applyChanges);
    connect(&m_loading, &LoadQueue::loaded, this, &Workspace::add);
}

void Workspace::open(const QStringList& paths, const ReadOptions& options)
{
    QStringList absolute;
    for (const QString& path : paths)
        absolute.append(QFileInfo(cleanedPath(path)).absoluteFilePath());
    std::erase_if(m_problems, [&](const Problem& problem) {
        return std::ranges::any_of(absolute, [&](const QString& root) { return isAtOrBelow(problem.path, root); });
    });
    emit problemsChanged();
    m_sources.removed.removeIf([&](const QString& id) { return isBelowAny(id, absolute); });
    std::erase_if(m_sources.opened, [&](const OpenedPaths& each) { return each.paths == absolute; });
    read(m_sources.opened.emplace_back(OpenedPaths{absolute, options}),
         [this, absolute] { emit opened(sidePerPath(absolute, m_runs)); });
    emit sourcesChanged();
}

void Workspace::restore(const Sources& sources, const std::function<void()>& done)
{
    m_sources = sources;
    for (const OpenedPaths& source : sources.opened)
        read(source, [] {});
    m_loading.enqueue({[](const LoadObserver&) { return Loaded(); }, done});
}

void Workspace::read(const OpenedPaths& source, const std::function<void()>& done)
{
    const auto watched =
        std::make_shared<WatchedPaths>(WatchedPaths{source.paths, loadOptionsFor(source.paths, source.options)});
    const auto finish = [this, paths = source.paths, watched, done] {
        m_watch.add(*watched);
        for (const QString& path : paths) {
            if (QFileInfo(path).isDir() && sidePerPath({path}, m_runs).empty())
                report({{.path = path, .cause = phrase("holds no result file"), .wasNamed = true}});
        }
        done();
    };
    const auto work = [watched, bases = m_sources.timeBases](const LoadObserver& observer) {
        const auto onProgress = [&](Loaded part, int filesDone, int fileCount) {
            observer.onProgress(withTimeBases(std::move(part), bases), filesDone, fileCount);
        };
        return withTimeBases(
            readFiles(watched->list(observer.isCancelled), watched->options, {onProgress, observer.isCancelled}),
            bases);
    };
    m_loading.enqueue({work, finish});
}

void Workspace::clear()
{
    m_loading.cancel();
    m_watch.clear();
    m_sources = {};
    m_givenUp.clear();
    m_problems.clear();
    m_passedOver = 0;
    removeRunsIf([](const Run&) { return true; });
    emit problemsChanged();
    emit cleared();
}

void Workspace::remove(const QStringList& runIds)
{
    for (const QString& path : m_sources.paths()) {
        if (std::ranges::any_of(runIds, [&](const QString& id) { return isBelowAny(id, {path}); }))
            m_givenUp.insert(path);
    }
    m_sources.removed.unite({runIds.begin(), runIds.end()});
    removeRunsIf([&](const Run& run) { return m_sources.removed.contains(runId(run)); });
    emit sourcesChanged();
}

void Workspace::putBack(const QStringList& runIds, const Runs& before)
{
    const QSet<QString> returning(runIds.begin(), runIds.end());
    m_sources.removed.subtract(returning);
    Runs ordered;
    for (const RunPtr& run : before) {
        if (const QString id = runId(*run); m_places.contains(id))
            ordered.push_back(std::exchange(m_runs[m_places[id]], {}));
        else if (returning.contains(id))
            ordered.push_back(run);
    }
    std::ranges::remove_copy(m_runs, std::back_inserter(ordered), nullptr);
    m_runs = std::move(ordered);
    announceRuns();
    emit sourcesChanged();
}

void Workspace::rename(const QString& runId, const QString& name)
{
    if (!m_places.contains(runId) || name.isEmpty())
        return;
    m_sources.names.insert(runId, name);
    RunPtr& run = m_runs[m_places[runId]];
    run = m_sources.asChosen(run);
    emit runsChanged();
    emit sourcesChanged();
}

void Workspace::setTimeBasis(const QStringList& runIds, const TimeBasis& basis)
{
    for (const QString& id : runIds)
        m_sources.timeBases.insert(id, basis);
    m_loading.enqueue({[runs = find(runIds), basis](const LoadObserver&) { return readAgain(runs, basis); }});
    emit sourcesChanged();
}

void Workspace::report(std::vector<Problem> problems)
{
    add({.problems = std::move(problems)});
}

Sources Workspace::sourcesInUse() const
{
    Sources used = m_sources;
    const auto isGivenUp = [this](const QString& path) {
        return m_givenUp.contains(path) && sidePerPath({path}, m_runs).empty();
    };
    for (OpenedPaths& source : used.opened)
        source.paths.removeIf(isGivenUp);
    std::erase_if(used.opened, [](const OpenedPaths& source) { return source.paths.isEmpty(); });
    used.removed.removeIf([paths = used.paths()](const QString& id) { return !isBelowAny(id, paths); });
    return used;
}

Runs Workspace::find(const QStringList& runIds) const
{
    Runs runs;
    for (const QString& id : runIds) {
        if (const auto place = m_places.constFind(id); place != m_places.cend())
            runs.push_back(m_runs[*place]);
    }
    return runs;
}

std::vector<Side> Workspace::openedPaths() const
{
    return sidePerPath(m_sources.paths(), m_runs);
}

void Workspace::add(const Loaded& part)
{
    for (const RunPtr& run : part.runs) {
        const QString id = runId(*run);
        if (m_sources.removed.contains(id))
            continue;
        if (!m_places.contains(id)) {
            m_places.insert(id, m_runs.size());
            m_runs.emplace_back();
        }
        m_runs[m_places[id]] = m_sources.asChosen(run);
    }
    m_problems.insert(m_problems.end(), part.problems.begin(), part.problems.end());
    m_passedOver += part.passedOver;
    if (!part.runs.empty())
        emit runsChanged();
    if (!part.problems.empty() || part.passedOver > 0)
        emit problemsChanged();
}

void Workspace::applyChanges(const FileChanges& changes)
{
    QSet<QString> renewed;
    for (const RunPtr& run : changes.loaded.runs)
        renewed.insert(runId(*run));
    const auto isGone = [&](const Run& run) {
        return changes.staleFiles.contains(run.source.files.front().path) && !renewed.contains(runId(run));
    };
    if (std::ranges::any_of(m_runs, [&](const RunPtr& run) { return isGone(*run); }))
        removeRunsIf(isGone);

    const auto isOutdated = [&](const Problem& problem) {
        return changes.staleFiles.contains(problem.path) ||
               (m_sources.paths().contains(problem.path) && QFileInfo(problem.path).isDir() && !renewed.isEmpty());
    };
    if (std::erase_if(m_problems, isOutdated) > 0)
        emit problemsChanged();
    add(changes.loaded);
    for (const QString& id : std::as_const(renewed)) {
        if (m_sources.timeBases.contains(id))
            setTimeBasis({id}, m_sources.timeBases.value(id));
    }
}

void Workspace::removeRunsIf(const std::function<bool(const Run&)>& condition)
{
    std::erase_if(m_runs, [&](const RunPtr& run) { return condition(*run); });
    announceRuns();
}

void Workspace::announceRuns()
{
    m_places.clear();
    for (size_t place = 0; place < m_runs.size(); ++place)
        m_places.insert(runId(*m_runs[place]), place);
    emit runsChanged();
}

} // namespace benchlens
