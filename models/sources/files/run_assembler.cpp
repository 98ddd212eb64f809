#include "sources/files/run_assembler.h"

#include "formats/reader.h"
#include "sources/files/result_files.h"

#include <QDir>
#include <QRegularExpression>

namespace benchlens {
namespace {

/// An empty file has no content to tell by. It may be all that a killed run left, unless its name says otherwise.
bool isEmptyBystander(const QString& path, const Reading& reading)
{
    static const QRegularExpression otherKind(
        R"(\.(log|txt|md|py|lock|err|out|stderr|stdout)$|/(stderr|stdout|BUILD)$)");
    return reading.isEmpty && path.contains(otherKind);
}

bool lieInOneFolder(const std::vector<FileReading>& members, const QString& archive)
{
    QSet<QString> tops;
    for (const FileReading& member : members) {
        if (!member.reading.runs.empty())
            tops.insert(member.path.mid(archive.size() + 1).section(u'/', 0, 0));
    }
    return tops.size() == 1;
}

} // namespace

RunAssembler::RunAssembler(Loaded start, bool joinsNamedFiles)
    : m_loaded(std::move(start))
    , m_joinsNamedFiles(joinsNamedFiles)
{
}

void RunAssembler::add(const ListedFile& file, std::vector<FileReading> readings)
{
    if (!m_archives.empty() && QFileInfo(file.path).path() != m_folder)
        finish();
    if (readings.size() == 1 && readings.front().path == file.path)
        return addFile(file, std::move(readings.front().reading));
    Root root = file.root;
    root.hasWrapperFolder = file.wasNamed() && lieInOneFolder(readings, file.path);
    m_archives.push_back({root, std::move(readings)});
}

void RunAssembler::finish()
{
    for (Archive& archive : std::exchange(m_archives, {})) {
        for (FileReading& member : archive.members)
            addFile({member.path, archive.root}, std::move(member.reading));
    }
    closeFolder();
}

void RunAssembler::addFile(const ListedFile& file, Reading reading)
{
    if (const QString folder = QFileInfo(file.path).path(); folder != m_folder) {
        closeFolder();
        m_folder = folder;
        m_folderRoot = file.wasNamed() ? rootsOf({folder}).front() : file.root;
    }
    // XLA writes each cache file into `tmp` first, and then moves it.
    const bool isInCacheScratch = m_hasSeenCache && m_folder.endsWith("/tmp") && m_folder != file.root.path;
    if (!file.wasNamed() && (reading.isForeign || isEmptyBystander(file.path, reading) || isInCacheScratch)) {
        m_loaded.passedOver.append(file.path);
        return;
    }
    for (Problem& problem : reading.problems) {
        problem.wasNamed = file.wasNamed();
        m_loaded.problems.push_back(std::move(problem));
    }
    m_folderHasSummary |= reading.role == Reading::Role::ExecutionSummary;
    const bool isPart = reading.role == Reading::Role::Part;
    m_hasSeenCache |= isPart && reading.runs.front().tuning;
    const bool joins = isPart && (m_joinsNamedFiles || !file.wasNamed());
    for (Run& run : reading.runs) {
        if (joins)
            m_parts[run.origin.kind].push_back(std::move(run));
        else
            addRun(std::move(run), file.root, static_cast<int>(reading.runs.size()));
    }
}

void RunAssembler::closeFolder()
{
    for (const auto& kindAndParts : std::exchange(m_parts, {})) {
        const std::vector<Run>& parts = kindAndParts.second;
        if (m_folderHasSummary && parts.front().isBenchmarkRun())
            continue;
        if (auto problem = problemIn([&] { addRun(readerOf(kindAndParts.first).join(parts), m_folderRoot, 1); })) {
            problem->path = m_folder;
            m_loaded.problems.push_back(*problem);
        }
    }
    m_folderHasSummary = false;
}

void RunAssembler::addRun(Run run, const Root& root, int runsInFile)
{
    const QString& path = run.origin.path;
    const QString below = path == root.path  ? QString()
                          : root.path == "." ? path
                                             : path.mid(root.path.size() + !root.path.endsWith(u'/'));
    run.origin.root = root.path;
    const int top = root.hasWrapperFolder && below.contains(u'/') ? 1 : 0;
    run.origin.topName = below.isEmpty() ? root.label : below.section(u'/', top, top);
    run.name = below.isEmpty() ? root.label : root.label + u'/' + below;
    if (runsInFile > 1 || run.origin.record > 0)
        run.name += " #" + QString::number(run.origin.record + 1);
    m_loaded.runs.push_back(std::make_shared<const Run>(std::move(run)));
}

} // namespace benchlens
