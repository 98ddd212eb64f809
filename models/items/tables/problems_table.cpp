#include "items/tables/problems_table.h"

#include "base/paths.h"
#include "base/text.h"

namespace benchlens {

Table problemsTable(std::vector<Problem> problems)
{
    using Row = const Problem&;
    const ItemAccess of(std::move(problems));
    const auto outcome = of([](Row problem) {
        constexpr std::array outcomes = {QT_TRANSLATE_NOOP("Tr", "read"), QT_TRANSLATE_NOOP("Tr", "read, with doubt"),
                                         QT_TRANSLATE_NOOP("Tr", "partly read"), QT_TRANSLATE_NOOP("Tr", "not read"),
                                         QT_TRANSLATE_NOOP("Tr", "not written")};
        return Tr::tr(outcomes.at(static_cast<size_t>(problem.kind)));
    });
    const auto tone = of([](Row problem) {
        constexpr std::array tones = {Tone::Muted, Tone::Caution, Tone::Caution, Tone::Bad, Tone::Bad};
        return tones.at(static_cast<size_t>(problem.kind));
    });
    Table table{
        .rowCount = of.count(), .name = of(&Problem::path), .key = of(&Problem::describe), .searchesAllColumns = true};
    table.columns = {
        {Tr::tr("File"),
         of([](Row problem) { return isServerUrl(problem.path) ? problem.path : problem.path.section(u'/', -2); })},
        {Tr::tr("Outcome"), outcome, {}, tone},
        {Tr::tr("Place"), of([](Row problem) { return problem.place.describe(); })},
        {Tr::tr("Cause"), of(&Problem::cause)},
    };
    return table;
}

} // namespace benchlens
