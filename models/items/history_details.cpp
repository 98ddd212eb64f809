#include "items/details.h"

#include "base/text.h"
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

} // namespace

Details findingDetails(const Finding& finding)
{
    const History& history = *finding.history;
    const Series& series = *finding.series;
    Details details{history.labelOf(series),
                    (finding.status() + u' ' + finding.changeText()).trimmed(),
                    toneOf(finding),
                    {explanationOf(finding)}};
    if (finding.commit >= 0 && finding.kind != Finding::Kind::Drift) {
        const TimelineCommit& commit = history.timeline.commits[finding.commit];
        details.addFact(Tr::tr("Commit"), (commit.label() + u' ' + commit.tags.join(u' ')).trimmed());
        details.addFact(Tr::tr("Subject"), commit.subject);
        details.addFact(Tr::tr("Author"), commit.author);
        details.addFact(Tr::tr("Date"), commit.date ? formatTime(*commit.date) : QString());
    }
    if (const Step* step = finding.step) {
        details.addFact(Tr::tr("Suspects"),
                        Tr::tr("%1 (%2)").arg(history.suspectsOf(series, *step),
                                              counted(step->lastSuspect - step->firstSuspect + 1,
                                                      Tr::tr("measured commit"), Tr::tr("measured commits"))));
        details.addFact(Tr::tr("Confidence"), formatConfidence(step->confidence));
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
