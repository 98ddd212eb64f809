#pragma once

#include "items/charts/chart.h"

#include <QColor>
#include <QPalette>
#include <QPixmap>

namespace benchlens {

/// Colours that colour-blind readers can tell apart, for a light or a dark ground.
struct Theme {
    bool isDark = false;

    static Theme of(const QPalette& palette);

    QColor ground() const;
    QColor grid() const;
    QColor colourOf(Tone tone) const;
    QColor colourOf(const Ink& ink) const;
    QPalette palette() const;
    /// A square in one of the sides' colours.
    QPixmap swatch(int colour, int size) const;
};

QColor translucent(QColor colour, float opacity);

} // namespace benchlens
