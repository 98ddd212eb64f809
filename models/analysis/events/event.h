#pragma once

#include "analysis/events/triage.h"
#include "analysis/history/findings.h"

namespace benchlens {

enum class Cause : std::uint8_t { Unknown, Code, Setup, Machine };

/// What else measured an event's benchmarks across its suspects, and whether they moved there too.
struct Witnesses {
    QStringList machinesMoved;
    QStringList machinesStayed;
    QStringList variantsMoved;
    QStringList variantsStayed;
};

/// Findings of one kind, across series, that one commit could explain. It points into a History.
struct Event {
    /// In the order in which they are listed. From Triaged on, they are folded away.
    enum class Standing : std::uint8_t { Open, Improved, Triaged, Undone, Retired, Muted };

    Finding::Kind kind = Finding::Kind::Step;
    int commit = 0;   ///< the likeliest suspect
    int lastGood = 0; ///< the suspects of all its findings; -1 before the first commit
    int firstBad = 0;
    std::vector<Finding> findings; ///< the one that matters most first
    Witnesses witnesses;
    Cause cause = Cause::Unknown;
    Standing standing = Standing::Open;
    Triage triage;
    std::optional<TriageState> reopenedFrom; ///< the state that closed it, until later runs contradicted that
    QString recordKey; ///< of the TriageRecord that is its own; empty if there is none, or it shares another's

    const History& history() const { return *findings.front().history; }
    const TimelineCommit& suspect() const { return history().timeline.commits[commit]; }
    /// What users call it by: the commit's short id, after the kind unless that is a step.
    QString id() const;
    /// "step", "failing", "unconfirmed", "drift" or "gone".
    QString kindKey() const;
    /// "a..b", as git takes it.
    QString suspects() const;
    int suspectCount() const;
    /// Those with a finding that leans that way.
    qsizetype benchmarkCount(Lean lean) const;
    /// Those of the worse ones that have not come back.
    qsizetype stillWorseCount() const;
    /// The largest regression that still stands, as a share: 1 is a doubling, or a halving of a rate.
    double worsening() const;
    QStringList benchmarks() const;
    /// The stems of its benchmarks, in the order of the findings.
    QStringList families() const;
    bool isFolded() const { return standing >= Standing::Triaged; }
    /// Something got worse, and all of that has come back.
    bool hasRecovered() const;
    bool tripsCheck() const;
};

/// "code", as JSON gives it.
QString keyOf(Cause cause);
QString keyOf(Event::Standing standing);

/// Decides its standing, and orders its findings by that.
void settle(Event& event);

} // namespace benchlens
