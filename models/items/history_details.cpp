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
        return phrase("It has failed since this commit.");
    case Finding::Kind::Gone:
        return phrase("The suite has run since this commit, without this benchmark.");
    case Finding::Kind::Step:
        return phrase("The level went from %1 to %2.", before, after);
    case Finding::Kind::Unconfirmed:
        return phrase("The newest point, %1, is worse than the level of %2 by more than the threshold and the noise. "
                      "One point may be a spike; the next commit will tell.",
                      after, before);
    case Finding::Kind::Drift:
        return phrase("Apart from any step, it crept from %1 to %2 over %3, with no one commit to blame.", before,
                      after, counted(series.drift->last - series.drift->first + 1, "commit", "commits"));
    case Finding::Kind::Steady:
        break;
    }
    return phrase("No step stands out from the noise in %1.", counted(std::ssize(series.points), "point", "points"));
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
        details.addFact(phrase("Commit"), (commit.label() + u' ' + commit.tags.join(u' ')).trimmed());
        details.addFact(phrase("Subject"), commit.subject);
        details.addFact(phrase("Author"), commit.author);
        details.addFact(phrase("Date"), commit.date ? formatTime(*commit.date) : QString());
    }
    if (const Step* step = finding.step) {
        details.addFact(phrase("Suspects"), phrase("%1 (%2)", history.suspectsOf(series, *step),
                                                   counted(step->lastSuspect - step->firstSuspect + 1,
                                                           "measured commit", "measured commits")));
        details.addFact(phrase("Confidence"), formatConfidence(step->confidence));
    }
    details.addFact(phrase("Note"), finding.notes());
    details.addFact(phrase("Metric"), series.metric.text());
    details.addFact(phrase("Noise"), series.noise.degreesOfFreedom > 1
                                         ? u'±' + QString::number(series.noise.deviation * 100, 'f', 1) + u'%'
                                         : QString());
    details.addFact(phrase("Machine"), history.trackOf(series).machine);
    details.addFact(phrase("Suite"), history.trackOf(series).suite.text());
    return details;
}

} // namespace benchlens
