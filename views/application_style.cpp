#include "application_style.h"

#include "theme.h"

#include <QPainter>
#include <QStyleOption>

namespace benchlens {

ApplicationStyle::ApplicationStyle()
    : QProxyStyle("Fusion")
{
}

void ApplicationStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                                     const QWidget* widget) const
{
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    const Theme theme = Theme::of(option->palette);
    // Fusion shades a toggle too faintly for something that can change verdicts.
    if (element == PE_PanelButtonTool && (option->state & State_On)) {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(option->palette.link(), 1));
        painter->setBrush(option->palette.highlight());
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
        painter->restore();
    }
    // Fusion's outlines are black, which a dark background swallows.
    const bool isField = element == PE_FrameLineEdit;
    if (theme.isDark &&
        (isField || element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton || element == PE_PanelMenu)) {
        painter->save();
        painter->setPen(isField && (option->state & State_HasFocus)
                            ? option->palette.link().color()
                            : translucent(theme.colourOf(Tone::Muted), isField ? 0.35F : 0.7F));
        painter->setBrush(Qt::NoBrush);
        if (element == PE_IndicatorRadioButton) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->drawEllipse(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5));
        } else {
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        }
        painter->restore();
    }
}

int ApplicationStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                                QStyleHintReturn* result) const
{
    // On a dark background, the light copy behind disabled text blurs it, and Qt's black icons cannot be seen.
    return hint == SH_EtchDisabledText || hint == SH_DialogButtonBox_ButtonsHaveIcons
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, result);
}

int ApplicationStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    if (metric == PM_TabBarTabHSpace) // so that all pages have room on a small screen
        return 10;
    // Room for the outline, which the items would paint over.
    return metric == PM_MenuHMargin || metric == PM_MenuVMargin ? 2 : QProxyStyle::pixelMetric(metric, option, widget);
}

} // namespace benchlens
