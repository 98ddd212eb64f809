#pragma once

#include <QStringList>

#include <string_view>

namespace benchlens::test {

/// "detect", each kind of file, "hlo", "names" and "workspace".
QStringList fuzzTargets();

/// Reads the bytes, and does with what they give all that the commands would. Gives the amount of text that made.
qsizetype fuzz(const QString& target, std::string_view bytes);

} // namespace benchlens::test
