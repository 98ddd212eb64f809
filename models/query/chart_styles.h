#pragma once

#include <QMap>
#include <QString>

#include <array>

namespace benchlens {

/// The user's own words and colours for charts.
struct ChartStyles {
    using Texts = QMap<QString, QString>;

    /// These three are by Chart::identity(). An empty one stands for any chart.
    Texts titles;
    Texts xTitles;
    Texts yTitles;
    /// These two are by a series' own name, and hold in every chart.
    Texts names;
    Texts colours; ///< "#rrggbb"

    friend bool operator==(const ChartStyles&, const ChartStyles&) = default;
};

/// With their keys in a workspace file.
inline constexpr auto chartStyleParts =
    std::to_array<std::pair<const char*, ChartStyles::Texts ChartStyles::*>>({{"titles", &ChartStyles::titles},
                                                                              {"x_titles", &ChartStyles::xTitles},
                                                                              {"y_titles", &ChartStyles::yTitles},
                                                                              {"names", &ChartStyles::names},
                                                                              {"colours", &ChartStyles::colours}});

} // namespace benchlens
