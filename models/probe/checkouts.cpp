#include "probe/checkouts.h"

#include "base/text.h"
#include "probe/folders.h"
#include "probe/process.h"
#include "vcs/commit_lookup.h"

#include <QDir>

#include <algorithm>
#include <filesystem>

namespace benchlens {
namespace {

void requireWritten(bool isWritten, const QString& tree)
{
    if (!isWritten)
        throw ProbeError(Failure::Setup, Tr::tr("%1: the temporary repository cannot be written").arg(tree));
}

} // namespace

Checkouts::Checkouts(const QString& repository)
    : m_repository(repository)
    , m_gitFolder(askGit(repository, {"rev-parse", "--path-format=absolute", "--git-common-dir"}))
{
    requireTemporaryFolder(m_folder);
}

QString Checkouts::hashOf(const QString& revision) const
{
    try {
        return askGit(m_repository, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
    } catch (const GitError&) {
        throw GitError(Tr::tr("the repository %1 has no commit, tag or branch '%2'").arg(m_repository, revision));
    }
}

QString Checkouts::subjectOf(const QString& hash) const
{
    return askGit(m_repository, {"log", "-1", "--no-show-signature", "--format=%s", hash});
}

Commit Checkouts::describe(const QString& hash) const
{
    Commit commit = describeCommit(m_repository, hash);
    // A shallow clone counts from wherever it was cut.
    if (!QFile::exists(m_gitFolder + "/shallow"))
        commit.number = askGit(m_repository, {"rev-list", "--count", "--first-parent", hash}).toLongLong();
    return commit;
}

QStringList Checkouts::firstParentsIn(const QString& range) const
{
    return gitLines(m_repository, {"rev-list", "--first-parent", "--reverse", "--end-of-options", range, "--"});
}

bool Checkouts::isAncestor(const QString& older, const QString& newer) const
{
    return askGit(m_repository, {"rev-list", "-1", older, "--not", newer}).isEmpty();
}

QStringList Checkouts::parentsOf(const QString& hash) const
{
    return gitLines(m_repository, {"rev-parse", hash + "^@"});
}

QStringList Checkouts::suspects(const QStringList& good, const QString& bad) const
{
    QStringList hashes = gitLines(m_repository, QStringList{"rev-list", "--bisect-all", bad, "--not"} + good);
    for (QString& line : hashes)
        line = line.section(u' ', 0, 0);
    return hashes;
}

/// Not `git worktree`, which would note the tree in the user's repository. Not `git clone` either: it drops the
/// settings by which a partial clone fetches, and from a shallow repository it takes only the local branches.
void Checkouts::borrowRepository(const QString& tree) const
{
    const QString folder = tree + "/.git";
    requireWritten(QDir().mkpath(folder + "/objects/info"), tree);
    for (const QString name : {"/config", "/shallow"}) {
        if (QFile::exists(m_gitFolder + name))
            requireWritten(QFile::copy(m_gitFolder + name, folder + name), tree);
    }
    QFile alternates(folder + "/objects/info/alternates");
    requireWritten(alternates.open(QIODevice::WriteOnly | QIODevice::Unbuffered) &&
                       alternates.write(QFile::encodeName(m_gitFolder + "/objects\n")) > 0,
                   tree);
    // A submodule's settings name the user's own working tree.
    for (const auto& [key, value] : {std::pair("core.worktree", tree), {"core.bare", "false"}})
        git(m_folder.path(), {"config", "--file", folder + "/config", "--replace-all", key, value});
    git(tree, {"init", "--quiet",
               "--template=", "--object-format=" + askGit(m_repository, {"rev-parse", "--show-object-format"})});
    // A build may ask `git describe`.
    git(tree, {"update-ref", "--stdin"},
        gitLines(m_repository, {"for-each-ref", "--format=update %(refname) %(objectname)", "refs/tags"}));
}

/// Git resolves a remote's relative URL from the working tree, which is another one here. It resolves a submodule's
/// from `origin`, so that remote must exist.
void Checkouts::makeRemoteUrlsAbsolute(const QString& tree) const
{
    const QDir home(m_gitFolder.endsWith("/.git") ? QFileInfo(m_gitFolder).path() : m_gitFolder);
    const QStringList remotes = git(tree, {"remote"}).split(u'\n', Qt::SkipEmptyParts);
    for (const QString& remote : remotes) {
        const QString key = "remote." + remote + ".url";
        if (const QString url = git(tree, {"config", "--default=", key}); !url.isEmpty() && !url.contains(u':'))
            git(tree, {"config", "--replace-all", key, home.absoluteFilePath(url)});
    }
    if (!remotes.contains("origin"))
        git(tree, {"config", "remote.origin.url",
                   remotes.isEmpty() ? home.path() : git(tree, {"remote", "get-url", "--", remotes.front()})});
}

QString Checkouts::checkOut(const QString& hash) const
{
    QString tree = m_folder.filePath(hash);
    borrowRepository(tree);
    makeRemoteUrlsAbsolute(tree);
    git(tree, {"checkout", "--quiet", "--force", "--no-recurse-submodules", "--detach", hash});
    // Git exits with 0 also where it could not read some of the files.
    const QStringList missing =
        git(tree, {"diff-index", "--name-only", "--diff-filter=D", hash, "--"}).split(u'\n', Qt::SkipEmptyParts);
    if (!missing.isEmpty())
        throw ProbeError(Failure::Setup,
                         Tr::tr("the checkout of %1 lacks %2, since the repository is incomplete or damaged")
                             .arg(shortCommit(hash), listed(missing)));
    return tree;
}

QString Checkouts::copyWorkingTree() const
{
    QString tree = checkOut(hashOf("HEAD"));
    const QString top = askGit(m_repository, {"rev-parse", "--show-toplevel"});
    const QString changed = askGit(top, {"diff-index", "-z", "--name-only", "HEAD", "--"}) +
                            askGit(top, {"ls-files", "-z", "--others", "--exclude-standard"});
    for (const QString& name : changed.split(QChar::Null, Qt::SkipEmptyParts)) {
        const QFileInfo own(QDir(top), name);
        const QFileInfo copy(QDir(tree), name);
        if (own.isDir() && !own.isSymLink()) // a submodule
            continue;
        std::error_code error;
        std::filesystem::remove_all(copy.filesystemFilePath(), error);
        if (!own.isFile() && !own.isSymLink())
            continue;
        QDir().mkpath(copy.path());
        std::filesystem::copy(own.filesystemFilePath(), copy.filesystemFilePath(),
                              std::filesystem::copy_options::copy_symlinks, error);
        if (error)
            throw ProbeError(Failure::Setup,
                             Tr::tr("%1 cannot be copied: %2").arg(own.filePath(), asText(error.message())));
    }
    return tree;
}

MeasuredCommand Checkouts::built(const QString& hash, const QStringList& build, Launch launch,
                                 const ProbeObserver& observer) const
{
    const QString tree = checkOut(hash);
    if (!build.isEmpty())
        runToEnd({build, tree, launch.environment}, observer);
    launch.workingFolder = QDir(tree).filePath(launch.workingFolder);
    return {launch, suiteOf(launch.command), observer};
}

void Checkouts::discard(const QString& hash) const
{
    QDir(m_folder.filePath(hash)).removeRecursively();
}

QStringList shortCommits(QStringList hashes)
{
    std::ranges::transform(hashes, hashes.begin(), shortCommit);
    return hashes;
}

} // namespace benchlens
