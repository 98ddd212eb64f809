#include "charts/fitted_text.h"

#include "base/text.h"
#include "items/short_names.h"

#include <QFontMetrics>

namespace benchlens {

QString fitted(const QString& text, double width, const QFont& font)
{
    return QFontMetrics(font).elidedText(printable(elidedMiddle(text, 300)), Qt::ElideMiddle, static_cast<int>(width));
}

QStringList fittedApart(const QStringList& labels, double width, const QFont& font)
{
    const QFontMetrics metrics(font);
    const auto fits = [&](const QString& label) { return metrics.horizontalAdvance(label) <= width; };
    const ShortNames names(labels);
    QStringList shortened;
    for (const QString& label : labels)
        shortened.append(fitted(names.of(label, fits), width, font));
    return shortened;
}

} // namespace benchlens
