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

/// Whether a text that comes with a benchmark, such as `tf_version`, is about the set-up. It then counts as the setting
/// `extra.KEY`.
bool describesSetup(Name attribute);

} // namespace benchlens
