#include "formats/google/thread_conventions.h"

#include "results/metric_meaning.h"

#include <QVersionNumber>

#include <array>

namespace benchlens {

ThreadConvention threadConventionOf(const Configuration& context)
{
    // The library names its version from 1.8.4 on. Without its build type either, the context is not the library's.
    static const Name versionKey("version.google_benchmark");
    const Setting* setting = context.find(versionKey);
    if (!setting)
        return context.text("build.library_build_type").isEmpty() ? ThreadConvention::Unknown
                                                                  : ThreadConvention::TimeOverThreads;
    const QStringView text = QStringView(setting->value).mid(setting->value.startsWith(u'v'));
    const QVersionNumber version = QVersionNumber::fromString(text);
    // "v1.8.5-12-gabc" lies between two releases, on either side of a change. Some builds say "v0.0.0".
    const bool isBetween =
        text.contains(u"-g") && (version == QVersionNumber(1, 8, 5) || version == QVersionNumber(1, 9, 4));
    if (isBetween || version.majorVersion() == 0)
        return ThreadConvention::Unknown;
    return version < QVersionNumber(1, 9)      ? ThreadConvention::TimeOverThreads
           : version < QVersionNumber(1, 9, 5) ? ThreadConvention::RatePerThread
                                               : ThreadConvention::Newest;
}

Name nameOf(ThreadConvention convention)
{
    constexpr std::array names = {"", "Google Benchmark 1.8.5 or older", "Google Benchmark 1.9.0 to 1.9.4",
                                  "Google Benchmark 1.9.5 or newer"};
    return Name(names.at(static_cast<size_t>(convention)));
}

double factorToNewest(ThreadConvention convention, std::string_view benchmark, double threads, Name metric, Unit unit)
{
    if (convention == ThreadConvention::Unknown || convention == ThreadConvention::Newest)
        return 1;
    const bool dividesTime = convention == ThreadConvention::TimeOverThreads;
    if (unit == Unit::seconds())
        return dividesTime && metric.text().startsWith(wallTimeName().text()) ? threads : 1;
    // A rate is per CPU second unless the name says otherwise, and one over the divided time is right already.
    const bool isOverRealTime = benchmark.find("/real_time") != std::string_view::npos ||
                                benchmark.find("/manual_time") != std::string_view::npos;
    const bool isRate = unit == Unit::perSecond() || unit == Unit::bytesPerSecond();
    return isRate && !(dividesTime && isOverRealTime) ? threads : 1;
}

} // namespace benchlens
