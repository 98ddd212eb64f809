#pragma once

#include "analysis/events/annotations.h"
#include "analysis/events/event.h"
#include "analysis/history/join_proposals.h"

namespace benchlens {

struct ReviewFilter {
    std::optional<TriageState> state;
    int firstCommit = 0;
    QString variant; ///< the whole name, or else a part of it
    QString machine;
};

/// What a history has to tell, in the light of what people have said.
struct Review {
    HistoryPtr history;
    std::vector<Event> events;     ///< by standing, and then the newest first
    std::vector<Finding> findings; ///< those of the events and all others, the most urgent first
    std::vector<Unmatched> unmatched;
    std::vector<JoinProposal> proposals;
    QStringList idleDismissals; ///< the commits at which there was nothing to dismiss

    /// Those that users may mean by an event's id, or by one of its suspects.
    std::vector<const Event*> eventsCalled(const QString& name) const;
};

using ReviewPtr = std::shared_ptr<const Review>;

Review reviewOf(const HistoryPtr& history, const Annotations& said = {}, const ReviewFilter& filter = {},
                const QStringList& dismissedCommits = {});

/// For each track, whether it is of the filter's variant and machine.
std::vector<bool> chosenTracks(const History& history, const ReviewFilter& filter);

/// Empty unless the filter leaves no track; it then says what there is to choose from.
QString faultOfTracks(const History& history, const ReviewFilter& filter);

} // namespace benchlens
