#pragma once

#include "formats/content.h"
#include "results/run.h"

#include <QByteArray>

namespace benchlens {

enum class Encoding : std::uint8_t { Json, Text, Binary };

/// By the file's extension; nothing for an extension that names no encoding.
std::optional<Encoding> encodingOfPath(const QString& path);

struct Converted {
    QByteArray bytes;
    QStringList losses; ///< what the output could not keep, in words
};

/// The run as a TestResults that TensorFlow's own parsers accept.
OrProblem<Converted> convertRun(const Run& run, const ContentSource& contents, Encoding encoding, Secrets secrets);

} // namespace benchlens
