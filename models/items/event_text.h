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
/// That of its first finding, or what has happened to that.
QString changeText(const Event& event);
/// The day; empty if it is unknown.
QString dateText(const TimelineCommit& commit);

/// What happened, and the evidence for its cause.
QStringList explanationOf(const Event& event);

/// "3 open regressions, 2 improvements or other changes; collapsed: 8 undone".
QString reviewSummary(const Review& review);

/// Renames that could be joined, and what was said of things that are not found now.
QStringList reviewNotes(const Review& review);

/// As Markdown: the commit, a table and the command that bisects it.
QString bugReport(const ReviewPtr& review, const Event& event, const QString& repository);

} // namespace benchlens
