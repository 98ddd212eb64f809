#include "items/event_text.h"

#include "base/text.h"
#include "items/details.h"
#include "items/table_text.h"
#include "items/tables/history_table.h"

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

QString countedBenchmarks(qsizetype count)
{
    return counted(count, Tr::tr("benchmark"), Tr::tr("benchmarks"));
}

QString extentText(const Event& event)
{
    const QString all = countedBenchmarks(event.benchmarks().size());
    switch (event.kind) {
    case Finding::Kind::Failing:
        return Tr::tr("Failing since this commit: %1.").arg(all);
    case Finding::Kind::Gone:
        return Tr::tr("No longer measured since this commit: %1.").arg(all);
    case Finding::Kind::Unconfirmed:
        return Tr::tr("Worse in the newest run, which may be a spike: %1. The next commit will tell.").arg(all);
    case Finding::Kind::Drift:
        return Tr::tr("Changing slowly, with no one commit to blame: %1.").arg(all);
    default:
        break;
    }
    QStringList parts;
    for (const auto& [lean, text] : {std::pair(Lean::Worse, Tr::tr("%1 got worse")),
                                     {Lean::Better, Tr::tr("%1 got better")},
                                     {Lean::Neither, Tr::tr("%1 changed")}}) {
        if (const qsizetype count = event.benchmarkCount(lean); count > 0)
            parts.append(text.arg(countedBenchmarks(count)));
    }
    return parts.join(", ") + u'.';
}

QString largestText(const Event& event)
{
    const Finding& first = event.findings.front();
    const QString name = event.history().labelOf(*first.series);
    if (first.kind == Finding::Kind::Failing)
        return Tr::tr("%1 reports: %2").arg(name, first.series->failures.back().describe());
    if (first.kind == Finding::Kind::Gone)
        return {};
    return Tr::tr("%1 went from %2 to %3.")
        .arg(name, formatValue(first.start(), first.series->unit), formatValue(first.after, first.series->unit));
}

QString causeText(const Event& event)
{
    const Witnesses& seen = event.witnesses;
    switch (event.cause) {
    case Cause::Code:
        if (seen.machinesMoved.size() > 1)
            return Tr::tr("The likely cause is the code: the same benchmarks moved on more than one machine class.");
        return seen.variantsStayed.isEmpty()
                   ? Tr::tr("The likely cause is the code: the change is large, and confined to some benchmarks. No "
                            "other machine class measured it.")
                   : Tr::tr("The likely cause is the code, as this variant builds or runs it. It is not the machine, "
                            "since another variant did not move there.");
    case Cause::Setup:
        return Tr::tr("The likely cause is the set-up: a machine or build setting changed within the suspect commits.");
    case Cause::Machine:
        return seen.machinesStayed.isEmpty()
                   ? Tr::tr("The likely cause is the machine: unrelated benchmarks moved together, for a while.")
                   : Tr::tr("The likely cause is the machine: unrelated benchmarks moved on one machine class and not "
                            "on others.");
    case Cause::Unknown:
        break;
    }
    if (seen.machinesMoved.size() > 1)
        return Tr::tr("The cause is unknown: different benchmarks moved on different machine classes.");
    if (seen.machinesStayed.isEmpty() && !seen.variantsStayed.isEmpty())
        return Tr::tr("The cause is unknown. Only some variants changed, which suggests the code, but most changes are "
                      "small enough to come from the machine.");
    return seen.machinesStayed.isEmpty()
               ? Tr::tr("The cause is unknown: it was measured on only one kind of machine.")
               : Tr::tr("The cause is unknown: other machine classes did not move, so it may be the machine, or code "
                        "that matters only there.");
}

QString bisectCommand(const Event& event, const QString& repository)
{
    const Series& series = *event.findings.front().series;
    const std::vector<TimelineCommit>& commits = event.history().timeline.commits;
    QStringList words = {"benchlens", "bisect",
                         "--repo",    repository.isEmpty() ? "." : repository,
                         "--good",    commits[event.lastGood].id,
                         "--bad",     commits[event.firstBad].id,
                         "--filter",  u'^' + QRegularExpression::escape(series.benchmark.text()) + u'$',
                         "--metric",  series.metric.text(),
                         "--build",   "BUILD",
                         "--",        "COMMAND"};
    std::ranges::transform(words, words.begin(), shellWord);
    return words.join(u' ');
}

} // namespace

QString titleOf(Event::Standing standing)
{
    constexpr std::array titles = {
        QT_TRANSLATE_NOOP("Tr", "Open regressions"),   QT_TRANSLATE_NOOP("Tr", "Improvements and other changes"),
        QT_TRANSLATE_NOOP("Tr", "Closed by triage"),   QT_TRANSLATE_NOOP("Tr", "Reverted"),
        QT_TRANSLATE_NOOP("Tr", "No longer measured"), QT_TRANSLATE_NOOP("Tr", "Muted")};
    return Tr::tr(titles.at(static_cast<size_t>(standing)));
}

QString textOf(Cause cause)
{
    constexpr std::array texts = {QT_TRANSLATE_NOOP("Tr", "unknown"), QT_TRANSLATE_NOOP("Tr", "code"),
                                  QT_TRANSLATE_NOOP("Tr", "set-up"), QT_TRANSLATE_NOOP("Tr", "machine")};
    return Tr::tr(texts.at(static_cast<size_t>(cause)));
}

