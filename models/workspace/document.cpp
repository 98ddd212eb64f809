#include "workspace/document.h"
#include "base/text.h"

#include "results/run_id.h"
#include "sources/files/output_file.h"
#include "workspace/library_work.h"
#include "workspace/workspace_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include <algorithm>

namespace benchlens {
namespace {

QDir copiesFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/benchlens/unsaved";
}

/// Without what does not count as a change: the view, the selection, and files that arrive in a side's folder.
QByteArray contentOf(SavedWork work)
{
    work.selectedRuns.clear();
    work.view = {};
    work.runIds.clear();
    for (SideQuery& side : work.sides) {
        if (!side.path.isEmpty())
            side.originKeys.clear();
    }
    return workspaceJson(work, QDir::rootPath());
}

QByteArray openRunsAndSidesOf(const SavedWork& work)
{
    return contentOf({{}, work.sources, work.sides});
}

} // namespace

Document::Document(Workspace& workspace, Selection& selection)
    : m_workspace(workspace)
    , m_selection(selection)
    , m_copyPath(copiesFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + u'.' + workspaceSuffix))
    , m_copyLock(m_copyPath + ".lock")
{
    m_copyTimer.setSingleShot(true);
    connect(&m_copyTimer, &QTimer::timeout, this, &Document::keepCopy);
    connect(&workspace, &Workspace::sourcesChanged, &m_copyTimer, qOverload<>(&QTimer::start));
    for (const auto signal :
         {&Selection::sidesChanged, &Selection::metricSettingsChanged, &Selection::compareChoicesChanged,
          &Selection::historyChoicesChanged, &Selection::annotationsChanged, &Selection::chartStylesChanged})
        connect(&selection, signal, &m_copyTimer, qOverload<>(&QTimer::start));
    connect(&m_library, &LibrarySync::synced, this, &Document::keepCopy);
    connect(&selection, &Selection::sidesChosen, this, [this] { m_openedSides.reset(); });
}

SavedWork Document::work() const
{
    SavedWork work{m_selection.choices()};
    m_library.leaveOutSaved(work);
    work.sources = m_workspace.sourcesInUse();
    work.sides = queriesOf(m_selection.chosenSides());
    if (m_openedSides) {
        // Runs that the user removed leave their sides. Runs whose files are only missing stay.
        std::vector<SideQuery> kept = *m_openedSides;
        for (SideQuery& side : kept)
            side.originKeys.removeIf([&](const QString& id) { return m_workspace.sources().removed.contains(id); });
        if (std::ranges::none_of(kept, [](const SideQuery& side) { return side.originKeys.isEmpty(); }))
            work.sides = kept;
    }
    work.selectedRuns = originKeys(m_selection.chosenRuns());
    return work;
}

bool Document::isModified() const
{
    if (!m_path.isEmpty())
        return contentOf(work()) != m_savedContent;
    const SavedWork own = work();
    const HistoryChoices& history = own.history;
    return !own.annotations.isEmpty() || !history.excludedRuns.isEmpty() || !history.rules.isEmpty() ||
           !history.joins.empty() || !m_workspace.sources().names.isEmpty() || own.charts != m_bundledStyles;
}

std::optional<Problem> Document::open(const QString& path)
{
    const OrProblem<SavedWork> read = readWorkspaceFile(path);
    if (const auto* problem = std::get_if<Problem>(&read))
        return *problem;
    restore(std::get<SavedWork>(read), QFileInfo(path).absoluteFilePath());
    m_mergeBase = std::get<SavedWork>(read);
    m_savedContent = contentOf(work());
    return {};
}

void Document::openBundle(const SavedWork& bundled)
{
    SavedWork own = bundled;
    takeSharedPart({}, own); // which comes from the library, as for any other
    restore(own, {});
    m_bundledStyles = bundled.charts;
}

OrProblem<MergedWork> Document::mergedWithFile(const QString& path, const Resolutions& resolutions) const
{
    if (const QFileInfo file(path); !file.isFile() || file.size() == 0 || file != QFileInfo(m_path))
        return MergedWork{work()};
    const OrProblem<SavedWork> theirs = readWorkspaceFile(m_path);
    if (const auto* problem = std::get_if<Problem>(&theirs))
        return Problem{
            Problem::Kind::Unwritten, path,
            Tr::tr("was changed elsewhere and cannot be merged (%1); save under another name").arg(problem->cause)};
    return mergeWork(m_mergeBase, work(), std::get<SavedWork>(theirs), resolutions);
}

std::vector<WorkConflict> Document::conflictsAt(const QString& path, const Resolutions& resolutions) const
{
    const OrProblem<MergedWork> merged = mergedWithFile(path, resolutions);
    return std::holds_alternative<MergedWork>(merged) ? std::get<MergedWork>(merged).conflicts
                                                      : std::vector<WorkConflict>();
}

