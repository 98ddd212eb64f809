#include "analysis/events/review.h"
#include "sources/library/library.h"

#include <QDateTime>

#include <cmath>

namespace benchlens {

void Library::replaceEvents(const Review& review)
{
    const auto orNull = [](double level) { return std::isfinite(level) ? QVariant(level) : QVariant(); };
    const std::vector<TimelineCommit>& commits = review.history->timeline.commits;
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    write([&] {
        m_database.execute("DELETE FROM events");
        m_database.execute("DELETE FROM event_series");
        int number = 0;
        for (const Event& event : review.events) {
            m_database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                               {++number, event.id(), event.kindKey(), event.suspect().id,
                                event.lastGood < 0 ? QVariant() : commits[event.lastGood].id,
                                commits[event.firstBad].id, keyOf(event.cause), keyOf(event.standing),
                                keyOf(event.triage.state), event.triage.owner, event.triage.note,
                                event.benchmarkCount(Lean::Worse), event.benchmarkCount(Lean::Better), now});
            for (const Finding& finding : event.findings) {
                const Track& track = finding.track();
                m_database.execute("INSERT INTO event_series VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                   {number, track.suite.text(), finding.series->benchmark.text(),
                                    finding.series->metric.text(), track.machine, track.variant, finding.status(),
                                    orNull(finding.before), orNull(finding.after), finding.series->unit.label.text()});
            }
        }
    });
}

} // namespace benchlens