Tone toneOf(const Event& event)
{
    return event.isFolded() ? Tone::Muted : toneOf(event.findings.front());
}

QString stateText(const Event& event)
{
    if (event.reopenedFrom)
        return Tr::tr("reopened");
    if (event.triage.isClosed() || !event.hasRecovered())
        return textOf(event.triage.state);
    return event.triage.state == TriageState::New ? Tr::tr("fixed?")
                                                  : Tr::tr("%1, fixed?").arg(textOf(event.triage.state));
}

QString changeText(const Event& event)
{
    return event.findings.front().wholeChangeText();
}

QString dateText(const TimelineCommit& commit)
{
    return commit.date ? formatTime(*commit.date).section(u' ', 0, 0) : QString();
}

QStringList explanationOf(const Event& event)
{
    QStringList paragraphs = {(extentText(event) + u' ' + largestText(event)).trimmed()};
    if (event.kind != Finding::Kind::Step)
        return paragraphs;
    paragraphs.append(causeText(event));
    const auto undone =
        std::ranges::count_if(event.findings, [](const Finding& each) { return each.step->revertedAt.has_value(); });
    if (undone > 0)
        paragraphs.append(undone == std::ssize(event.findings)
                              ? Tr::tr("It was undone later.")
                              : Tr::tr("It has %2 steps, one for each series that moved, and %1 were undone later. The "
                                       "lasting ones come first.")
                                    .arg(asText(undone), asText(event.findings.size())));
    if (const qsizetype still = event.stillWorseCount(); still > 0 && still < event.benchmarkCount(Lean::Worse))
        paragraphs.append(Tr::tr("Still worse: %1. The others recovered, or only lost a short-lived improvement.")
                              .arg(counted(still, Tr::tr("benchmark"), Tr::tr("benchmarks"))));
    if (event.hasRecovered() && !event.triage.isClosed())
        paragraphs.back() += u' ' + Tr::tr("It can be marked as fixed.");
    if (event.triage.state == TriageState::Fixed && !event.hasRecovered())
        paragraphs.append(Tr::tr("It is marked as fixed, but has not recovered."));
    if (std::ranges::all_of(event.findings, &Finding::isFaint))
        paragraphs.append(Tr::tr("Among this many series, a change of this size may also be chance, so it would not "
                                 "fail a CI job that checks the history."));
    return paragraphs;
}

QString reviewSummary(const Review& review)
{
    using enum Event::Standing;
    const auto count = [&](Event::Standing standing) {
        return std::ranges::count(review.events, standing, &Event::standing);
    };
    QString text = count(Open) == 0 ? Tr::tr("No open regression")
                                    : counted(count(Open), Tr::tr("open regression"), Tr::tr("open regressions"));
    if (count(Improved) > 0)
        text += ", " + counted(count(Improved), Tr::tr("improvement or other change"),
                               Tr::tr("improvements or other changes"));
    QStringList folded;
    for (const auto& [standing, words] : {std::pair(Triaged, Tr::tr("%1 closed")),
                                          {Undone, Tr::tr("%1 reverted")},
                                          {Retired, Tr::tr("%1 no longer measured")},
                                          {Muted, Tr::tr("%1 muted")}}) {
        if (count(standing) > 0)
            folded.append(words.arg(count(standing)));
    }
    return folded.isEmpty() ? text : Tr::tr("%1; collapsed: %2").arg(text, folded.join(", "));
}

QStringList reviewNotes(const Review& review)
{
    QStringList notes;
    for (const JoinProposal& proposal : review.proposals)
        notes.append(proposal.describe(*review.history));
    for (const Unmatched& each : review.unmatched)
        notes.append(
            Tr::tr("This note on %1 at %2 no longer matches any change: %3").arg(each.subject, each.commit, each.text));
    return notes;
}

QString bugReport(const ReviewPtr& review, const Event& event, const QString& repository)
{
    constexpr int mostRows = 20;
    const Details details = eventDetails(event);
    QStringList blocks = {
        "### " +
        markdownText(
            Tr::tr("%1 in %2 at %3").arg(changeText(event), listed(event.families(), 2), event.suspect().label()))};
    for (const QString& paragraph : details.paragraphs)
        blocks.append(markdownText(paragraph));
    QStringList facts;
    for (const auto& [name, value] : details.facts)
        facts.append("- **" + markdownText(name) + ":** " + markdownText(value));
    blocks.append(facts.join(u'\n'));
    const Table table = findingsTable(review->history, event.findings, false);
    std::vector<int> rows = table.allRows();
    rows.resize(std::min(mostRows, table.rowCount));
    blocks.append(markdownTable(table, rows).trimmed());
    if (table.rowCount > mostRows)
        blocks.append(Tr::tr("These are the first %1 of %2 series.").arg(asText(mostRows), asText(table.rowCount)));
    if (event.lastGood >= 0 && event.kind != Finding::Kind::Gone && event.kind != Finding::Kind::Failing) {
        blocks.append(Tr::tr("To bisect it, put in your commands for building and for running the benchmarks:"));
        blocks.append("    " + bisectCommand(event, repository)); // indented, since a name could close a fence
    }
    return blocks.join("\n\n") + u'\n';
}

} // namespace benchlens
