#pragma once

#include "base/field_tree.h"
#include "results/run.h"

#include <QCborArray>
#include <QCborMap>

namespace benchlens {

/// All that a benchmark run holds, as plain maps and lists. A library stores them as CBOR, and exports them as JSON.
/// docs/library-format.md describes them. The decoding functions throw ReadError.

QCborMap encodeMeasurements(const Measurements& measurements);
Measurements decodeMeasurements(const QCborMap& map);

QCborArray encodeSetting(const Setting& setting);
void decodeSettings(const QCborArray& settings, Configuration& configuration);

/// Without its settings and measurements.
QCborMap encodeRunFacts(const Run& run);
void decodeRunFacts(const QCborMap& facts, Run& run);

/// A whole run as a file of the kind `benchlens-run`.
QByteArray runFileOf(const Run& run);
Field fieldsOfRun(const Run& run);

/// With each value that looks like a secret masked.
Run withoutSecrets(Run run);

} // namespace benchlens
