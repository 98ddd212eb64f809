#pragma once

#include "analysis/machines/configuration_diff.h"

namespace benchlens {

/// Going by the key alone.
bool mayAffectTimings(const QString& key);

/// Whether the difference in this field is likely to affect timings, or is incidental.
Impact impactOf(const ConfigurationField& field);

/// Compiler flags, arguments, and variables such as `XLA_FLAGS`.
bool holdsFlags(const Setting& setting);

/// A flag and the value after it are one item.
QStringList flagsOf(const Setting& setting, Secrets secrets);

} // namespace benchlens
