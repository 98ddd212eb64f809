#pragma once

#include <QString>

/// The limits of this process' own control group and of those above it, in version 1 or 2.
/// `root` stands for "/" in tests.
namespace benchlens {

/// In CPUs; 0 without a quota.
double cpuQuotaOf(const QString& root);

/// In bytes; 0 without a limit.
double memoryLimitOf(const QString& root);

/// Empty for a file that cannot be read.
QString systemFileText(const QString& path);

} // namespace benchlens
