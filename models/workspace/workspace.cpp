#include "workspace/workspace.h"

#include "base/text.h"
#include "query/run_groups.h"
#include "sources/library/location.h"

#include <QDir>
#include <QSet>

namespace benchlens {
namespace {

bool isBelowAny(const QString& key, const QStringList& roots)
{
    // A run of entry files has its folder for a path, though a shell pattern may have named the files.
    const QString path = pathInOriginKey(key);
    return std::ranges::any_of(roots,
                               [&](const QString& root) { return isAtOrBelow(path, root) || isAtOrBelow(root, path); });
}

/// What a finished load of some paths has found.
struct Survey {
    WatchedPaths watched;
    QSet<QString> originKeys;
};

} // namespace

Workspace::Workspace(QObject* parent)
    : QObject(parent)
    , m_watch([this] { return m_read.all(); })
{
    connect(&m_watch, &FileWatch::changed, this, &Workspace::applyChanges);
    connect(&m_loading, &LoadQueue::loaded, this, &Workspace::add);
    connect(&m_loading, &LoadQueue::becameIdle, this, [this] { m_historyReads = m_runReads = 0; });
}

void Workspace::open(const QStringList& paths, const ReadOptions& options)
{
    QStringList absolute;
    for (const QString& path : paths)
        absolute.append(absolutePathOrUrl(cleanedPath(path)));
    std::erase_if(m_problems, [&](const Problem& problem) {
        return std::ranges::any_of(absolute, [&](const QString& root) { return isAtOrBelow(problem.path, root); });
    });
    emit problemsChanged();
    m_sources.removed.removeIf([&](const QString& id) { return isBelowAny(id, absolute); });
    std::erase_if(m_sources.opened, [&](const OpenedPaths& each) { return each.paths == absolute; });
    m_sources.opened.push_back({absolute, options});
    m_sources.addNamed(Runs(m_read.all()), m_read);
    announceRuns();
    read(m_sources.opened.back(), [this, absolute] { emit opened(sidePerPath(absolute, m_runs)); });
    emit sourcesChanged();
}

bool Workspace::refresh(const QString& path)
{
    const auto source = std::ranges::find(m_sources.opened, QStringList(path), &OpenedPaths::paths);
    if (source != m_sources.opened.end())
        read(*source, [] {});
    return source != m_sources.opened.end();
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
    ReadOptions options = source.options;
    options.extent = firstGlance;
    const Survey blank{{source.paths, loadOptionsFor(source.paths, options)}};
    const auto survey = std::make_shared<Survey>(blank);
    const auto work = [blank, survey, bases = m_sources.timeBases](const LoadObserver& observer) {
        Survey own = blank; // a cancelled load may still be running when it is resumed
        const auto taken = [&](Loaded part) {
            for (const RunPtr& run : part.runs)
                own.originKeys.insert(originKey(*run));
            return withTimeBases(std::move(part), bases);
        };
        const auto onProgress = [&](Loaded part, int filesDone, int fileCount) {
            observer.onProgress(taken(std::move(part)), filesDone, fileCount);
        };
        Loaded rest = taken(readFiles(own.watched.list(observer.cancellation), own.watched.options,
                                      {onProgress, observer.cancellation}));
        if (!observer.cancellation.isRequested())
            *survey = std::move(own);
        return rest;
    };
    const auto finish = [this, paths = source.paths, survey, done] {
        m_watch.add(survey->watched);
        // Left from an earlier load of these paths, and unknown to the new watch.
        removeRunsIf([&, roots = QSet(paths.begin(), paths.end())](const Run& run) {
            return roots.contains(run.origin.root) && !survey->originKeys.contains(originKey(run));
        });
        for (const QString& path : paths) {
            if (QFileInfo(path).isDir() && std::ranges::none_of(m_read.all(), [&](const RunPtr& run) {
                    return isAtOrBelow(run->origin.firstFile(), path);
                }))
                report({{.path = path, .cause = Tr::tr("holds no result file"), .wasNamed = true}});
        }
        done();
    };
    m_loading.enqueue({work, finish, source.paths});
}

void Workspace::clear()
{
    m_loadsWholeLibraries = false;
    m_hasAskedForHistory = false;
    m_loading.clear();
    m_watch.clear();
    m_sources = {};
    m_givenUp.clear();
    m_problems.clear();
    m_passedOver.clear();
    m_read = {};
    announceRuns();
    emit problemsChanged();
    emit cleared();
}

void Workspace::remove(const QStringList& originKeys)
{
    for (const QString& path : m_sources.paths()) {
        if (std::ranges::any_of(originKeys, [&](const QString& id) { return isBelowAny(id, {path}); }))
            m_givenUp.insert(path);
    }
    m_sources.removed.unite({originKeys.begin(), originKeys.end()});
    announceRuns();
    emit sourcesChanged();
}

void Workspace::putBack(const QStringList& originKeys)
{
    m_sources.removed.subtract({originKeys.begin(), originKeys.end()});
    announceRuns();
    emit sourcesChanged();
}

void Workspace::rename(const QString& key, const QString& name)
{
    const RunPtr run = m_read.find(key);
    if (!run || name.isEmpty())
        return;
    m_sources.names.insert(key, name);
    m_sources.addNamed({run}, m_read);
    announceRuns();
    emit sourcesChanged();
}

void Workspace::setTimeBasis(const QStringList& originKeys, const TimeBasis& basis)
{
    for (const QString& id : originKeys)
        m_sources.timeBases.insert(id, basis);
    readAgainWithBases(originKeys);
    emit sourcesChanged();
}

void Workspace::readAgainWithBases(const QStringList& originKeys)
{
    Loaded outdated;
    for (const QString& id : originKeys) {
        if (RunPtr run = m_read.find(id); run && m_sources.timeBases.contains(id))
            outdated.runs.push_back(std::move(run));
    }
    if (!outdated.runs.empty())
        m_loading.enqueue(
            {[outdated, bases = m_sources.timeBases](const LoadObserver&) { return withTimeBases(outdated, bases); }});
}

void Workspace::report(std::vector<Problem> problems)
{
    add({.problems = std::move(problems)});
}

Sources Workspace::sourcesInUse() const
{
    Sources used = m_sources;
    const auto isGivenUp = [this](const QString& path) {
        return m_givenUp.contains(path) && sidePerPath({path}, m_listed).empty();
    };
    for (OpenedPaths& source : used.opened)
        source.paths.removeIf(isGivenUp);
    std::erase_if(used.opened, [](const OpenedPaths& source) { return source.paths.isEmpty(); });
    used.removed.removeIf([paths = used.paths()](const QString& id) { return !isBelowAny(id, paths); });
    return used;
}

Runs Workspace::find(const QStringList& originKeys) const
{
    return runsWhere(findListed(originKeys), &Run::isWhole);
}

Runs Workspace::findListed(const QStringList& originKeys) const
{
    return m_sources.withoutRemoved(m_read.load(originKeys, {}));
}

std::vector<Side> Workspace::openedPaths() const
{
    return sidePerPath(m_sources.paths(), historyRuns());
}

void Workspace::add(const Loaded& part)
{
    // A library's newest runs come before its first listing, which has them too, and in the right order.
    if (const auto listed = std::ranges::find_if(part.runs, &Run::isOnlyListed); listed != part.runs.end()) {
        const auto isOfLibrary = [&root = (*listed)->origin.root](const Run& run) { return run.origin.root == root; };
        if (!m_read.find(originKey(**listed)))
            m_read.removeIf(isOfLibrary);
    }
    m_sources.addNamed(runsWhere(part.runs,
                                 [this](const Run& run) {
                                     const RunPtr held = run.isWhole() ? nullptr : m_read.find(originKey(run));
                                     return !held || !saysMoreThan(*held, run);
                                 }),
                       m_read);
    m_hasAskedForHistory &= std::ranges::none_of(part.runs, &Run::isOnlyListed);
    // A resumed load finds its first problems again.
    QSet<QString> known;
    for (const Problem& problem : part.problems.empty() ? std::span<Problem>() : m_problems)
        known.insert(problem.describe());
    std::ranges::copy_if(part.problems, std::back_inserter(m_problems),
                         [&](const Problem& problem) { return !known.contains(problem.describe()); });
    m_passedOver.unite({part.passedOver.begin(), part.passedOver.end()});
    if (!part.runs.empty())
        announceRuns();
    if (!part.problems.empty() || !part.passedOver.isEmpty())
        emit problemsChanged();
}

void Workspace::applyChanges(const FileChanges& changes)
{
    const auto isStale = [&](const QString& path) { return isAtOrBelowAny(path, changes.staleFiles); };
    const QStringList ids = originKeys(changes.loaded.runs);
    const QSet<QString> renewed(ids.begin(), ids.end());
    removeRunsIf([&](const Run& run) { return isStale(run.origin.firstFile()) && !renewed.contains(originKey(run)); });

    const auto isOutdated = [&](const Problem& problem) {
        return isStale(problem.path) ||
               (m_sources.paths().contains(problem.path) && QFileInfo(problem.path).isDir() && !renewed.isEmpty());
    };
    if (std::erase_if(m_problems, isOutdated) + m_passedOver.removeIf(isStale) > 0)
        emit problemsChanged();
    add(changes.loaded);
    readAgainWithBases(ids);
}

void Workspace::removeRunsIf(const std::function<bool(const Run&)>& condition)
{
    if (m_read.removeIf(condition))
        announceRuns();
}

void Workspace::announceRuns()
{
    m_listed = m_sources.withoutRemoved(m_read.all());
    m_runs = runsWhere(m_listed, &Run::isWhole);
    emit runsChanged();
}

} // namespace benchlens
