#include "workspace/workspace.h"

#include "formats/result_files.h"
#include "results/text.h"

#include <QDir>
#include <QSet>

namespace benchlens {
namespace {

RunPtr renamed(const Run& run, const QString& name)
{
    auto copy = std::make_shared<Run>(run);
    copy->name = name;
    return copy;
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
        absolute.append(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    std::erase_if(m_problems, [&](const Problem& problem) {
        return std::ranges::any_of(absolute, [&](const QString& root) { return isAtOrBelow(problem.path, root); });
    });
    emit problemsChanged();
    m_paths += absolute;
    m_paths.removeDuplicates();

    const auto watched = std::make_shared<WatchedPaths>(WatchedPaths{absolute, loadOptionsFor(absolute, options)});
    const auto announce = [this, absolute, watched] {
        m_watch.add(*watched);
        const auto isBarren = [&](const QString& path) { return QFileInfo(path).isDir() && sidesOf({path}).empty(); };
        for (const QString& path : absolute) {
            if (isBarren(path))
                add({.problems = {{.path = path, .cause = phrase("holds no result file"), .wasNamed = true}}});
        }
        emit opened(sidesOf(absolute));
    };
    m_loading.enqueue({[=](const LoadObserver& observer) {
                           return readFiles(watched->list(observer.isCancelled), watched->options, observer);
                       },
                       announce});
}

void Workspace::clear()
{
    m_loading.cancel();
    m_watch.clear();
    m_paths.clear();
    m_timeBases.clear();
    m_names.clear();
    m_problems.clear();
    m_passedOver = 0;
    removeRunsIf([](const Run&) { return true; });
    emit problemsChanged();
}

void Workspace::remove(const QStringList& runIds)
{
    const QSet<QString> doomed(runIds.begin(), runIds.end());
    removeRunsIf([&](const Run& run) { return doomed.contains(runId(run)); });
}

void Workspace::rename(const QString& runId, const QString& name)
{
    if (!m_places.contains(runId) || name.isEmpty())
        return;
    m_names.insert(runId, name);
    RunPtr& run = m_runs[m_places[runId]];
    run = renamed(*run, name);
    emit runsChanged();
}

void Workspace::setTimeBasis(const QStringList& runIds, const TimeBasis& basis)
{
    for (const QString& id : runIds)
        m_timeBases.insert(id, basis);
    m_loading.enqueue({[runs = find(runIds), basis](const LoadObserver&) {
        Loaded loaded;
        for (const RunPtr& run : runs) {
            OrProblem<Run> result = withTimeBasis(*run, basis);
            if (const auto* problem = std::get_if<Problem>(&result))
                loaded.problems.push_back(*problem);
            else
                loaded.runs.push_back(std::make_shared<const Run>(std::get<Run>(std::move(result))));
        }
        return loaded;
    }});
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
    return sidesOf(m_paths);
}

void Workspace::add(const Loaded& part)
{
    for (const RunPtr& run : part.runs) {
        const QString id = runId(*run);
        if (!m_places.contains(id)) {
            m_places.insert(id, m_runs.size());
            m_runs.emplace_back();
        }
        m_runs[m_places[id]] = m_names.contains(id) ? renamed(*run, m_names[id]) : run;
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
    // A run outlasts a half-written file, and keeps its place in selections until the file is whole again.
    QSet<QString> gone = changes.staleFiles;
    for (const Problem& problem : changes.loaded.problems) {
        if (problem.kind == Problem::Kind::Unreadable)
            gone.remove(problem.path);
    }
    QSet<QString> renewed;
    for (const RunPtr& run : changes.loaded.runs)
        renewed.insert(runId(*run));
    const auto isGone = [&](const Run& run) {
        return gone.contains(run.source.files.front().path) && !renewed.contains(runId(run));
    };
    if (std::ranges::any_of(m_runs, [&](const RunPtr& run) { return isGone(*run); }))
        removeRunsIf(isGone);

    const auto isOutdated = [&](const Problem& problem) {
        return changes.staleFiles.contains(problem.path) ||
               (m_paths.contains(problem.path) && QFileInfo(problem.path).isDir() && !renewed.isEmpty());
    };
    if (std::erase_if(m_problems, isOutdated) > 0)
        emit problemsChanged();
    add(changes.loaded);
    for (const QString& id : std::as_const(renewed)) {
        if (m_timeBases.contains(id))
            setTimeBasis({id}, m_timeBases.value(id));
    }
}

void Workspace::removeRunsIf(const std::function<bool(const Run&)>& condition)
{
    std::erase_if(m_runs, [&](const RunPtr& run) { return condition(*run); });
    m_places.clear();
    for (size_t place = 0; place < m_runs.size(); ++place)
        m_places.insert(runId(*m_runs[place]), place);
    emit runsChanged();
}

std::vector<Side> Workspace::sidesOf(const QStringList& paths) const
{
    std::vector<Side> sides;
    QHash<QString, size_t> places;
    for (const Root& root : rootsOf(paths)) {
        places.insert(root.path, sides.size());
        sides.push_back({root.label});
    }
    for (const RunPtr& run : m_runs) {
        // The first file stands for a run of entry files, which a shell pattern may have named one by one.
        for (QString path = run->source.files.front().path; !path.isEmpty(); path = path.section(u'/', 0, -2)) {
            if (const auto place = places.constFind(path); place != places.cend())
                sides[*place].runs.push_back(run);
        }
    }
    std::erase_if(sides, [](const Side& side) { return side.runs.empty(); });
    return sides;
}

} // namespace benchlens
