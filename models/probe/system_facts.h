#pragma once

#include "results/configuration.h"

/// What only the operating system knows. These read, and change nothing. `root` stands for "/" in tests.
namespace benchlens {

/// The governor, the clock and the available memory.
void addSystemFacts(Configuration& machine, const QString& root = {});

/// What spoils timings on this machine now, a sentence each.
QStringList timingHazards(const QString& root = {});

/// "Segmentation fault".
QString signalName(int number);

} // namespace benchlens
