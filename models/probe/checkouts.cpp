#include "probe/checkouts.h"

#include "probe/git.h"
#include "probe/process.h"
#include "results/text.h"

#include <QDir>

namespace benchlens {

Checkouts::Checkouts(const QString& repository)
    : m_repository(git(repository, {"rev-parse", "--path-format=absolute", "--git-dir"}))
{
    if (!m_folder.isValid())
        throw ProbeError(Failure::Setup, phrase("no temporary folder can be made: %1", m_folder.errorString()));
}

QString Checkouts::hashOf(const QString& revision) const
{
    return git(m_repository, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
}

QString Checkouts::subjectOf(const QString& hash) const
{
    return git(m_repository, {"log", "-1", "--no-show-signature", "--format=%s", hash});
}

bool Checkouts::isAncestor(const QString& older, const QString& newer) const
{
    return git(m_repository, {"rev-list", "-1", older, "--not", newer}).isEmpty();
}

QStringList Checkouts::parentsOf(const QString& hash) const
{
    return git(m_repository, {"rev-parse", hash + "^@"}).split(u'\n', Qt::SkipEmptyParts);
}

QStringList Checkouts::suspects(const QStringList& good, const QString& bad) const
{
    QStringList hashes = git(m_repository, QStringList{"rev-list", "--bisect-all", bad, "--not"} + good)
                             .split(u'\n', Qt::SkipEmptyParts);
    for (QString& line : hashes)
        line = line.section(u' ', 0, 0);
    return hashes;
}

QString Checkouts::checkOut(const QString& hash) const
{
    // Not `git worktree`, which would note the tree in the user's repository and run its hooks.
    git(m_folder.path(), {"clone", "--quiet", "--shared", "--no-checkout", m_repository, hash});
    git(m_folder.filePath(hash), {"checkout", "--quiet", "--detach", hash});
    return m_folder.filePath(hash);
}

void Checkouts::discard(const QString& hash) const
{
    QDir(m_folder.filePath(hash)).removeRecursively();
}

} // namespace benchlens
