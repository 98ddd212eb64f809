#include "cli/direction_check.h"

#include "base/text.h"
#include "cli/terminal.h"

namespace benchlens {

void DirectionCheck::add(Name metric, Direction direction, bool hasBounds)
{
    if (direction != Direction::Unknown || hasBounds)
        m_couldTrip = true;
    if (direction == Direction::Unknown)
        m_withoutDirection.append(metric.text());
}

bool DirectionCheck::report(bool hasTripped) const
{
    QStringList metrics = m_withoutDirection;
    metrics.removeDuplicates();
    if (metrics.isEmpty())
        return true;
    const QString advice = Tr::tr("it is not known whether lower or higher is better for %1; say so with --direction "
                                  "'%2=lower' or '%2=higher'")
                               .arg(listed(metrics, 20), metrics.front());
    const bool isJudged = hasTripped || m_couldTrip;
    printMessage(isJudged ? Tr::tr("warning: some changes cannot trip the check: %1").arg(advice)
                          : Tr::tr("error: nothing was checked: %1").arg(advice));
    return isJudged;
}

} // namespace benchlens
