#include "results/metric_meaning.h"

namespace benchlens {

Name wallTimeName()
{
    static const Name name("wall_time");
    return name;
}

Name cpuTimeName()
{
    static const Name name("cpu_time");
    return name;
}

Name throughputName()
{
    static const Name name("throughput");
    return name;
}

void MetricMeaning::include(const MetricMeaning& later)
{
    isExact = isExact && later.isExact;
    if (later.isDirectionDeclared || (!isDirectionDeclared && better == Direction::Unknown))
        better = later.better;
    else if (!isDirectionDeclared && later.better != Direction::Unknown && later.better != better)
        better = Direction::Unknown;
    isDirectionDeclared = isDirectionDeclared || later.isDirectionDeclared;
}

QStringList directionKeys()
{
    return {"unknown", "lower", "higher"};
}

QString directionKey(Direction direction)
{
    return directionKeys().at(static_cast<int>(direction));
}

} // namespace benchlens
