#include "analysis/history/remarks.h"

#include <QStringList>

namespace benchlens {

QString FindingKey::text() const
{
    QStringList parts = {series.suite, series.benchmark, series.metric, place};
    for (const auto& [fact, value] : series.setup.asKeyValueRange())
        parts << fact << value;
    return parts.join(QChar());
}

} // namespace benchlens
