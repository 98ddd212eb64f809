#include "sources/files/file_listing.h"

#include "base/text.h"
#include "sources/library/location.h"

#include <QDateTime>
#include <QDir>
#include <QSet>

#include <algorithm>
#include <filesystem>

namespace benchlens {
namespace {

/// Qt says that a path does not exist also where a folder on the way to it may not be entered.
QString whyAbsent(const QFileInfo& info, const QString& usualCause)
{
    std::error_code error;
    const bool isForbidden =
        !std::filesystem::exists(info.filesystemFilePath(), error) && error == std::errc::permission_denied;
    return isForbidden ? Tr::tr("cannot be reached: permission denied") : usualCause;
}

QString badNameCause()
{
    return Tr::tr("its name is not UTF-8, so it cannot be opened; rename it");
}

class Walk
{
public:
    explicit Walk(Cancellation cancellation)
        : m_cancellation(std::move(cancellation))
    {
    }

    void addRoot(const Root& root)
    {
        const QFileInfo info(root.path);
        if (isLibrary(root.path))
            m_listing.libraries.append(root.path);
        else if (info.isDir())
            addFolder(root.path, root);
        else if (info.exists() || storedFileOf(root.path) != root.path)
            addFile(root.path, root);
        else if (root.path.contains(QChar::ReplacementCharacter))
            addProblem(root.path, badNameCause(), root);
        else
            addProblem(root.path, whyAbsent(info, Tr::tr("there is no such file or folder")), root);
    }

    Listing finish() && { return std::move(m_listing); }

private:
    void addProblem(const QString& path, const QString& cause, const Root& root)
    {
        m_listing.problems.push_back({.path = path, .cause = cause, .wasNamed = path == root.path});
    }

    void addFile(const QString& path, const Root& root)
    {
        if (m_seenFiles.contains(path))
            return;
        m_seenFiles.insert(path);
        m_listing.files.push_back({path, root});
    }

    /// Not by QDir, which leaves out in silence a name that it cannot decode. `plainFiles` gets the names that the
    /// folder itself says are files, which saves asking about each.
    QStringList namesIn(const QDir& folder, const Root& root, QSet<QString>& plainFiles)
    {
        if (folder.path().startsWith(":/")) // the bundled examples
            return folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::NoSort);
        QStringList names;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder.filesystemPath(), error); !error && entry != end(entry);
             entry.increment(error)) {
            const QByteArray name = QByteArray::fromStdString(entry->path().filename().string());
            if (name.startsWith('.'))
                continue;
            if (!name.isValidUtf8()) {
                addProblem(folder.filePath(fileNameText(name)), badNameCause(), root);
                continue;
            }
            names.append(name);
            if (std::error_code ignored; entry->is_regular_file(ignored))
                plainFiles.insert(names.back());
        }
        if (error)
            addProblem(folder.path(), Tr::tr("the folder cannot be read: %1").arg(asText(error.message()).toLower()),
                       root);
        return names;
    }

    void addFolder(const QString& path, const Root& root)
    {
        const QDir folder(path);
        if (m_cancellation.isRequested() || m_seenFolders.contains(folder.canonicalPath()))
            return;
        m_seenFolders.insert(folder.canonicalPath());
        QSet<QString> plainFiles;
        QStringList names = namesIn(folder, root, plainFiles);
        std::ranges::sort(names, naturalLess);
        QStringList subfolders;
        for (const QString& name : names) {
            const QString child = path == "." ? name : folder.filePath(name);
            const QFileInfo info(child);
            if (plainFiles.contains(name) || info.isFile())
                addFile(child, root);
            else if (info.isDir())
                subfolders.append(child);
            else if (info.exists())
                m_listing.passedOver.append(child);
            else
                addProblem(child, whyAbsent(info, Tr::tr("the link leads nowhere")), root);
        }
        // A real folder goes before a link to it, so that runs are named after the real one.
        std::ranges::stable_partition(subfolders, [](const QString& child) { return !QFileInfo(child).isSymLink(); });
        for (const QString& child : subfolders)
            addFolder(child, root);
    }

    Cancellation m_cancellation;
    QSet<QString> m_seenFolders;
    QSet<QString> m_seenFiles;
    Listing m_listing;
};

} // namespace

FileStamp stampOf(const QFileInfo& file)
{
    return {file.size(), file.lastModified().toMSecsSinceEpoch(), file.metadataChangeTime().toMSecsSinceEpoch()};
}

FileStamp stampOf(const ListedFile& file)
{
    const QFileInfo info(file.path);
    return stampOf(info.exists() ? info : QFileInfo(storedFileOf(file.path)));
}

QString cleanedPath(const QString& path)
{
    if (isServerUrl(path))
        return path;
    const qsizetype up = (path + u'/').lastIndexOf("/../");
    if (up < 0)
        return QDir::cleanPath(path);
    const QString folder = path.first(up + 3);
    const QString real = QFileInfo(folder).canonicalFilePath();
    const bool passesLink = !real.isEmpty() && real != QFileInfo(QDir::cleanPath(folder)).canonicalFilePath();
    return QDir::cleanPath(passesLink ? real + path.sliced(up + 3) : path);
}

std::vector<Root> rootsOf(const QStringList& paths)
{
    QStringList absolute;
    for (const QString& path : paths)
        absolute.append(absolutePathOrUrl(cleanedPath(path)));
    QHash<QString, QSet<QString>> pathsByEnd;
    for (const QString& path : absolute) {
        for (int parts = 1; parts <= path.count(u'/'); ++parts)
            pathsByEnd[path.section(u'/', -parts)].insert(path);
    }
    std::vector<Root> roots;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        int parts = 1;
        while (pathsByEnd.value(absolute[i].section(u'/', -parts)).size() > 1 && parts <= absolute[i].count(u'/'))
            ++parts;
        roots.push_back({cleanedPath(paths[i]),
                         isServerUrl(paths[i]) ? libraryLabel(paths[i]) : absolute[i].section(u'/', -parts)});
    }
    return roots;
}

Listing listFiles(const std::vector<Root>& roots, const Cancellation& cancellation)
{
    Walk walk(cancellation);
    for (const Root& root : roots)
        walk.addRoot(root);
    return std::move(walk).finish();
}

} // namespace benchlens
