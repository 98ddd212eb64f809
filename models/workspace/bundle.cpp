#include "workspace/bundle.h"

#include "base/text.h"
#include "formats/stored/run_encoding.h"
#include "query/run_groups.h"
#include "sources/library/importing.h"
#include "sources/library/library_runs.h"
#include "workspace/library_work.h"
#include "workspace/workspace_file.h"

#include <QFile>
#include <QFileInfo>
#include <QTemporaryDir>

namespace benchlens {
namespace {

/// A made-up path inside the library. Origin keys are saved relative to it, so the bundle can be renamed.
QString workspacePathIn(const QString& location)
{
    return location + "/workspace";
}

void writeBundle(const QString& location, SavedWork& work, const Runs& runs, std::vector<Problem>& problems)
{
    Import import(location);
    import.add(runs);
    if (!work.history.repository.isEmpty())
        import.addCommitsOf(std::exchange(work.history.repository, {}));
    problems = import.problems;
    Library library(location);
    if (const auto known = std::ranges::find_if(runs, [](const RunPtr& run) { return run->origin.commits != nullptr; });
        known != runs.end())
        library.addCommits(*(*known)->origin.commits);

    QHash<QString, QString> keyOfId;
    for (const LibraryEntry& entry : library.entries())
        keyOfId.insert(entry.id, entry.keyIn(location));
    const LoadedRuns open(runs);
    // The bundle is one source, so what told the paths apart must become sides.
    const std::vector<Side> paths = sidePerPath(work.sources.paths(), runs);
    work.sides = queriesOf(!work.sides.empty() ? evaluate(work.sides, open)
                           : paths.size() > 1  ? paths
                                               : alternativesIn(sideOf(runsWhere(runs, &Run::isBenchmarkRun))));
    for (SideQuery& side : work.sides)
        side.path.clear();
    work.sources = {{{{location}}}};
    work.runIds.clear();
    work.changeKeys([&](const QString& key) {
        const RunPtr run = open.find(key);
        return run ? keyOfId.value(libraryIdOf(withoutSecrets(*run))) : QString();
    });
    editLibraryWork(location, [&](SavedWork& shared) { takeSharedPart(work, shared); });
    takeSharedPart({}, work);
    library.setWorkspace(workspaceJson(work, workspacePathIn(location)));
}

} // namespace

QByteArray bundleOf(SavedWork work, const Runs& runs, std::vector<Problem>& problems)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw LibraryError(Tr::tr("the temporary folder"), folder.errorString());
    QFile file(folder.filePath(QString("bundle.") + librarySuffix));
    writeBundle(file.fileName(), work, runs, problems);
    if (!file.open(QIODevice::ReadOnly))
        throw LibraryError(file.fileName(), file.errorString());
    return file.readAll();
}

std::optional<SavedWork> bundledWorkIn(const QString& location)
{
    const QString json = isServerUrl(location) ? QString() : Library(location).workspace();
    if (json.isEmpty())
        return {};
    OrProblem<SavedWork> parsed = parseWorkspace(json.toUtf8(), workspacePathIn(location));
    if (const auto* problem = std::get_if<Problem>(&parsed))
        throw LibraryError(location, problem->cause);
    // It comes from someone else, so it must name nothing outside itself.
    auto& work = std::get<SavedWork>(parsed);
    work.move(QFileInfo(location).absoluteFilePath(), location);
    work.sources = {{{{location}}}};
    work.history.repository.clear();
    return std::move(work);
}

} // namespace benchlens
