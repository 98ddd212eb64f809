#pragma once

#include <QString>

namespace benchlens {

/// For a library that the user has named or agreed to. If its server wants a password, asks for it on a terminal.
void reachLibrary(const QString& location);

} // namespace benchlens
