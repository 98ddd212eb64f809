#pragma once

#include "workspace/selection.h"

class QWidget;

namespace benchlens {

/// Nothing if the user cancels.
std::optional<Triage> askForTriage(QWidget* parent, const Event& event);

/// Mutes some benchmarks or gives them a threshold, starting from that pattern and its rule, if it has one.
void editBenchmarkRule(QWidget* parent, Selection& selection, const History& history, const QString& pattern);

} // namespace benchlens
