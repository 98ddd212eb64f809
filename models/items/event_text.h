#pragma once

#include "analysis/events/review.h"
#include "items/tone.h"

namespace benchlens {

/// "Open regressions".
QString titleOf(Event::Standing standing);
QString textOf(Cause cause);
Tone toneOf(const Event& event);
/// With "fixed?" where it has recovered and is still open.
QString stateText(const Event& event);
/// The change of its first finding, or that finding's status where it has no change.
QString changeText(const Event& event);
/// The day; empty if it is unknown.
QString dateText(const TimelineCommit& commit);

/// What happened, and the evidence for its cause.
QStringList explanationOf(const Event& event);

/// "3 open regressions, 2 improvements or other changes; collapsed: 8 reverted".
QString reviewSummary(const Review& review);

/// Renames that could be joined, and the triage and notes that match nothing now.
QStringList reviewNotes(const Review& review);

/// As Markdown: the commit, a table and the command that bisects it.
QString bugReport(const ReviewPtr& review, const Event& event, const QString& repository);

} // namespace benchlens