std::optional<Problem> Document::save(const QString& path, const ViewState& view, const Resolutions& resolutions)
{
    // Held from reading the file to replacing it. Where no lock can be made, the writing will say why.
    const QFileInfo file(path);
    QLockFile lock(lockPathOf(path));
    if (!lock.tryLock(2000) && lock.error() == QLockFile::LockFailedError)
        return Problem{Problem::Kind::Unwritten, path, Tr::tr("is being saved by another window; try again")};
    OrProblem<MergedWork> merged = mergedWithFile(path, resolutions);
    if (const auto* problem = std::get_if<Problem>(&merged))
        return *problem;
    auto& [saved, conflicts] = std::get<MergedWork>(merged);
    if (!conflicts.empty())
        return Problem{Problem::Kind::Unwritten, path,
                       Tr::tr("has just been changed elsewhere; save again to settle that")};
    saved.view = view;
    QHash<QString, QString> knownIds = m_mergeBase.runIds; // of runs that are missing today too
    knownIds.insert(std::exchange(saved.runIds, {}));
    for (const QString& key : saved.keysWorthFollowing()) {
        if (const Runs open = m_workspace.find({key}); !open.empty() || knownIds.contains(key))
            saved.runIds.insert(key, open.empty() ? knownIds[key] : runId(*open.front()));
    }
    if (std::optional<Problem> problem = saveFile(path, workspaceJson(saved, path), m_workspace.sources().paths()))
        return problem;

    m_path = file.absoluteFilePath();
    m_mergeBase = saved;
    const SavedWork own = work();
    if (openRunsAndSidesOf(saved) != openRunsAndSidesOf(own))
        restore(saved, QString(m_path));
    else if (contentOf(saved) != contentOf(own)) // neither holds what a library keeps
        m_selection.setChoices(
            m_library.location().isEmpty() ? saved : mergeWork(own, saved, {m_selection.choices()}, {}).work);
    m_savedContent = contentOf(work());
    keepCopy();
    return {};
}

std::optional<Problem> Document::moveSource(const QString& from, const QString& to, const ViewState& view)
{
    if (from.isEmpty()) // it has come back meanwhile
        return {};
    SavedWork moved = work();
    moved.move(from, to);
    QStringList expected = moved.sources.names.keys() + moved.history.excludedRuns.values();
    for (const SideQuery& side : moved.sides)
        expected += side.originKeys;
    expected.removeIf([&](const QString& id) { return to.isEmpty() || !isAtOrBelow(pathInOriginKey(id), to); });
    if (!expected.isEmpty() && std::ranges::none_of(expected, [](const QString& id) {
            return QFileInfo::exists(storedFileOf(pathInOriginKey(id)));
        }))
        return Problem{.path = to, .cause = Tr::tr("holds none of the runs that were in %1").arg(from)};

    moved.view = view;
    restore(moved, QString(m_path));
    keepCopy();
    return {};
}

void Document::close()
{
    m_path.clear();
    m_savedContent.clear();
    m_bundledStyles = {};
    m_workspace.clear();
    m_selection.setChoices({});
    m_openedSides.reset();
    keepCopy();
}

QString Document::abandonedCopy()
{
    for (const QFileInfo& copy :
         copiesFolder().entryInfoList({QString("*.") + workspaceSuffix}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // only the death of its process frees it
        if (lock.tryLock())
            return copy.filePath();
    }
    return {};
}

std::optional<Problem> Document::recover(const QString& copy)
{
    const OrProblem<SavedWork> read = readWorkspaceFile(copy);
    if (const auto* problem = std::get_if<Problem>(&read))
        return *problem;
    const auto& unsaved = std::get<SavedWork>(read);
    restore(unsaved, unsaved.copyOf);
    const OrProblem<SavedWork> base = parseWorkspace(unsaved.mergeBase.toUtf8(), m_path);
    m_mergeBase = std::holds_alternative<SavedWork>(base) ? std::get<SavedWork>(base) : SavedWork();
    keepCopy();
    if (QFile::exists(m_copyPath) || !isModified())
        QFile::remove(copy);
    return {};
}

void Document::restore(const SavedWork& saved, const QString& path)
{
    close();
    m_path = path;
    m_selection.setChoices(saved);
    m_openedSides = saved.sides;
    m_workspace.restore(saved.sources, [this, saved, path] {
        if (SavedWork followed = saved; followed.followMovedRuns(m_workspace.listedRuns()))
            return restore(followed, path);
        std::vector<Side> sides = evaluate(saved.sides, LoadedRuns(m_workspace.listedRuns()));
        m_workspace.report(saved.lossesOf(sides, path));
        if (m_openedSides)
            m_selection.restoreSides(std::move(sides));
        emit restored(saved);
    });
}

void Document::keepCopy()
{
    if (isModified()) {
        SavedWork unsaved = work();
        unsaved.copyOf = m_path;
        if (!m_path.isEmpty())
            unsaved.mergeBase = QString(workspaceJson(m_mergeBase, m_path));
        copiesFolder().mkpath(".");
        if (!m_copyLock.isLocked())
            m_copyLock.tryLock();
        const std::optional<Problem> problem = saveFile(m_copyPath, workspaceJson(unsaved, m_copyPath), {});
        if (problem && std::ranges::count(m_workspace.problems(), m_copyPath, &Problem::path) == 0)
            m_workspace.report(
                {{problem->kind, m_copyPath, Tr::tr("the copy kept in case of a crash %1").arg(problem->cause)}});
    } else if (m_copyLock.isLocked()) {
        QFile::remove(m_copyPath);
        m_copyLock.unlock();
    }
    emit stateChanged();
}

} // namespace benchlens
