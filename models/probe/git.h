#pragma once

#include <QStringList>

namespace benchlens {

/// Runs git in that folder, with `input` as the lines of its stdin, and gives its output. Throws ProbeError.
QString git(const QString& folder, const QStringList& arguments, const QStringList& input = {});

} // namespace benchlens
