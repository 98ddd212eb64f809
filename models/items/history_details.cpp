#include "items/details.h"

#include "base/text.h"
#include "items/event_text.h"
#include "items/tables/history_table.h"

namespace benchlens {
namespace {

QString explanationOf(const Finding& finding)
{
    const Series& series = *finding.series;
    const QString before = formatValue(finding.before, series.unit);
    const QString after = formatValue(finding.after, series.unit);
    switch (finding.kind) {
    case Finding::Kind::Failing:
        return Tr::tr("It has failed since this commit.");
    case Finding::Kind::Gone:
        return Tr::tr("The suite has run since this commit, without this benchmark.");
    case Finding::Kind::Step:
        return Tr::tr("The level went from %1 to %2.").arg(before, after);
    case Finding::Kind::Unconfirmed:
        return Tr::tr("The newest point, %1, is worse than the level of %2 by more than the threshold and the noise. "
                      "One point may be a spike; the next commit will tell.")
            .arg(after, before);
    case Finding::Kind::Drift:
        return Tr::tr("Apart from any step, it crept from %1 to %2 over %3, with no one commit to blame.")
            .arg(before, after,
                 counted(series.drift->last - series.drift->first + 1, Tr::tr("commit"), Tr::tr("commits")));
    case Finding::Kind::Steady:
        break;
    }
    return Tr::tr("No step stands out from the noise in %1.")
        .arg(counted(std::ssize(series.points), Tr::tr("point"), Tr::tr("points")));
}

void addCommitFacts(Details& details, const TimelineCommit& commit)
{
    details.addFact(Tr::tr("Commit"), (commit.label() + u' ' + commit.tags.join(u' ')).trimmed());
    details.addFact(Tr::tr("Subject"), commit.subject);
    details.addFact(Tr::tr("Author"), commit.author);
    details.addFact(Tr::tr("Date"), commit.date ? formatTime(*commit.date) : QString());
}

} // namespace

Details eventDetails(const Event& event)
{
    Details details{Tr::tr("Event %1").arg(event.id()), joinedCaption({changeText(event), stateText(event)}),
                    toneOf(event), explanationOf(event)};
    if (event.reopenedFrom)
        details.paragraphs.append(Tr::tr("It was closed as %1, but later runs show it to be larger, or still there.")
                                      .arg(textOf(*event.reopenedFrom)));
    if (event.kind != Finding::Kind::Drift)
        addCommitFacts(details, event.suspect());
    details.addFact(event.kind == Finding::Kind::Drift ? Tr::tr("Commits") : Tr::tr("Suspects"),
                    Tr::tr("%1 (%2)").arg(event.suspects(), counted(event.suspectCount(), Tr::tr("measured commit"),
                                                                    Tr::tr("measured commits"))));
    details.addFact(Tr::tr("Families"), listed(event.families(), 8));
    const Witnesses& seen = event.witnesses;
    details.addFact(Tr::tr("Affected machines"), seen.machinesMoved.join("; "));
    details.addFact(Tr::tr("Mostly unaffected machines"), seen.machinesStayed.join("; "));
    details.addFact(Tr::tr("Affected variants"), seen.variantsMoved.join("; "));
    details.addFact(Tr::tr("Mostly unaffected variants"), seen.variantsStayed.join("; "));
    QStringList setups;
    for (const Finding& finding : event.findings) {
        if (finding.step && !finding.step->setupChange.isEmpty() && !setups.contains(finding.step->setupChange))
            setups.append(finding.step->setupChange);
    }
    details.addFact(Tr::tr("Set-up change"), listed(setups, 2));
    details.addFact(Tr::tr("Owner"), event.triage.owner);
    details.addFact(Tr::tr("Note"), event.triage.note);
    details.addFact(Tr::tr("Link"), event.triage.link);
    return details;
}

Details findingDetails(const Finding& finding)
{
    const History& history = *finding.history;
    const Series& series = *finding.series;
    Details details{history.labelOf(series),
                    (finding.status() + u' ' + finding.changeText()).trimmed(),
                    toneOf(finding),
                    {explanationOf(finding)}};
    if (finding.commit >= 0 && finding.kind != Finding::Kind::Drift)
        addCommitFacts(details, history.timeline.commits[finding.commit]);
    if (const Step* step = finding.step) {
        details.addFact(Tr::tr("Suspects"),
                        Tr::tr("%1 (%2)").arg(history.suspectsOf(series, *step),
                                              counted(step->lastSuspect - step->firstSuspect + 1,
                                                      Tr::tr("commit at which this series was measured"),
                                                      Tr::tr("commits at which this series was measured"))));
        details.addFact(Tr::tr("Probability that the step is real"), formatConfidence(step->confidence));
    }
    details.addFact(Tr::tr("Note"), finding.notes());
    details.addFact(Tr::tr("Metric"), series.metric.text());
    details.addFact(Tr::tr("Noise"), series.noise.degreesOfFreedom > 1
                                         ? u'±' + QString::number(series.noise.deviation * 100, 'f', 1) + u'%'
                                         : QString());
    details.addFact(Tr::tr("Variant"), history.trackOf(series).variant);
    details.addFact(Tr::tr("Machine"), history.trackOf(series).machine);
    details.addFact(Tr::tr("Suite"), history.trackOf(series).suite.text());
    return details;
}

} // namespace benchlens
