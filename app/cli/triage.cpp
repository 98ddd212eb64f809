#include "cli/commands.h"
#include "cli/history_inputs.h"

#include "analysis/events/triage_matching.h"
#include "base/text.h"
#include "items/details.h"
#include "items/event_text.h"
#include "items/history_json.h"
#include "items/table_text.h"
#include "items/tables/history_table.h"
#include "items/tables/library_tables.h"
#include "items/tables/rules_table.h"
#include "workspace/library_work.h"
#include "workspace/workspace_file.h"

#include <QFileInfo>

#include <algorithm>

namespace benchlens {
namespace {

/// Gives a line that says what it did.
using WorkEdit = std::function<QString(SavedWork&)>;

bool setsTriage(const Invocation& call)
{
    return call.has("state") || call.has("note") || call.has("owner") || call.has("link");
}

void requireOneSubject(const Invocation& call)
{
    const qsizetype count = call.arguments().size();
    if (count < 1 || count > 2)
        call.refuse(Tr::tr("name one workspace or folder, and at most one event"));
    call.requireAlongside("benchmark", {"mute", "reason"});
    if (count == 1 && setsTriage(call))
        call.refuse(Tr::tr("name the event to triage, as benchlens history lists it"));
    if (count == 2 && call.has("benchmark"))
        call.refuse(Tr::tr("--benchmark holds for every event, so name none"));
    if (call.has("forget") &&
        (setsTriage(call) || call.has("mute") || (count == 1 && !call.has("benchmark") && !call.has("join"))))
        call.refuse(Tr::tr("--forget takes an event, --benchmark or --join, and nothing to set"));
    if (call.has("benchmark") && !call.has("mute") && !call.has("threshold") && !call.has("forget"))
        call.refuse(Tr::tr("--benchmark needs --mute, --threshold or --forget"));
}

WorkEdit forgetUnmatched(const Review& review, const QString& name)
{
    std::vector<Unmatched> named = review.unmatched;
    std::erase_if(named, [&](const Unmatched& each) { return each.commit != shortCommit(name); });
    if (named.empty())
        return {};
    return [named](SavedWork& work) {
        for (const Unmatched& each : named)
            work.annotations.forget(each);
        return Tr::tr("Forgot what was said at %1.").arg(named.front().commit);
    };
}

WorkEdit editOfEvent(const Invocation& call, const Review& review, const QString& name)
{
    if (WorkEdit edit = call.has("forget") ? forgetUnmatched(review, name) : WorkEdit())
        return edit;
    const Event& event = eventCalled(review, name);
    const std::optional<TriageState> state = call.has("state") ? std::optional(stateOf(call)) : std::nullopt;
    return [&call, &event, state](SavedWork& work) {
        // From the file as it is now, since someone else may have set another field meanwhile.
        Event current = event;
        for (const QString& key : {event.recordKey, newRecordOf(event).key()}) {
            if (work.annotations.triage.contains(key) && current.triage == event.triage && !event.reopenedFrom)
                current.triage = work.annotations.triage[current.recordKey = key].triage;
        }
        Triage triage = call.has("forget") ? Triage() : current.triage;
        triage.state = state.value_or(triage.state);
        for (const auto& [option, field] :
             {std::pair("note", &triage.note), {"owner", &triage.owner}, {"link", &triage.link}})
            *field = call.has(option) ? call.text(option) : *field;
        setTriage(work.annotations, current, triage);
        return joinedCaption({event.id(), triage.describe()});
    };
}

WorkEdit editOfRule(const Invocation& call, const HistoryInputs& read)
{
    const QString pattern = call.text("benchmark");
    if (call.has("forget")) {
        if (!read.inputs.work.history.rules.contains(pattern))
            throw CommandError(Tr::tr("there is no rule for '%1'").arg(pattern));
        return [pattern](SavedWork& work) {
            work.history.rules.remove(pattern);
            return Tr::tr("Forgot the rule for %1.").arg(pattern);
        };
    }
    QSet<Name> matched;
    const QRegularExpression expression = wildcardExpression(pattern);
    for (const Series& series : read.history->series) {
        if (series.benchmark.text().contains(expression))
            matched.insert(series.benchmark);
    }
    if (matched.isEmpty())
        throw CommandError(Tr::tr("no benchmark is called '%1'; * stands for any text").arg(pattern));
    const BenchmarkRule rule{
        call.has("mute"), call.has("threshold") ? std::optional(call.threshold(call.text("threshold"))) : std::nullopt,
        call.text("reason")};
    return [pattern, rule, count = matched.size()](SavedWork& work) {
        work.history.rules.insert(pattern, rule);
        return joinedCaption({pattern, counted(count, Tr::tr("benchmark"), Tr::tr("benchmarks")), rule.describe()});
    };
}

WorkEdit editOfJoins(const Invocation& call, const HistoryInputs& read)
{
    return [&](SavedWork& work) {
        std::vector<NameRule>& joins = work.history.joins;
        for (const NameRule& join : read.query.choices.joins) {
            if (std::ranges::count(joins, join.text(), &NameRule::text) == 0)
                joins.push_back(join);
        }
        if (call.has("forget"))
            std::erase_if(joins, [&](const NameRule& join) { return call.texts("join").contains(join.text()); });
        return Tr::tr("The workspace has %1.").arg(counted(std::ssize(joins), Tr::tr("join"), Tr::tr("joins")));
    };
}

void saveInLibrary(const QString& library, const WorkEdit& edit)
{
    QString done;
    const TriageEntries replaced = editLibraryWork(library, [&](SavedWork& work) { done = edit(work); });
    for (const TriageEntry& entry : replaced) {
        if (entry.changedBy != currentUser())
            printMessage(Tr::tr("note: before, %1 had said at %2: %3")
                             .arg(entry.changedBy, formatTime(static_cast<double>(entry.changedAt)), describe(entry)));
    }
    print(printable(done) + u'\n');
}

void save(const Invocation& call, const HistoryInputs& read, const QString& path, const WorkEdit& edit)
{
    if (const QString library = libraryAmong(read.inputs.work.sources); !library.isEmpty())
        return saveInLibrary(library, edit);
    if (path.isEmpty())
        call.refuse(Tr::tr("triage is saved in a workspace: add --workspace FILE, which is made if it is missing"));
    // A new workspace keeps the options that the events were found with.
    SavedWork fresh{
        {.metrics = call.has("benchmark") ? MetricSettings() : read.query.settings, .history = read.query.choices}};
    fresh.sources.opened = {{{QFileInfo(call.arguments().front()).absoluteFilePath()}, call.readOptions()}};
    if (!fresh.history.repository.isEmpty())
        fresh.history.repository = QFileInfo(fresh.history.repository).absoluteFilePath();
    QString done;
    throwIfProblem(editWorkspaceFile(path, fresh, [&](SavedWork& work) { done = edit(work); }));
    print(printable(done) + u'\n');
}

void showEvent(const ReviewPtr& review, const Event& event, const QString& repository, OutputFormat format)
{
    if (format == OutputFormat::Markdown)
        return print(bugReport(review, event, repository));
    const Table steps = findingsTable(review->history, event.findings, false);
    if (format == OutputFormat::Json) {
        QJsonObject json = eventJson(event);
        json["steps"] = jsonRows(steps, steps.allRows());
        return print(jsonDocument({{"event", json}}));
    }
    if (format == OutputFormat::Table) {
        const Details details = eventDetails(event);
        QStringList lines =
            QStringList{details.title, details.verdict, {}} + details.paragraphs + QStringList{QString()};
        for (const auto& [name, value] : details.facts)
            lines.append(name + ": " + value);
        printSentences(lines, format);
        print("\n");
    }
    printTable(steps, format);
}

void showAllThatWasSaid(const Review& review, const HistoryChoices& choices, OutputFormat format)
{
    const Table table = rulesTable(ruleLinesOf(review, choices, true));
    if (format == OutputFormat::Json)
        print(jsonDocument({{"triage", jsonRows(table, table.allRows())}}));
    else if (table.rowCount == 0 && format != OutputFormat::Csv)
        print(Tr::tr("Nothing has been triaged yet.") + u'\n');
    else
        printTable(table, format);
}

/// The workspace in place of the folder, once it exists.
QString sourceOf(const Invocation& call)
{
    QString given = call.arguments().front();
    QString workspace = call.text("workspace");
    if (isLibrary(given) && call.has("workspace"))
        call.refuse(Tr::tr("a library keeps its own triage, so leave out --workspace"));
    if (isWorkspaceFile(given) && call.has("workspace") && QFileInfo(given) != QFileInfo(workspace))
        call.refuse(Tr::tr("%1 is a workspace itself, so leave out --workspace").arg(given));
    if (isWorkspaceFile(given) || !QFileInfo::exists(workspace))
        return given;
    const SavedWork work = valueOrThrow(readWorkspaceFile(workspace));
    const QStringList paths = work.sources.paths();
    if (std::ranges::none_of(paths, [&](const QString& path) { return QFileInfo(path) == QFileInfo(given); }))
        throw CommandError(Tr::tr("%1 is about %2, not %3").arg(workspace, listed(paths), given));
    return workspace;
}

ExitStatus triage(const Invocation& call)
{
    requireOneSubject(call);
    const OutputFormat format = call.format();
    const QString source = sourceOf(call);
    const HistoryInputs read = readHistory(call, {source}, HistoryOptions().recentCommits);
    const auto review = std::make_shared<const Review>(reviewOf(read.history, read.inputs.work.annotations));
    const QString event = call.arguments().value(1);
    const QString target = isWorkspaceFile(source) ? source : call.text("workspace");
    if (!event.isEmpty() && (setsTriage(call) || call.has("forget")))
        save(call, read, target, editOfEvent(call, *review, event));
    else if (!event.isEmpty())
        showEvent(review, eventCalled(*review, event), read.query.choices.repository, format);
    else if (call.has("benchmark"))
        save(call, read, target, editOfRule(call, read));
    else if (call.has("join"))
        save(call, read, target, editOfJoins(call, read));
    else
        showAllThatWasSaid(*review, read.query.choices, format);
    return read.inputs.status;
}

} // namespace

Command triageCommand()
{
    const Options ownOptions = {
        {"state",
         Tr::tr("One of %1. The last four close the event: it trips no check.").arg(triageStateKeys().join(", ")),
         "STATE"},
        {"note", Tr::tr("A note on the event."), "TEXT"},
        {"owner", Tr::tr("Who looks after it."), "NAME"},
        {"link", Tr::tr("Its bug report or pull request."), "URL"},
        {"benchmark", Tr::tr("The benchmark or family that --mute or --threshold is for; * stands for any text."),
         "NAME"},
        {"mute", Tr::tr("Its events are collapsed in the list, and fail no check.")},
        {"reason", Tr::tr("Why it is muted, or has its own threshold."), "TEXT"},
        {"forget", Tr::tr("Remove what was said of the event, the benchmark or the join.")},
        {"workspace", Tr::tr("Where to save, if SOURCE is no workspace. It is made if it is missing."), "FILE"}};
    return {"triage",
            "SOURCE [EVENT]",
            Tr::tr("Shows an event of a history, or saves what you say of it in a workspace or a library.\n"
                   "Without an event, it lists all that was said, or saves a rule or a join."),
            Options(ownOptions) << tableOptions() << metricOption() << historyOptions() << metricSettingOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens triage results/ 1a2b3c4 --format markdown\n"
                   "  benchlens triage results/ 1a2b3c4 --state accepted --workspace team.benchlens\n"
                   "  benchlens triage team.benchlens --benchmark BM_Disk --mute --reason 'shared disk'"),
            triage};
}

} // namespace benchlens
