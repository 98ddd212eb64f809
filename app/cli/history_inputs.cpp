#include "cli/history_inputs.h"

#include "base/text.h"
#include "query/revisions.h"

#include <algorithm>

namespace benchlens {
namespace {

void warnOfIdleJoins(const Invocation& call, const Runs& runs)
{
    QStringList joins = call.texts("join");
    joins.removeAll("proposed");
    if (std::ranges::any_of(runs, [](const RunPtr& run) { return run->store != nullptr; })) // outlines lack most names
        return;
    QSet<Name> names;
    for (const RunPtr& run : joins.isEmpty() ? Runs() : runs) {
        names.insert(run->suite);
        for (const Benchmark& benchmark : run->measurements.benchmarks())
            names.insert(benchmark.name);
    }
    for (const QString& text : std::as_const(joins)) {
        const NameRule rule = ruleOf(call, "--join", text);
        if (std::ranges::none_of(names, [&](Name name) { return rule.renamed(name.text()).has_value(); }))
            printMessage(Tr::tr("warning: --join %1 has no effect: no suite or benchmark has the old name").arg(text));
    }
}

} // namespace

Options historyOptions()
{
    return {{"repo", Tr::tr("Order the commits by this git repository."), "DIR"},
            {"branch", Tr::tr("Follow this branch in place of the main line."), "NAME"},
            {"join",
             Tr::tr("Continue a renamed suite or benchmark under its new name; * stands for any text. May be repeated. "
                    "proposed takes all that are proposed."),
             "OLD=NEW"},
            {"split-by",
             Tr::tr("Split series by folder or by this key of benchlens machine, in place of the variants found. May "
                    "be repeated. none joins even the machines."),
             "KEY"},
            {"exclude",
             Tr::tr("Leave out the runs whose name or commit this regular expression is found in. May be repeated."),
             "REGEX"}};
}

HistoryChoices timelineChoicesOf(const Invocation& call, const Inputs& inputs)
{
    HistoryChoices choices = inputs.work.history;
    if (call.has("split-by"))
        choices.splitBy = call.texts("split-by");
    choices.splitBy.removeAll(QString());
    choices.splitBy.removeDuplicates();
    for (const Name key : settingKeysAmong(choices.splitBy)) {
        if (std::ranges::none_of(inputs.runs, [&](const RunPtr& run) { return run->configuration.find(key); }))
            throw CommandError(Tr::tr("no run records '%1'; benchlens machine lists the keys").arg(key.text()));
    }
    const NamePattern excluded = call.pattern("exclude");
    for (const RunPtr& run : call.has("exclude") ? inputs.runs : Runs()) {
        if (excluded.isIn(run->name) || excluded.isIn(run->commit.id))
            choices.excludedRuns.insert(originKey(*run));
    }
    if (call.has("exclude") || !choices.excludedRuns.isEmpty())
        printMessage(Tr::tr("note: excluded %1 from the history")
                         .arg(counted(choices.excludedRuns.size(), Tr::tr("run"), Tr::tr("runs"))));
    if (call.has("repo"))
        choices.repository = call.text("repo");
    if (call.has("branch"))
        choices.branch = call.text("branch");
    return choices;
}

HistoryChoices historyChoicesOf(const Invocation& call, const Inputs& inputs)
{
    HistoryChoices choices = timelineChoicesOf(call, inputs);
    for (const QString& text : call.texts("join")) {
        if (text != "proposed" && std::ranges::count(choices.joins, text, &NameRule::text) == 0)
            choices.joins.push_back(ruleOf(call, "--join", text));
    }
    return choices;
}

void addProposedJoins(const Invocation& call, HistoryQuery& query, const Runs& runs)
{
    if (!call.texts("join").contains("proposed"))
        return;
    // A joined suite can bring a renamed benchmark to light.
    for (int round = 0; round < 2; ++round) {
        const std::vector<JoinProposal> proposals = proposeJoins(*evaluate(query, LoadedRuns(runs)).history);
        for (const JoinProposal& proposal : proposals) {
            if (std::ranges::count(query.choices.joins, proposal.rule.text(), &NameRule::text) > 0)
                continue;
            query.choices.joins.push_back(proposal.rule);
            printMessage(Tr::tr("note: joined %1").arg(proposal.rule.text()));
        }
        if (std::ranges::none_of(proposals, &JoinProposal::isOfSuite))
            break;
    }
}

HistoryInputs readHistory(const Invocation& call, const QStringList& paths, int recentCommits, bool isCheck)
{
    HistoryQuery query{.metric = call.metric(), .names = call.filter(), .recentCommits = recentCommits};
    Inputs inputs = readRunsOfHistory(call, paths, isCheck);
    query.settings = metricSettingsOf(call, inputs);
    query.choices = historyChoicesOf(call, inputs);
    addProposedJoins(call, query, inputs.runs);
    warnOfIdleJoins(call, inputs.runs);
    const auto [history, repositoryProblem] = evaluate(query, LoadedRuns(inputs.runs));
    throwIfProblem(repositoryProblem);
    for (const QString& warning : history->timeline.warnings)
        printWarning(warning);
    if (isCheck && !query.choices.repository.isEmpty() && history->timeline.order != CommitOrder::Ancestry)
        throw CommandError(
            Tr::tr("%1 cannot order these commits, so nothing was checked").arg(query.choices.repository));
    return {std::move(inputs), query, history};
}

Options trackOptions()
{
    return {{"variant", Tr::tr("Only this variant; a part of its name will do."), "NAME"},
            {"machine", Tr::tr("Only this machine class; a part of its name will do."), "NAME"}};
}

Options reviewFilterOptions()
{
    return trackOptions() << QCommandLineOption("since", Tr::tr("Only from this day on, or after this revision."),
                                                "DATE|REV");
}

ReviewFilter reviewFilterOf(const Invocation& call, const HistoryInputs& read)
{
    ReviewFilter filter{.variant = call.text("variant"), .machine = call.text("machine")};
    if (const QString fault = faultOfTracks(*read.history, filter); !fault.isEmpty())
        throw CommandError(fault);
    if (call.has("since")) {
        const OrProblem<int> first =
            firstCommitSince(call.text("since"), read.history->timeline, read.query.choices.repository);
        if (const auto* problem = std::get_if<Problem>(&first))
            throw CommandError("--since " + problem->describe());
        filter.firstCommit = std::get<int>(first);
    }
    return filter;
}

TriageState stateOf(const Invocation& call)
{
    return static_cast<TriageState>(call.choose("--state", call.text("state"), triageStateKeys()));
}

const Event& eventCalled(const Review& review, const QString& name)
{
    const std::vector<const Event*> found = review.eventsCalled(name);
    QStringList ids;
    for (const Event* event : found)
        ids.append(event->id());
    if (found.size() != 1)
        throw CommandError(
            found.empty() ? Tr::tr("there is no event '%1'; benchlens history --all lists them").arg(name)
                          : Tr::tr("'%1' is a suspect of several events; name one of %2").arg(name, listed(ids, 10)));
    return *found.front();
}

} // namespace benchlens
