#pragma once

#include "results/problem.h"

#include <QStringList>

#include <functional>
#include <vector>

namespace benchlens {

/// A path that the user named.
struct Root {
    QString path;
    QString label; ///< the shortest end of the path that tells it from the others
};

std::vector<Root> rootsOf(const QStringList& paths);

/// Whether `path` is `root` or lies below it, going by the text alone.
bool isAtOrBelow(const QString& path, const QString& root);

struct ListedFile {
    QString path;
    Root root;
    qint64 size = 0;
    qint64 modified = 0; ///< Unix milliseconds

    bool wasNamed() const { return path == root.path; }
};

struct Listing {
    std::vector<ListedFile> files; ///< in natural order, the files of a folder together

    std::vector<Problem> problems;
    int passedOver = 0; ///< pipes, devices and the like
};

/// Walks folders, leaving out hidden names. A folder that links lead to twice is walked once.
Listing listFiles(const std::vector<Root>& roots, const std::function<bool()>& isCancelled = {});

/// As QDir::cleanPath, but `link/..` leads where the system takes it.
QString cleanedPath(const QString& path);

} // namespace benchlens
