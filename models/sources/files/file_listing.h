#pragma once

#include "base/cancellation.h"
#include "base/paths.h"
#include "base/problem.h"

#include <QStringList>

#include <functional>
#include <vector>

class QFileInfo;

namespace benchlens {

/// A path that the user named.
struct Root {
    QString path;
    QString label;                 ///< the shortest end of the path that tells it from the others
    bool hasWrapperFolder = false; ///< it is an archive of one folder, as `tar c results` makes
};

std::vector<Root> rootsOf(const QStringList& paths);

/// Differs once a file has been written. Times are in Unix milliseconds.
struct FileStamp {
    qint64 size = -1;
    qint64 modified = 0;
    qint64 statusChanged = 0; ///< which, unlike the other two, a copying tool cannot keep

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

FileStamp stampOf(const QFileInfo& file);

struct ListedFile {
    QString path;
    Root root;

    bool wasNamed() const { return path == root.path; }
};

/// The archive's, for a path that leads into one.
FileStamp stampOf(const ListedFile& file);

struct Listing {
    std::vector<ListedFile> files; ///< in natural order, the files of a folder together

    std::vector<Problem> problems;
    QStringList passedOver; ///< pipes, devices and the like
    QStringList libraries;  ///< among the roots
};

/// Walks folders, leaving out hidden names. A folder that links lead to twice is walked once.
Listing listFiles(const std::vector<Root>& roots, const Cancellation& cancellation = {});

/// As QDir::cleanPath, but `link/..` leads where the system takes it.
QString cleanedPath(const QString& path);

} // namespace benchlens
