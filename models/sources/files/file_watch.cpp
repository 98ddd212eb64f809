#include "sources/files/file_watch.h"

#include "base/paths.h"
#include "sources/library/library.h"

#include <QDateTime>
#include <QElapsedTimer>
#include <QThread>

#include <algorithm>

namespace benchlens {
namespace {

constexpr int shortestPause = 1000;

QString folderOf(const QString& path)
{
    return path.section(u'/', 0, -2);
}

/// The folders where one file's meaning hangs on the others at or below them: the parts of a run, and what repeats it.
QSet<QString> jointFolders(const Runs& runs)
{
    static const QStringList repeating = {"perfzero", "google-console", "google-csv"};
    QSet<QString> folders;
    for (const RunPtr& run : runs) {
        if (run->origin.path != run->origin.firstFile())
            folders.insert(run->origin.path);
        else if (repeating.contains(run->origin.kind))
            folders.insert(folderOf(run->origin.path));
    }
    return folders;
}

/// Narrows the listing to what must be read again, and adds that and what is gone to `stale`.
Listing changedFiles(WatchedPaths& watched, const Runs& runs, QSet<QString>& stale)
{
    auto before = watched.stamps;
    Listing listing = watched.list({});
    QSet<QString> changed;
    for (const auto& [path, stamp] : std::as_const(watched.stamps).asKeyValueRange()) {
        if (!before.contains(path) || before.take(path) != stamp)
            changed.insert(path);
    }
    changed.unite({before.keyBegin(), before.keyEnd()});
    if (changed.isEmpty())
        return {};

    QSet<QString> folders;
    for (QString path : std::as_const(changed)) {
        while (!(path = folderOf(path)).isEmpty())
            folders.insert(path);
    }
    folders.intersect(jointFolders(runs));
    std::erase_if(listing.files, [&](const ListedFile& file) {
        return !changed.contains(file.path) && !isAtOrBelowAny(file.path, folders);
    });
    listing.libraries.removeIf([&](const QString& library) { return !changed.contains(library); });
    stale.unite(changed);
    for (const ListedFile& file : listing.files)
        stale.insert(file.path);
    std::erase_if(listing.problems, [&](const Problem& problem) { return !changed.contains(problem.path); });
    return listing;
}

/// File times move in ticks of some milliseconds, so a second write within the tick would leave the stamp as it is.
/// Reading after the tick gets that write too.
void waitOutTickOf(const QHash<QString, FileStamp>& stamps)
{
    constexpr int longestTick = 20;
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    const auto isFresh = [&](const FileStamp& stamp) { return std::abs(now - stamp.statusChanged) < longestTick; };
    if (std::ranges::any_of(stamps, isFresh))
        QThread::msleep(longestTick);
}

} // namespace

Listing WatchedPaths::list(const Cancellation& cancellation)
{
    Listing listing = listFiles(rootsOf(paths), cancellation);
    const QHash<QString, FileStamp> before = std::exchange(stamps, {});
    for (const ListedFile& file : listing.files)
        stamps.insert(file.path, stampOf(file));
    for (const QString& library : std::as_const(listing.libraries)) {
        try {
            stamps.insert(library, {Library(library).changeCount()});
        } catch (const LibraryError&) { // what was read stays on show while a server is away
            stamps.insert(library, before.value(library));
        }
    }
    for (const Problem& problem : listing.problems)
        stamps.insert(problem.path, {});
    waitOutTickOf(stamps);
    return listing;
}

FileWatch::FileWatch(std::function<Runs()> openRuns)
    : m_openRuns(std::move(openRuns))
    , m_job([this](Look look) { finish(std::move(look)); })
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &FileWatch::look);
    connect(&m_job, &JobState::failed, this, [this] { m_timer.start(shortestPause); });
}

void FileWatch::add(WatchedPaths watched)
{
    ++m_generation;
    std::erase_if(m_watched, [&](const WatchedPaths& each) { return each.paths == watched.paths; });
    m_watched.push_back(std::move(watched));
    m_timer.start(shortestPause);
}

void FileWatch::clear()
{
    ++m_generation;
    m_watched.clear();
    m_timer.stop();
}

void FileWatch::look()
{
    if (m_isPaused)
        return m_timer.start(shortestPause);
    m_job.request([start = Look{m_generation, m_watched}, runs = m_openRuns()] {
        Look look = start;
        for (WatchedPaths& watched : look.watched) {
            QElapsedTimer listing;
            listing.start();
            const Listing changed = changedFiles(watched, runs, look.changes.staleFiles);
            look.milliseconds += listing.elapsed();
            look.changes.loaded.append(readFiles(changed, watched.options));
        }
        return look;
    });
}

void FileWatch::finish(Look look)
{
    if (look.generation != m_generation)
        return;
    m_watched = std::move(look.watched);
    m_timer.start(std::max(shortestPause, 20 * static_cast<int>(look.milliseconds)));
    if (!look.changes.staleFiles.isEmpty())
        emit changed(look.changes);
}

} // namespace benchlens
