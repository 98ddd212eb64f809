#include "cli/picture_options.h"

#include "base/text.h"

#include <QColor>

namespace benchlens {
namespace {

/// Both a series' name and what follows it may hold "=", so the names decide where to split.
std::pair<QString, QString> seriesAndValue(const Invocation& call, const char* option, const QString& text,
                                           const Chart& chart, const ChartStyles& styles)
{
    QStringList names;
    for (const ChartSeries* series : legendOf(chart)) {
        names.append(series->name);
        for (const QString& name : {series->name, styles.names.value(series->name, series->name)}) {
            if (text.startsWith(name + u'='))
                return {series->name, text.sliced(name.size() + 1)};
        }
    }
    call.refuse(Tr::tr("--%1 '%2' names no series; the chart has: %3")
                    .arg(QString(option), text, names.isEmpty() ? Tr::tr("none") : listed(names, 20)));
}

} // namespace

Options pictureOptions()
{
    return {outputOption(Tr::tr("The picture to write: .png, .svg or .pdf; or its data: .csv.")),
            {"preset", Tr::tr("A size for a use: slide, paper (one column, without a title), readme or readme-dark."),
             "NAME"},
            {"title", Tr::tr("Replaces the chart's own title."), "TEXT"},
            {"x-title", Tr::tr("Replaces the title of the horizontal axis."), "TEXT"},
            {"y-title", Tr::tr("Replaces the title of the vertical axis."), "TEXT"},
            {"label", Tr::tr("Renames a series in the legend. May be repeated."), "SERIES=NAME"},
            {"colour", Tr::tr("A series' colour, such as teal or #1b9e77. May be repeated."), "SERIES=COLOUR"},
            {"width", Tr::tr("900 unless set."), "PIXELS"},
            {"height", Tr::tr("As much as the rows need, unless set."), "PIXELS"},
            {"scale", Tr::tr("Multiplies the pixels of a PNG; 2 unless set."), "FACTOR"},
            {"top", Tr::tr("Draw at most this many rows or panels; 25 unless set, or 4 benchmarks of a history."), "N"},
            {"axis", Tr::tr("The scale of the values: linear or log."), "SCALE"},
            {"dark", Tr::tr("Draw on a dark background.")}};
}

PictureSettings pictureSettingsOf(const Invocation& call)
{
    const std::vector<PicturePreset> presets = picturePresets();
    QStringList keys;
    for (const PicturePreset& preset : presets)
        keys.append(preset.key);
    const PictureSettings usual =
        call.has("preset") ? presets[call.choose("--preset", call.text("preset"), keys)].settings : PictureSettings();
    return {call.integer("width", usual.width, 300, 4000),
            call.integer("height", usual.height, 150, 4000),
            call.number("scale", usual.scale, 0.5, 4),
            call.integer("top", usual.mostRows, 1, 300),
            call.has("dark") || usual.isDark,
            call.has("title") || usual.hasHeading};
}

ChartStyles chartStylesOf(const Invocation& call, const Chart& chart, ChartStyles saved)
{
    for (const auto& [option, texts] :
         {std::pair("title", &saved.titles), {"x-title", &saved.xTitles}, {"y-title", &saved.yTitles}}) {
        if (!call.text(option).isEmpty())
            texts->insert({}, call.text(option));
    }
    for (const QString& text : call.texts("label")) {
        const auto [series, name] = seriesAndValue(call, "label", text, chart, {});
        saved.names.insert(series, name);
    }
    for (const QString& text : call.texts("colour")) {
        const auto [series, colour] = seriesAndValue(call, "colour", text, chart, saved);
        if (!QColor(colour).isValid())
            call.refuse(Tr::tr("'%1' is no colour; give one such as teal or #1b9e77").arg(colour));
        saved.colours.insert(series, QColor(colour).name());
    }
    return saved;
}

} // namespace benchlens
