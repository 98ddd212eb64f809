#pragma once

#include <QProxyStyle>

namespace benchlens {

/// Fusion, with outlines that can be seen on a dark ground.
class ApplicationStyle : public QProxyStyle
{
public:
    ApplicationStyle();

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
};

} // namespace benchlens
