#pragma once

#include <QIcon>

namespace benchlens {

/// A drawing from `resources/icons`, in the text colour of whichever theme is on.
QIcon themedIcon(const QString& name);

} // namespace benchlens
