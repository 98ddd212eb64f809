#pragma once

#include "results/configuration.h"

#include <QMap>

namespace benchlens {

/// Configuration keys and their values, the same for XLA's older and newer spelling of a device.
using DeviceFacts = QMap<QString, QString>;

DeviceFacts deviceFactsOf(const QString& device);

/// "CUDA 8.0, 108 cores"; `fallback` where the facts do not say.
QString deviceClassOf(const DeviceFacts& facts, const QString& fallback);

/// Several devices give a key all their values.
void recordDevices(Configuration& configuration, const std::vector<DeviceFacts>& devices);

} // namespace benchlens
