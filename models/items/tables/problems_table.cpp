#include "items/tables/problems_table.h"

#include "base/text.h"

namespace benchlens {

Table problemsTable(std::vector<Problem> problems)
{
    using Row = const Problem&;
    const ItemAccess of(std::move(problems));
    const auto outcome = of([](Row problem) {
        constexpr std::array outcomes = {QT_TR_NOOP("read"), QT_TR_NOOP("read, with doubt"), QT_TR_NOOP("partly read"),
                                         QT_TR_NOOP("not read"), QT_TR_NOOP("not written")};
        return translated(outcomes.at(static_cast<size_t>(problem.kind)));
    });
    const auto tone = of([](Row problem) {
        constexpr std::array tones = {Tone::Muted, Tone::Caution, Tone::Caution, Tone::Bad, Tone::Bad};
        return tones.at(static_cast<size_t>(problem.kind));
    });
    Table table{
        .rowCount = of.count(), .name = of(&Problem::path), .key = of(&Problem::describe), .searchesAllColumns = true};
    table.columns = {
        {phrase("File"), of([](Row problem) { return problem.path.section(u'/', -2); })},
        {phrase("Outcome"), outcome, {}, tone},
        {phrase("Place"), of([](Row problem) { return problem.place.describe(); })},
        {phrase("Cause"), of(&Problem::cause)},
    };
    return table;
}

} // namespace benchlens
