#include "sources/files/run_assembler.h"

#include "base/paths.h"
#include "base/text.h"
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
        closeArchives();
    if (readings.size() == 1 && readings.front().path == file.path)
        return addFile(file, std::move(readings.front().reading));
    Root root = file.root;
    root.hasWrapperFolder = file.wasNamed() && lieInOneFolder(readings, file.path);
    m_archives.push_back({root, std::move(readings)});
}

void RunAssembler::finish()
{
    closeArchives();
    closeTrees();
    addWaiting();
}

void RunAssembler::closeArchives()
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
    if (!file.wasNamed() && (reading.isForeign || isEmptyBystander(file.path, reading) || isInCacheScratch))
        return passOver(file, reading);
    for (Problem& problem : reading.problems) {
        problem.wasNamed = file.wasNamed();
        m_loaded.problems.push_back(std::move(problem));
    }
    m_folderHasSummary |= reading.role == Reading::Role::ExecutionSummary;
    const bool isPart = reading.role == Reading::Role::Part;
    m_hasSeenCache |= isPart && reading.runs.front().tuning;
    const bool joins = isPart && (m_joinsNamedFiles || !file.wasNamed());
    const bool mayRestate = !file.wasNamed() && reading.role >= Reading::Role::Printout;
    const QString tree =
        isAtOrBelow(reading.tree, file.root.path) || file.root.path == "." ? reading.tree : file.root.path;
    for (Run& run : reading.runs) {
        if (joins)
            m_parts[run.origin.kind].push_back(std::move(run));
        else if (reading.role == Reading::Role::PartOfTree)
            m_trees.try_emplace(tree, Tree{file.root}).first->second.parts[run.origin.part].push_back(std::move(run));
        else if (mayRestate)
            m_waiting.push_back({std::move(run), file.root, static_cast<int>(reading.runs.size()), reading.role});
        else
            addRun(std::move(run), file.root, static_cast<int>(reading.runs.size()));
    }
}

void RunAssembler::passOver(const ListedFile& file, const Reading& reading)
{
    // What a harness keeps beside its results is no loss, and would hide one among hundreds of names.
    static const QRegularExpression byProduct(
        R"(/tukey\.json$|/criterion/(.*/)?report/|\.json(-freqs)?-bin/\d+\.bin$)");
    if (reading.role != Reading::Role::PartOfTree && !file.path.contains(byProduct))
        m_loaded.passedOver.append(file.path);
    if (reading.isUnreadKind && !m_notedCauses.contains(reading.problems.front().cause))
        m_loaded.problems.push_back(
            {Problem::Kind::Note, file.path, *m_notedCauses.insert(reading.problems.front().cause)});
}

void RunAssembler::closeTrees()
{
    const auto valuesOf = [](const std::vector<Run>& parts) {
        QSet<size_t> prints;
        for (const Run& part : parts)
            prints.insert(part.measurements.fingerprint());
        return prints;
    };
    for (auto& [path, tree] : std::exchange(m_trees, {})) {
        // Criterion's last run is `new`, which it also saves as `base` unless told another name.
        std::vector<std::vector<Run>> runs;
        if (tree.parts.contains("new")) {
            runs.push_back(std::move(tree.parts.extract("new").mapped()));
            if (tree.parts.contains("base") && valuesOf(runs.front()).intersects(valuesOf(tree.parts["base"])))
                tree.parts.erase("base");
        }
        for (auto& [name, parts] : tree.parts)
            runs.push_back(std::move(parts));
        for (int record = 0; record < std::ssize(runs); ++record) {
            addJoined(runs[record], tree.root, static_cast<int>(runs.size()), [&, &path = path](Run& run) {
                run.origin.path = path;
                run.origin.record = record;
            });
        }
    }
}

/// Teams keep the console's output beside the JSON, and one execution must not count twice.
void RunAssembler::addWaiting()
{
    QSet<QString> restating;
    for (const Reading::Role role : {Reading::Role::Table, Reading::Role::Printout}) {
        // Only against better files: two of one sort are two executions, however alike.
        std::vector<Waiting*> fresh;
        for (Waiting& each : m_waiting) {
            if (each.role == role && m_known.holdsSameAs(each.run))
                restating.insert(each.run.origin.path);
            else if (each.role == role)
                fresh.push_back(&each);
        }
        for (Waiting* each : fresh)
            addRun(std::move(each->run), each->root, each->runsInFile);
    }
    m_waiting.clear();
    QStringList paths = restating.values();
    paths.sort();
    if (!paths.isEmpty())
        m_loaded.problems.push_back(
            {Problem::Kind::Note, paths.front(),
             paths.size() == 1 ? Tr::tr("repeats the results of another file, so they count once")
                               : Tr::tr("this file and %1 more repeat the results of others, which count once")
                                     .arg(paths.size() - 1)});
}

void RunAssembler::addJoined(const std::vector<Run>& parts, const Root& root, int runCount,
                             const std::function<void(Run&)>& adjust)
{
    const auto join = [&] {
        Run run = readerOf(parts.front().origin.kind).join(parts);
        if (adjust)
            adjust(run);
        addRun(std::move(run), root, runCount);
    };
    if (std::optional<Problem> problem = problemIn(join)) {
        problem->path = QFileInfo(parts.front().origin.path).path();
        m_loaded.problems.push_back(*problem);
    }
}

void RunAssembler::closeFolder()
{
    for (const auto& [kind, parts] : std::exchange(m_parts, {})) {
        if (!m_folderHasSummary || !parts.front().isBenchmarkRun())
            addJoined(parts, m_folderRoot, 1);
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
    if (run.origin.topName.isEmpty())
        run.origin.topName = below.isEmpty() ? root.label : below.section(u'/', top, top);
    run.name = below.isEmpty() ? root.label : root.label + u'/' + below;
    if (runsInFile > 1 || run.origin.record > 0)
        run.name +=
            " #" + QString::number(run.origin.record + 1) + (run.origin.part.isEmpty() ? "" : " ") + run.origin.part;
    m_known.add(run);
    m_loaded.runs.push_back(std::make_shared<const Run>(std::move(run)));
}

} // namespace benchlens
