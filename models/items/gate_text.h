#pragma once

#include "items/check_report.h"
#include "items/details.h"

#include <QJsonObject>

namespace benchlens {

Tone toneOf(const GateRow& row);
Tone toneOf(CheckOutcome outcome);

/// The benchmark's name, with its suite where several have that name.
QString labelOf(const Gate& gate, const GateRow& row);
/// A value against the row's level: "+12%", or the difference where there is no ratio.
QString changeTo(const GateRow& row, double value);
QString changeText(const GateRow& row);
/// A few words beside the verdict.
QString remarkOn(const Gate& gate, const GateRow& row);

/// Follows the outcome: "2 worse, against 1a2b3c4 (the merge base)".
QString headlineOf(const Gate& gate);
/// What was judged, how small a change would have shown, and what was left unguarded. A sentence each.
QStringList coverageOf(const Gate& gate);

CheckReport reportOf(const GatePtr& gate);
QJsonObject gateJson(const GatePtr& gate);
Details gateOverview(const Gate& gate);
Details gateRowDetails(const Gate& gate, const GateRow& row);

} // namespace benchlens
