#include "analysis/benchmark_names.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/library_access.h"
#include "items/table_text.h"
#include "items/tables/library_tables.h"
#include "sources/library/exporting.h"
#include "sources/library/importing.h"
#include "sources/library/library_runs.h"
#include "workspace/library_work.h"
#include "workspace/work_merge.h"
#include "workspace/workspace_file.h"

#include <QFileInfo>
#include <QTimeZone>

namespace benchlens {
namespace {

enum LibraryAction : std::uint8_t { AddRuns, ListRuns, RemoveRuns, ExportRuns, CopyAll, Verify, Log, StoreEvents };

const QStringList entryFilters = {"suite",        "branch", "commit", "variant", "machine",
                                  "pull-request", "since",  "before", "id"};

QString countedRuns(qint64 count)
{
    return counted(count, Tr::tr("run"), Tr::tr("runs"));
}

std::optional<qint64> dayOf(const Invocation& call, const char* option)
{
    static const QRegularExpression daysAgo(R"(^(\d{1,5})d$)");
    if (!call.has(option))
        return std::nullopt;
    if (const auto ago = daysAgo.match(call.text(option)); ago.hasMatch())
        return QDateTime::currentDateTimeUtc().addDays(-ago.captured(1).toInt()).toSecsSinceEpoch();
    const QDate day = QDate::fromString(call.text(option), Qt::ISODate);
    if (!day.isValid())
        call.refuse(Tr::tr("--%1 takes a day such as 2026-01-31, or an age such as 90d, not '%2'")
                        .arg(QString(option), call.text(option)));
    return day.startOfDay(QTimeZone::utc()).toSecsSinceEpoch();
}

std::vector<LibraryEntry> chosenEntries(const Invocation& call, Library& library)
{
    const std::optional<qint64> since = dayOf(call, "since");
    const std::optional<qint64> before = dayOf(call, "before");
    std::vector<LibraryEntry> entries = library.entries();
    const auto keep = [&](const char* option, QString LibraryEntry::* member, const QString& pattern) {
        if (call.has(option) && call.text(option).isEmpty()) // as an unset variable leaves it
            call.refuse(Tr::tr("--%1 is empty").arg(QString(option)));
        const QRegularExpression expression = wildcardExpression(pattern.arg(call.text(option)));
        if (call.has(option))
            std::erase_if(entries, [&](const LibraryEntry& entry) {
                return (entry.*member).isEmpty() || !(entry.*member).contains(expression);
            });
    };
    if (const auto bare = std::ranges::count(entries, QString(), &LibraryEntry::branch); call.has("branch") && bare > 0)
        printMessage(Tr::tr("note: --branch goes by the branch that a run records, and passes over %1 with none")
                         .arg(countedRuns(bare)));
    keep("suite", &LibraryEntry::suite, "%1");
    keep("branch", &LibraryEntry::branch, "%1");
    keep("variant", &LibraryEntry::variant, "%1");
    keep("pull-request", &LibraryEntry::pullRequest, "%1");
    keep("machine", &LibraryEntry::machine, "*%1*");
    if (const QString tagged = library.tags().value(call.text("commit")); !tagged.isEmpty())
        std::erase_if(entries, [&](const LibraryEntry& entry) {
            return entry.commit != call.text("commit") && (entry.commit.size() < 7 || !tagged.startsWith(entry.commit));
        });
    else
        keep("commit", &LibraryEntry::commit, call.text("commit").size() < 7 ? "%1" : "%1*");
    keep("id", &LibraryEntry::id, "%1*");
    std::erase_if(entries, [&](const LibraryEntry& entry) {
        const qint64 time = entry.startTime.value_or(entry.addedAt);
        return (since && time < *since) || (before && time >= *before);
    });
    return entries;
}

void printLibraryTable(const Invocation& call, const char* key, const Table& table)
{
    if (call.format() == OutputFormat::Json)
        print(jsonDocument({{key, jsonRows(table, table.allRows())}}));
    else
        printTable(table, call.format());
}

ExitStatus statusAfter(const std::vector<Problem>& problems)
{
    return reportProblems({.problems = problems}, true);
}

/// What the library says already stays, with a warning.
void moveTriageIn(const QString& location, const Inputs& workspace, std::vector<Problem>& problems)
{
    SavedWork own = sharedPartOf(workspace.work);
    moveExclusionsInto(location, workspace.runs, own);
    editLibraryWork(location, [&](SavedWork& current) {
        const MergedWork merged = mergeWork({}, sharedPartOf(current), own, {});
        takeSharedPart(merged.work, current);
        for (const WorkConflict& conflict : merged.conflicts)
            problems.push_back({Problem::Kind::Warning, location,
                                Tr::tr("%1 stays '%2', where the workspace says '%3'")
                                    .arg(conflict.subject, conflict.mine, conflict.theirs)});
    });
}

ExitStatus addRuns(const Invocation& call, const QString& location, QStringList paths)
{
    if (paths.isEmpty() && !call.has("repo"))
        call.refuse(Tr::tr("name the files or folders to add"));
    const ReadOptions options = call.readOptions();
    for (const QString& path : std::as_const(paths)) {
        if (!isLibrary(path) && !QFileInfo::exists(storedFileOf(path)))
            throw CommandError(Tr::tr("%1: there is no such file or folder").arg(path));
    }
    CiLabels labels = call.has("commit") ? CiLabels{options.labels.commit} : CiLabels::ofThisJob();
    labels.pullRequest = call.has("pull-request") ? call.text("pull-request") : labels.pullRequest;
    Import import(location, labels);
    QString repository = call.text("repo");
    if (!repository.isEmpty()) { // first, so that a wrong one is refused before anything is added
        import.addCommitsOf(repository);
        import.problems.clear(); // they come again below
    }
    ExitStatus status = ExitStatus::Done;
    for (const QString& path : QStringList(paths)) {
        if (!isWorkspaceFile(path) && !isLibrary(path))
            continue;
        const Inputs inputs = readRuns(call, {path}, true, Wanted::Anything);
        import.add(inputs.runs);
        moveTriageIn(location, inputs, import.problems);
        repository = repository.isEmpty() ? inputs.work.history.repository : repository;
        status = std::max(status, inputs.status);
        paths.removeAll(path);
    }
    Loaded rest;
    const auto store = [&](Loaded part, int filesDone, int fileCount) {
        import.add(std::exchange(part.runs, {}));
        rest.append(std::move(part));
        printProgress(Tr::tr("%1 of %2 files").arg(asText(filesDone), asText(fileCount)));
    };
    store(load(paths, options, {store}), 0, 0);
    printProgress({});
    if (!repository.isEmpty())
        import.addCommitsOf(repository);
    rest.append({.problems = import.problems});
    status = std::max({status, reportProblems(rest),
                       std::ranges::any_of(rest.problems, &Problem::isLoss) ? ExitStatus::Failed : ExitStatus::Done});
    if (import.addedCount + import.knownCount == 0 && !paths.isEmpty())
        throw CommandError(Tr::tr("no results were read from %1").arg(listed(paths)));
    if (import.withoutCommitCount > 0)
        printMessage(
            Tr::tr("warning: %1 without a commit; in a history, the folder or file stands for it. --commit gives one.")
                .arg(countedRuns(import.withoutCommitCount)));
    print(printable(import.summary()) + u'\n');
    return status;
}

ExitStatus removeRuns(const Invocation& call, const QString& location)
{
    if (std::ranges::none_of(entryFilters, [&](const QString& option) { return call.has(qPrintable(option)); }))
        call.refuse(Tr::tr("say which runs to remove, such as --pull-request '*' --before 90d"));
    Library library(location);
    const std::vector<LibraryEntry> entries = chosenEntries(call, library);
    printLibraryTable(call, "runs", libraryRunsTable(entries));
    if (call.has("yes"))
        library.remove(entries);
    printMessage((call.has("yes") ? Tr::tr("removed %1") : Tr::tr("this would remove %1; add --yes to do it"))
                     .arg(countedRuns(std::ssize(entries))));
    return ExitStatus::Done;
}

ExitStatus verify(const QString& location)
{
    qint64 count = 0;
    const std::vector<Problem> problems = verifyLibrary(location, count);
    statusAfter(problems);
    if (!problems.empty())
        printMessage(Tr::tr("note: to mend a damaged run, remove it with --id and add its file again"));
    print(Tr::tr("Checked %1: %2.")
              .arg(countedRuns(count), problems.empty()
                                           ? Tr::tr("nothing is damaged")
                                           : counted(std::ssize(problems), Tr::tr("fault"), Tr::tr("faults"))) +
          u'\n');
    return problems.empty() ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus manageLibrary(const Invocation& call)
{
    const QStringList arguments = call.arguments();
    const int action = call.choose(Tr::tr("the action"), arguments.value(0),
                                   {"add", "list", "remove", "export", "copy", "verify", "log", "events"});
    call.requireOwnOptions(action, {{"repo", "commit", "branch", "variant", "pull-request"},
                                    entryFilters + QStringList{"format"},
                                    entryFilters + QStringList{"format", "yes"},
                                    entryFilters + QStringList{"output"},
                                    {},
                                    {},
                                    {"format"},
                                    {}});
    if (arguments.size() < 2 || (action != AddRuns && arguments.size() != (action == CopyAll ? 3 : 2)))
        call.refuse(action == CopyAll ? Tr::tr("name the library to copy, and the one to copy it to")
                                      : Tr::tr("name one library"));
    const QString& location = arguments[1];
    for (const QString& each : arguments.mid(1, action == CopyAll ? 2 : 1)) {
        if (!isLibrary(each))
            call.refuse(
                Tr::tr(
                    "%1 is no library: a file's name ends in .benchlib, and a server's URL begins with postgresql://")
                    .arg(each));
        reachLibrary(each);
    }
    std::vector<Problem> problems;
    if (action == AddRuns)
        return addRuns(call, location, arguments.mid(2));
    if (action == RemoveRuns)
        return removeRuns(call, location);
    if (action == Verify)
        return verify(location);
    Library library(location);
    if (action == CopyAll &&
        (isServerUrl(location) ? location == arguments[2] : QFileInfo(location) == QFileInfo(arguments[2])))
        call.refuse(Tr::tr("a library cannot be copied into itself"));
    if (action == CopyAll)
        print(printable(copyLibrary(location, arguments[2], problems)) + u'\n');
    else if (action == ExportRuns)
        print(printable(
                  Tr::tr("Wrote %1 to %2.")
                      .arg(countedRuns(exportRuns(location, chosenEntries(call, library), call.outputPath(), problems)),
                           call.outputPath())) +
              u'\n');
    else if (action == StoreEvents)
        print(printable(storeLibraryEvents(cleanedPath(location), problems)) + u'\n');
    else if (action == Log)
        printLibraryTable(call, "triage", libraryTriageTable(library.triage()));
    else
        printLibraryTable(call, "runs", libraryRunsTable(chosenEntries(call, library)));
    return statusAfter(problems);
}

} // namespace

Command libraryCommand()
{
    return {
        "library",
        "add|list|remove|export|copy|verify|log|events LIBRARY [PATH...]",
        Tr::tr("Keeps a team's runs and triage in one SQLite file or PostgreSQL database.\n"
               "Every other command takes a library in place of a path. log lists the triage, with who and when.\n"
               "events stores today's events in tables, for SQL clients."),
        {{"repo", Tr::tr("add: also keep this git repository's commit graph, so that readers need no clone."), "DIR"},
         {"suite", Tr::tr("Only runs of this suite. Here and in --branch and --variant, * stands for any text."),
          "NAME"},
         {"machine", Tr::tr("Only runs on this machine class; a part of its name will do."), "NAME"},
         {"pull-request", Tr::tr("Only runs of this pull request, or with * of any. For add, the runs' pull request."),
          "NUMBER"},
         {"since", Tr::tr("Only runs from this day on, or of at most this age, such as 90d."), "DAY"},
         {"before", Tr::tr("Only runs before this day, or older than this."), "DAY"},
         {"id", Tr::tr("Only the run whose id begins so."), "ID"},
         {"yes", Tr::tr("remove: do it, rather than show what would go.")},
         {{"o", "output"}, Tr::tr("export: the folder to write."), "DIR"},
         tableOptions().front()},
        Tr::tr("For add, --commit, --branch and --variant label the runs. For list, remove and export they choose "
               "runs.\n\n"
               "Examples:\n"
               "  benchlens library add team.benchlib results/ --repo .\n"
               "  benchlens library remove team.benchlib --pull-request '*' --before 90d --yes\n"
               "  benchlens library copy team.benchlib postgresql://db.example.org/bench"),
        manageLibrary};
}

} // namespace benchlens
