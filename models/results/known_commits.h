#pragma once

#include <QHash>
#include <QMap>
#include <QStringList>

namespace benchlens {

struct KnownCommit {
    QStringList parents;
    double date = 0; ///< Unix seconds
    QString author;
    QString subject;
};

/// A commit graph that travels with runs, so that their readers need no clone.
struct KnownCommits {
    QHash<QString, KnownCommit> byHash;
    QMap<QString, QString> branches; ///< name to hash
    QMap<QString, QString> tags;
    qint64 version = 0; ///< rises as its library changes
};

} // namespace benchlens
